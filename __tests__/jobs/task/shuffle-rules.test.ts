import { IntWritable, Mapper, MapReduceDriver, Reducer, Text } from "mrmock";
import { compareKeys, hashPartition } from "../../../src/jobs/task/key-order";

const identity = () => new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer);

describe("a partitioner for 3 reducers", () => {
  const run = (partition) =>
    identity()
      .withNumReduceTasks(3)
      .withPartitioner(() => partition)
      .withInput("a", 1)
      .run();

  test.each([0, 2])("may return %p", (partition) => {
    expect(run(partition)).toEqual([["a", 1]]);
  });

  test.each([-1, 3, 0.5, NaN, "1", null])("may not return %p", (partition) => {
    expect(() => run(partition)).toThrow(/Illegal partition for "a".* from 0 to 2/);
  });
});

test("a map output of null is rejected in a job with reducers", () => {
  expect(() => identity().withInput("a", null).run()).toThrow("a value that is null");
  expect(() => identity().withInput(null, 1).run()).toThrow("a key that is null");
});

describe("the default order of keys", () => {
  test.each<[string, any, any]>([
    ["a number before a string", 10, "1"],
    ["a bigint before a string", 10n, "1"],
    ["a boolean before a number", true, 0],
    ["a number before a larger bigint", 2, 10n],
    ["null before an array", null, []],
    ["null before a boolean", null, false],
    ["null before undefined", null, undefined],
    ["a number before undefined", 1, undefined],
    ["an array before undefined", [], undefined],
    ["an array before an object", ["z"], { a: 1 }],
    ["an IntWritable before a Text", new IntWritable(9), new Text("1")],
    ["an array before a longer one that starts with it", [1], [1, null]],
    ["an array before one that adds undefined", [1], [1, undefined]],
  ])("puts %s", (_, early, late) => {
    expect(compareKeys(early, late)).toBeLessThan(0);
    expect(compareKeys(late, early)).toBeGreaterThan(0);
  });
});

describe("the default partition of a key", () => {
  test("counts null and undefined as 0, as Java does null", () => {
    expect(hashPartition([null], 1000)).toBe(31);
    expect(hashPartition([undefined, 2], 1000)).toBe(31 * 31 + 2);
  });

  test("comes from the key's own hashCode()", () => {
    class Pair {
      hashCode() {
        return 42;
      }
    }
    expect(hashPartition(new Pair(), 1000)).toBe(42);
  });

  test("comes from hashCode() also where a class with fields has toJSON()", () => {
    class Pair {
      left = "a";
      hashCode() {
        return 42;
      }
      toJSON() {
        return this.left;
      }
    }
    expect(hashPartition(new Pair(), 1000)).toBe(42);
  });
});
