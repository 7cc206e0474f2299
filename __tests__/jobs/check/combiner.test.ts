import { checkJob, Mapper, MultipleOutputs, UsageError } from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";

class AddsUp extends Mapper {
  sums = new Map();
  map(key, n) {
    this.sums.set(key, (this.sums.get(key) ?? 0) + n);
  }
  cleanup(context) {
    for (const pair of this.sums) context.write(...pair);
  }
}

const input = (length) => Array.from({ length }, (_, i) => [`k${i % 2}`, i + 1] as const);

const count = reducing((all) => all.length);

const keyed = (values) => values.map((value) => ["k", value] as const);
const passes = (job, input, options?) =>
  expect(checkJob(job, input, options)).resolves.toBeUndefined();

describe.each([6, 300])("a mapper that adds up %d records in memory", (length) => {
  test("passes with a sum as its combiner", async () => {
    const job = { mapper: AddsUp, combiner: sum, reducer: sum };
    await expect(checkJob(job, input(length))).resolves.toBeUndefined();
  });

  test.each([
    ["a maximum", (all) => Math.max(...all)],
    ["a mean", (all) => total(all) / all.length],
    ["the last value", (all) => all.at(-1)],
  ])("fails with %s, on two records that fail again", async (_, combine) => {
    const job = { mapper: AddsUp, combiner: reducing(combine), reducer: sum };
    const error = await failure(job, input(length));
    expect(error.message).toMatch(/^combiner: .* on the outputs of several map tasks/);
    expect(error.input).toHaveLength(2);
    expect((await failure(job, error.input)).message).toMatch(/^combiner/);
  });
});

test("it keeps its side outputs in those runs", async () => {
  class Logs extends AddsUp {
    setup(context) {
      this.side = new MultipleOutputs(context);
    }
    side;
    map(key, n) {
      this.side.write("seen", key, n);
      super.map(key, n);
    }
    cleanup(context) {
      super.cleanup(context);
      this.side.close();
    }
  }
  await expect(
    checkJob({ mapper: Logs, combiner: sum, reducer: sum }, input(4)),
  ).resolves.toBeUndefined();
});

test("it is refused if no key comes twice", async () => {
  expect(await failure({ mapper: AddsUp, combiner: sum, reducer: sum }, input(2))).toBeInstanceOf(
    UsageError,
  );
});

test("a key that comes once in each of two paths gives the combiner work", async () => {
  const job = { mapper: Mapper, combiner: sum, reducer: sum };
  const files = { a: input(1), b: input(1) };
  await checkJob(job, files);
  expect(
    (await failure({ ...job, combiner: reducing(([first]) => first) }, files)).message,
  ).toMatch(/^combiner: .* outputs of several map tasks/);
});

test("the combiner runs no more often where merging gives it nothing new", async () => {
  const attempts = new Set();
  const combiner = (key, values, context) => {
    attempts.add(context.getTaskAttemptID().split("_")[3]);
    sum(key, values, context);
  };
  await checkJob({ mapper: Mapper, combiner, reducer: sum }, input(6));
  expect([...attempts]).toEqual(["m"]);
  await checkJob({ mapper: AddsUp, combiner, reducer: sum }, input(6));
  expect([...attempts]).toEqual(["m", "r"]);
});

test("a median of stars that fails on 100 records fails on 1,000 too, for every seed", async () => {
  const median = reducing((all) => all.sort()[Math.floor(all.length / 2)]);
  const job = { mapper: Mapper, combiner: median, reducer: median };
  const stars = Array.from({ length: 1000 }, (_, i) => [
    i % 3,
    1 + ((Math.imul(i, 0x9e3779b1) >>> 9) % 5),
  ]);
  for (let seed = 0; seed < 5; seed++) {
    const error = await failure(job, stars, { seed });
    expect(error.message).toMatch(/^combiner/);
    expect((await failure(job, error.input, { seed })).message).toMatch(/^combiner/);
  }
});

describe("the first 100 records", () => {
  const path = (length) => Array.from({ length }, (_, i) => ["k", i] as const);
  // Only on these does the combiner lose a value.
  const combiner = reducing((all) =>
    all.length === 100 && all.includes(0) && all.includes(99) ? 0 : total(all),
  );
  const job = { mapper: Mapper, combiner, reducer: sum };

  test("are also checked alone for the combiner", async () => {
    const error = await failure(job, path(150));
    expect(error.message).toMatch(/^combiner.*\nThe whole input does not show this/);
  });

  test.each([
    [
      "for another cause",
      { combiner: undefined, reducer: reducing((all) => (all.length === 100 ? all[0] : 0)) },
      path(150),
    ],
    ["with two paths", {}, { a: path(150), b: path(1) }],
    ["with a grouping comparator", { keyGroupingComparator: () => 0 }, path(150)],
  ])("are not checked alone %s", async (_, fields, input) => {
    await expect(checkJob({ ...job, ...fields }, input)).resolves.toBeUndefined();
  });

  test.each(["throws", "writes nothing"])("do not fail a job that %s on so few", async (name) => {
    const reducer = (key, values, context) => {
      if (total([...values]) > 9000) context.write(key, 1);
      else if (name === "throws") throw new Error("too few");
    };
    const needsMore = { mapper: Mapper, combiner: sum, reducer };
    await expect(checkJob(needsMore, path(150))).resolves.toBeUndefined();
  });
});

describe("a combiner that never gets two values of one key", () => {
  const job = { mapper: Mapper, reducer: count, combiner: count };

  test("is not taken for checked", async () => {
    const error = await failure(job, Object.entries({ a: 1, b: 1 }));
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(/never got two values/);
  });

  test("needs only one key that comes twice", async () => {
    const input = ["a", "b", "a"].map((key) => [key, 1] as const);
    await expect(checkJob({ ...job, reducer: sum, combiner: sum }, input)).resolves.toBeUndefined();
  });
});

test.each([0, -1])(
  "a combiner that keeps value %d is found when that is the maximum",
  async (at) => {
    const reducer = reducing((all) => Math.max(...all));
    const job = { mapper: Mapper, combiner: reducing((all) => all.at(at)), reducer };
    const input = [9, 3, 2, 1].map((n) => ["k", n]);
    expect((await failure(job, at ? input.reverse() : input)).message).toMatch(/^combiner/);
  },
);

test.each([
  ["no reducer", {}],
  ["0 reducers", { reducer: sum, numReduceTasks: 0 }],
])("a job with %s need not give its combiner work", async (_, fields) => {
  await passes({ mapper: Mapper, combiner: sum, ...fields }, keyed([1]));
});

test("the combiner is given several of its own results", async () => {
  // It is right for raw values, and for one result alone.
  const combiner = reducing((all) =>
    all.length > 1 && all.every((it) => it.isSum)
      ? { n: 0 }
      : { n: total(all.map(({ n }) => n)), isSum: true },
  );
  const job = {
    mapper: Mapper,
    combiner,
    reducer: reducing((all) => total(all.map(({ n }) => n))),
  };
  expect((await failure(job, keyed([1, 2, 3].map((n) => ({ n }))))).message).toMatch(
    /^combiner: .* on parts/,
  );
});

test("a combiner is not set up for a part that holds no records", async () => {
  class Strict {
    calls = 0;
    reduce(key, values, context) {
      this.calls++;
      sum(key, values, context);
    }
    cleanup() {
      if (this.calls === 0) throw new Error("no records");
    }
  }
  const input = [1, 2].map((value) => ["k", value] as const);
  await expect(
    checkJob({ mapper: Mapper, combiner: Strict, reducer: sum }, input),
  ).resolves.toBeUndefined();
});
