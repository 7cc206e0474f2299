import fc from "fast-check";
import { checkJob, DoubleWritable, Mapper, MapReduceDriver } from "mrmock";
import { failure, reducing, sum } from "../../support/checking";
import { percentOfRuns } from "../../support/runs";

const ones = (keys) => keys.map((key) => [key, 1]);
const sortedBy = (keyOrderComparator) => ({ mapper: Mapper, reducer: sum, keyOrderComparator });
const byName = (a, b) => a[0].localeCompare(b[0]);
const byTime = (a, b) => a[1] - b[1];
const grouped = {
  mapper: Mapper,
  reducer: (key, values, c) => c.write(key[0], [...values].length),
  keyGroupingComparator: byName,
  numReduceTasks: 1,
};

class NeverEqual {
  constructor(public s = "") {}
  compareTo(other) {
    return this.s < other.s ? -1 : 1;
  }
}

const withKeys = (keys) => keys.map((key) => [key, 1]);
const summing = { mapper: Mapper, reducer: sum };

describe.each<[string, any, unknown[], number, RegExp]>([
  [
    "a compareTo that never returns 0",
    sortedBy(undefined),
    [..."abc"].map((s) => new NeverEqual(s)),
    1,
    /own copy[^]*compareTo\(NeverEqual \{ s: "(.)" \}, NeverEqual \{ s: "\1" \}\) returned 1/,
  ],
  [
    "a subtraction that overflows",
    sortedBy((a, b) => (a - b) | 0),
    [-2e9, 0, 2e9],
    3,
    /contradicts itself[^]*(keyOrderComparator.*\n.*){4}/,
  ],
  [
    "a comparator that is never negative",
    sortedBy((a, b) => Number(a > b)),
    [1, 2],
    2,
    /returned 0/,
  ],
  [
    "one that is never positive",
    sortedBy((a, b) => (a === b ? 0 : -1)),
    [1, 2],
    2,
    /returned -1\n.*returned -1/,
  ],
  [
    "one that cuts off fractions",
    sortedBy((a, b) => Math.trunc(a - b)),
    [0, 0.6, 1.2],
    3,
    /\(0, 0.6\) returned 0\n.*\(0.6, 1.2\) returned 0\n.*\(0, 1.2\) returned -1/,
  ],
  [
    "one that has no answer for some key",
    sortedBy((a, b) => a - b),
    [1, Infinity],
    1,
    /returned NaN[^]*Infinity and Infinity/,
  ],
  [
    "groups that the order tears apart",
    { ...grouped, keyOrderComparator: byTime },
    [
      ["ann", 1],
      ["bob", 2],
      ["ann", 3],
    ],
    3,
    /not neighbours[^]*\[ "ann", 1 \], \[ "ann", 3 \]\) returned 0\nbut the sort puts \[ "bob", 2 \] between/,
  ],
  [
    "groups that the order does not tell apart",
    { ...grouped, keyOrderComparator: byTime },
    [
      ["ann", 1],
      ["ann", 1],
      ["bob", 1],
    ],
    3,
    /puts \[ "bob", 1 \] between/,
  ],
  [
    "a grouping comparator that never returns 0",
    { ...grouped, keyGroupingComparator: (a, b) => (a[0] < b[0] ? -1 : 1) },
    [
      ["ann", 1],
      ["ann", 2],
    ],
    1,
    /own copy[^]*keyGroupingComparator/,
  ],
])("%s", (_, job, keys, culprits, evidence) => {
  test("is the cause key order, with the few keys that fail again", async () => {
    for (const seed of [1, 2, 3]) {
      const error = await failure(job, ones(keys), { seed });
      expect(error.message).toMatch(/^key order: /);
      expect(error.message).toMatch(evidence);
      expect(error.input).toHaveLength(culprits);
      expect((await failure(job, error.input, { seed })).message).toMatch(/^key order: /);
    }
  });

  test("still runs in a driver, as on Hadoop", () => {
    expect(new MapReduceDriver().withJob<any>(job).withAll(ones(keys)).run()).not.toHaveLength(0);
  });
});

test("among thousands of keys, a sample finds an overflow", async () => {
  const keys = Array.from({ length: 3000 }, (_, i) => (i < 100 ? i : Math.imul(i, 0x9e3779b1)));
  const error = await failure(
    sortedBy((a, b) => (a - b) | 0),
    ones(keys),
  );
  expect([error.message.slice(0, 9), error.input.length]).toEqual(["key order", 3]);
});

test("it costs no run of the job", async () => {
  let calls = 0;
  const mapper = (key, value, context) => (calls++, context.write(key, value));
  await failure({ ...sortedBy(() => 1), mapper }, [[1, 1]]);
  expect(calls).toBe(1);
});

describe("a sound order passes", () => {
  const number = fc.oneof(
    fc.constantFrom(NaN, -0, 0, Infinity, -Infinity),
    fc.integer({ min: -3, max: 3 }),
  );
  const pair = fc.tuple(fc.constantFrom("a", "A", "b"), fc.nat(9));
  const secondary = (a, b) => byName(a, b) || byTime(b, a);
  const count = (_key, values, context) => context.write("size", [...values].length);

  test.each<[string, any, fc.Arbitrary<unknown>]>([
    ["numbers, with NaN and -0", sortedBy(undefined), number],
    [
      "DoubleWritables",
      sortedBy((a, b) => b.compareTo(a)),
      number.map((n) => new DoubleWritable(n)),
    ],
    ["tuples", sortedBy(undefined), fc.tuple(number, fc.option(number))],
    ["objects", sortedBy(undefined), fc.record({ n: number })],
    ["keys that tie", { ...sortedBy(byName), reducer: count, numReduceTasks: 1 }, pair],
    ["a secondary sort", { ...grouped, keyOrderComparator: secondary }, pair],
    [
      "a grouping comparator that only tells equal from unequal",
      { ...grouped, keyGroupingComparator: (a, b) => (a[0] === b[0] ? 0 : 1) },
      pair,
    ],
    [
      "sessions, in which each key is near to the one before",
      { ...grouped, keyGroupingComparator: (a, b) => byName(a, b) || (b[1] - a[1] < 3 ? 0 : -1) },
      pair,
    ],
    [
      "an order by time, where each name has a reducer to itself",
      {
        ...grouped,
        keyOrderComparator: byTime,
        partitioner: ([name]) => "aAb".indexOf(name),
        numReduceTasks: 3,
      },
      pair,
    ],
  ])("for %s", async (_, job, key) => {
    const keys = fc.array(key, { minLength: 1, maxLength: 20 });
    const property = fc.asyncProperty(keys, fc.integer(), (all, seed) =>
      checkJob(job, ones(all), { seed }),
    );
    await fc.assert(property, percentOfRuns(3));
  });

  test("where keys tie, but each comes once and is a group of its own", async () => {
    const job = { ...grouped, keyOrderComparator: byTime, reducer: reducing(String) };
    await expect(
      checkJob(
        job,
        ones([
          ["ann", 1],
          ["bob", 1],
        ]),
      ),
    ).resolves.toBeUndefined();
  });
});

describe("keys that compare as equal, with a fixed number of reducers", () => {
  const lower = (key) => String(key).toLowerCase();
  const job = {
    mapper: Mapper,
    reducer: (key, values, context) => context.write(lower(key), [...values].length),
    keyOrderComparator: (a, b) => lower(a).localeCompare(lower(b)),
    numReduceTasks: 3,
  };
  const input = ["pear", "apple", "Apple"].map((word) => [word, 1] as const);

  test("fail if the hash tears their count in two", async () => {
    const error = await failure(job, input);
    expect(error.message).toMatch(
      /^reducers: .* 1 reducer instead of 3[^]*compare as 0.*partitioner/,
    );
    expect(error.input).toHaveLength(2);
  });

  test.each([
    ["a partitioner that ignores case too", { partitioner: (key, _value, n) => key.length % n }],
    ["a partitioner that parts them", { partitioner: (key) => Number(key === lower(key)) }],
    ["one reducer", { numReduceTasks: 1 }],
    [
      "a reducer that passes its values on",
      {
        reducer: (key, values, context) =>
          [...values].forEach((it) => context.write(lower(key), it)),
      },
    ],
  ])("pass with %s", async (_, fields) => {
    await expect(checkJob({ ...job, ...fields }, input)).resolves.toBeUndefined();
  });

  test("a job without such keys keeps its own number", async () => {
    const reducer = (key, _values, context) => context.write(key, context.getNumReduceTasks());
    await expect(checkJob({ ...job, reducer }, input.slice(0, 2))).resolves.toBeUndefined();
  });
});

describe("an order of keys", () => {
  const messageFor = async (keyOrderComparator, keys) =>
    (await failure({ ...summing, keyOrderComparator }, withKeys(keys))).message;

  test("must give swapped keys the opposite sign", async () => {
    const neverBelow = (a, b) => (a === b ? 0 : 1);
    expect(await messageFor(neverBelow, [1, 2])).toMatch(/^key order: .* contradicts itself/);
  });

  test("must not put each of two keys before the other", async () => {
    const neverAbove = (a, b) => (a === b ? 0 : -1);
    expect(await messageFor(neverAbove, [1, 2])).toMatch(/^key order: .* contradicts itself/);
  });
});
