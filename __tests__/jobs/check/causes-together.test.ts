// Faults that need several causes in one run.

import { checkJob } from "mrmock";
import { failure, reducing, sum } from "../../support/checking";

const seeds = Array.from({ length: 20 }, (_, i) => i + 1);

/**
 * A mapper, or a reducer, that keeps its `n` best pairs and writes them at its end. Of equal ones
 * it keeps the first.
 */
const keepingBest = (n, write = (context, pair) => context.write(...pair)) =>
  class {
    best: any[] = [];
    map(name, score) {
      this.best = [...this.best, [name, score]].sort((a, b) => b[1] - a[1]).slice(0, n);
    }
    reduce(name, scores) {
      for (const score of scores) this.map(name, score);
    }
    cleanup(context) {
      for (const pair of this.best) write(context, pair);
    }
  };

const topN = (n) => ({ mapper: keepingBest(n), reducer: keepingBest(n) });

const firstBest = reducing((all) => all.reduce((best, it) => (it[1] > best[1] ? it : best)));
const oneBest = {
  mapper: keepingBest(1, (context, pair) => context.write("best", pair)),
  reducer: firstBest,
};

const nameOf = (i) => "abc"[i] ?? `user${i}`;
const scores = (length) => Array.from({ length }, (_, i) => [nameOf(i), (i * 37) % 401] as const);
/** The two best are neighbours, so that few cuts part them. */
const tied = (length) => scores(length).map(([name, n], i) => [name, i < 2 ? 999 : n] as const);

const TOP_N =
  /^splits and reducers: the output changes when the input is cut into \d map tasks and there are \d+ reducers/;
const TIE =
  /^splits and value order: the output changes when the input is cut .* and a key's values/;

test.each([
  ["a top-1", 3, topN(1), scores, TOP_N],
  ["a top-1", 400, topN(1), scores, TOP_N],
  ["a top-3", 400, topN(3), scores, TOP_N],
  ["a tie", 3, oneBest, tied, TIE],
  ["a tie", 400, oneBest, tied, TIE],
  ["a tie with a combiner", 400, { ...oneBest, combiner: firstBest }, tied, TIE],
])(
  "%s of %i records fails for every seed, on at most four",
  async (_, length, job, input, message) => {
    for (const seed of seeds) {
      const error = await failure(job, input(length), { seed });
      expect(error.message).toMatch(message);
      expect(error.input.length).toBeLessThanOrEqual(4);
      expect((await failure(job, error.input, { seed })).message).toMatch(message);
    }
  },
);

test("the message has the advice on each cause", async () => {
  const { message } = await failure(topN(1), scores(3));
  expect(message).toMatch(/\nEach map task has its own mapper.*\nEach reducer.*numReduceTasks: 1/);
});

test("the job passes once it has taken that advice", async () => {
  await expect(checkJob({ ...topN(3), numReduceTasks: 1 }, scores(50))).resolves.toBeUndefined();
});

test("an error that needs two causes names both", async () => {
  const reducer = reducing((all) => {
    if (all[0][0] > all.at(-1)[0]) throw new Error("not in the order of names");
    return 1;
  });
  const { message } = await failure({ ...oneBest, reducer }, scores(3));
  expect(message).toMatch(/^splits and value order: the job throws[^]*order of names/);
});

test("a fault that needs three causes names all three", async () => {
  // Only with several tasks does a reducer get two values.
  const reducer = (key, values, context) => {
    const all = [...values];
    context.write(key, context.getNumReduceTasks() > 1 && all[0][0] > all.at(-1)[0]);
  };
  const { message } = await failure({ ...oneBest, reducer }, scores(3));
  expect(message).toMatch(/^splits, value order and reducers: .* tasks, .* and there are/);
});

test("a combiner that is wrong only in a second map task is found", async () => {
  const combiner = (key, values, context) => {
    const all = [...values];
    if (context.getConfiguration().getInt("mapreduce.task.partition", 0) === 0)
      sum(key, all, context);
  };
  const job = { mapper: (key, n, context) => context.write(key, n), combiner, reducer: sum };
  const { message } = await failure(job, Array(4).fill(["k", 1]));
  expect(message).toMatch(/^splits and combiner/);
});
