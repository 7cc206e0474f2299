import { checkJob, Mapper } from "mrmock";
import { failure, sum, total } from "../../support/checking";

const input: [string, number][] = [
  ["a", 1],
  ["b", 5],
  ["a", 2],
  ["c", 4],
  ["a", 9],
  ["b", 7],
];

test("a group that is split among the job's own number of reducers is found", async () => {
  const job = {
    mapper: (key, value, context) => context.write([key, value], value),
    reducer: ([key], values, context) => context.write(key, [...values].join()),
    keyGroupingComparator: (a, b) => a[0].localeCompare(b[0]),
    numReduceTasks: 3,
  };

  await expect(checkJob(job, input)).rejects.toThrow(/^reducers: the group of the key/);
  await checkJob({ ...job, partitioner: ([key], _value, n) => key.charCodeAt(0) % n }, input);
  await checkJob({ ...job, numReduceTasks: 1 }, input);
});

test("a job may make one group of each of its own partitions", async () => {
  const job = {
    mapper: Mapper,
    reducer: (_key, values, context) => context.write("part", total([...values])),
    keyGroupingComparator: () => 0,
    partitioner: (key, _value, n) => key.charCodeAt(0) % n,
    numReduceTasks: 2,
  };

  await expect(checkJob(job, input)).resolves.toBeUndefined();
});

const keyed = (values) => values.map((value) => ["k", value] as const);
const withKeys = (keys) => keys.map((key) => [key, 1]);
const summing = { mapper: Mapper, reducer: sum };
const passes = (job, input, options?) =>
  expect(checkJob(job, input, options)).resolves.toBeUndefined();

describe("a job with a grouping comparator and 2 reducers", () => {
  const input = withKeys([
    ["a", 0],
    ["a", 1],
  ]);
  const job = {
    ...summing,
    numReduceTasks: 2,
    keyGroupingComparator: (a, b) => a[0].localeCompare(b[0]),
  };
  const bySecond = (key) => key[1];
  const SPLIT = /^reducers: the group of the key \[ "a", 0 \] goes to more than one reducer/;

  test("fails if the hash splits its only group", async () => {
    expect((await failure(job, input)).message).toMatch(SPLIT);
  });

  test("fails if its partitioner splits one of several groups", async () => {
    const more = [...input, ...withKeys([["b", 0]])];
    expect((await failure({ ...job, partitioner: bySecond }, more)).message).toMatch(SPLIT);
  });
});

test("a job without a grouping comparator may spread one key over its reducers", async () => {
  const job = { ...summing, numReduceTasks: 2, partitioner: (_key, value) => value };
  await passes(job, [...keyed([0, 1]), ["other", 0]]);
});
