import fc from "fast-check";
import { checkJob, Mapper, Reducer, Text } from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";
import { seeds } from "../../support/runs";

const input: [string, number][] = [
  ["a", 1],
  ["b", 5],
  ["a", 2],
  ["c", 4],
  ["a", 9],
  ["b", 7],
];
const count = reducing((all) => all.length);
const first = reducing(([one]) => one);
const mean = reducing((all) => total(all) / all.length);

class SkipsHeader extends Mapper {
  isFirst = true;
  map(key, value, context) {
    if (!this.isFirst) context.write(key, value);
    this.isFirst = false;
  }
}

class Ranks extends Reducer {
  rank = 0;
  reduce(key, _values, context) {
    context.write(key, ++this.rank);
  }
}

const keyed = (values) => values.map((value) => ["k", value] as const);

test.each([
  ["a mean as its own combiner", "combiner", { mapper: Mapper, reducer: mean, combiner: mean }],
  ["a count as its own combiner", "combiner", { mapper: Mapper, reducer: count, combiner: count }],
  [
    "a combiner that is slightly off",
    "combiner",
    { mapper: Mapper, reducer: sum, combiner: reducing((all) => total(all) + 1e-6) },
  ],
  ["a reducer that takes the first value", "value order", { mapper: Mapper, reducer: first }],
  [
    "a combiner that takes the first value",
    "value order",
    { mapper: Mapper, reducer: reducing(String), combiner: first },
  ],
  ["a header skipped in each task", "splits", { mapper: SkipsHeader, reducer: sum, combiner: sum }],
  ["the same in a map-only job", "splits", { mapper: SkipsHeader }],
  ["a rank kept in the reducer", "reducers", { mapper: Mapper, reducer: Ranks, combiner: sum }],
])("%s: the cause is %s, with a key and the seed", async (_, cause, job) => {
  for (const seed of seeds) {
    await expect(checkJob(job, input, { seed })).rejects.toMatchObject({
      kind: "OutputIsUnstable",
      message: expect.stringMatching(`^${cause}: .*\\(seed ${seed}\\)\\.\n\nFor the key "[abc]"`),
    });
  }
});

test("an error that only a variation causes is blamed on it", async () => {
  const job = { mapper: Mapper, reducer: sum, combiner: reducing(() => new Text()) };
  await expect(checkJob(job, input)).rejects.toThrow(/^combiner: the job throws[^]*Type mismatch/);
});

test("state that outlives a run is named as such", async () => {
  let rank = 0;
  await expect(
    checkJob({ mapper: Mapper, reducer: reducing(() => rank++) }, input),
  ).rejects.toThrow(/^repetition/);
});

/** Gives a blank user the name from the record before. */
class CarriesOver extends Mapper {
  last = "nobody";
  map(user, _value, context) {
    this.last = user || this.last;
    context.write(this.last, 1);
  }
}

class KeepsItsKey extends Reducer {
  rows: [Text, number][] = [];
  reduce(key, values) {
    this.rows.push([key, total([...values])]);
  }
  cleanup(context) {
    for (const row of this.rows) context.write(...row);
  }
}

describe("one planted fault among hundreds of records", () => {
  let serial = 0;
  const mean = reducing((all) => total(all) / all.length);
  const asText = (key, value, context) => context.write(new Text(key), value);
  const stamps = (key, value, context) => context.write(key, key ? value : serial++);
  const records = fc.array(fc.tuple(fc.stringMatching(/^[a-h]{1,2}$/), fc.nat(99)), {
    minLength: 200,
    maxLength: 400,
    size: "max",
  });

  test.each<[string, any]>([
    ["repetition", { mapper: stamps, reducer: sum }],
    ["reuse", { mapper: asText, reducer: KeepsItsKey, numReduceTasks: 1 }],
    ["value order", { mapper: Mapper, reducer: reducing(([first]) => first) }],
    ["splits", { mapper: CarriesOver, reducer: sum }],
    ["reducers", { mapper: Mapper, reducer: Ranks }],
    ["combiner", { mapper: Mapper, reducer: mean, combiner: mean }],
  ])("is named as %s, with a few records that fail again", async (cause, job) => {
    const property = fc.asyncProperty(records, fc.nat(198), fc.nat(), async (given, at, seed) => {
      const error = await failure(job, given.toSpliced(at + 1, 0, ["", 1]), { seed });
      expect(error.message).toMatch(new RegExp(`^${cause}: `));
      expect(error.input.length).toBeLessThanOrEqual(5);
      expect((await failure(job, error.input, { seed })).message).toMatch(
        new RegExp(`^${cause}: `),
      );
    });
    await fc.assert(property, { numRuns: 5, endOnFailure: true });
  });
});

test("a reducer that copies the key that it keeps is sound", async () => {
  class Copies extends KeepsItsKey {
    reduce(key, values) {
      super.reduce(new Text(key), values);
    }
  }
  const input = ["a", "z", "z"].map((key) => [new Text(key), 1] as const);
  await checkJob({ mapper: Mapper, reducer: Copies }, input);
  expect((await failure({ mapper: Mapper, reducer: KeepsItsKey }, input)).message).toMatch(
    /^reuse/,
  );
});

test("a slow clock is named as repetition, whichever run first sees it tick", async () => {
  for (const tick of [3, 4, 9]) {
    let calls = 0;
    const reducer = reducing(() => (++calls < tick ? "before" : "after"));
    const { message } = await failure({ mapper: Mapper, reducer }, [["k", 1]]);
    expect(message).toMatch(/^repetition/);
  }
});

test("a comparator that forgets a field is named beside the order of values", async () => {
  const job = { mapper: Mapper, reducer: sum, keyOrderComparator: (a, b) => a[0] - b[0] };
  const pairs = ["a", "b"].map((name) => [[1, name], 1]);
  expect((await failure(job, pairs)).message).toMatch(
    /^value order[^]*"a" \] and \[ 1, "b" \] compare as 0/,
  );
  const twice = [1, 2].map((n) => [[1, "a"], n]);
  expect((await failure({ ...job, reducer: reducing(String) }, twice)).message).not.toMatch(
    /compare as 0/,
  );
});

test("an error's cause is what the job threw, and a changed output has none", async () => {
  const picky = reducing(([first]) => {
    if (first === 2) throw new Error("not first");
    return first;
  });
  const thrown = await failure({ mapper: Mapper, reducer: picky }, keyed([1, 2]));
  const changed = await failure({ mapper: Mapper, reducer: picky }, keyed([1, 3]));
  expect(thrown.cause.message).toMatch(/not first/);
  expect("cause" in changed).toBe(false);
});
