import fc from "fast-check";
import {
  BooleanWritable,
  DoubleWritable,
  IntWritable,
  LongWritable,
  Text,
  Mapper,
  MapReduceDriver,
  Reducer,
} from "mrmock";
import { compareKeys, hashPartition } from "../../../src/jobs/task/key-order";

test.each<[string, fc.Arbitrary<any>, any]>([
  ["strings", fc.string({ unit: fc.constantFrom("a", "?", "\uff5e", "\ud83d", "\ude00") }), Text],
  ["integers", fc.integer(), IntWritable],
  ["doubles", fc.double().filter((n) => !Number.isInteger(n)), DoubleWritable],
  ["bigints", fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), LongWritable],
  ["booleans", fc.boolean(), BooleanWritable],
])("%s sort and partition as their Writables do", (_, plain, Type) => {
  fc.assert(
    fc.property(plain, plain, (a, b) => {
      expect(Math.sign(compareKeys(a, b))).toBe(Math.sign(new Type(a).compareTo(new Type(b))));
      expect(hashPartition(a, 7)).toBe(hashPartition(new Type(a), 7));
    }),
  );
});

test("arrays sort item by item, and objects by their fields in the order of their names", () => {
  const arrays = [[], [null], [2], [2, "a"], [10], ["1"]];
  expect(arrays.toReversed().sort(compareKeys)).toEqual(arrays);
  expect(compareKeys({ b: 1, a: 2 }, { a: 10, b: 0 })).toBeLessThan(0);
  expect(compareKeys({ b: 1, a: 2 }, { a: 2, b: 1 })).toBe(0);
  expect(() => compareKeys(new Map(), new Map())).toThrow(/class Map cannot be sorted/);
});

describe("the keys that a comparator gets", () => {
  const numbers = Array.from({ length: 300 }, (_, i) => (i * 7) % 300);
  const sortedBy = (comparator) =>
    new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
      .withKeyOrderComparator(comparator)
      .withKeyGroupingComparator(comparator)
      .withAll(numbers.map((number) => [[number], 1]))
      .run()
      .map(([key]) => key[0]);

  test.each([
    ["first", (a, b) => a.shift() - b[0]],
    ["second", (a, b) => a[0] - b.shift()],
  ])("are new copies if it changes the %s one", (_, comparator) => {
    expect(sortedBy(comparator)).toEqual(numbers.toSorted((a, b) => a - b));
  });

  test("are otherwise made once for each record", () => {
    const seen = new Set();
    sortedBy((a, b) => (seen.add(a).add(b), a[0] - b[0]));
    expect(seen.size).toBeLessThan(3 * numbers.length);
  });
});

test("a value type without JSON is partitioned by its own hashCode", () => {
  class Id {
    #n = 5;
    clone() {
      return new Id();
    }
    equals(other) {
      return this.#n === other.#n;
    }
    hashCode() {
      return this.#n;
    }
  }
  expect(hashPartition(new Id(), 7)).toBe(5);
});

test("a number and a bigint sort by their values", () => {
  expect([10n, 9, 2n, 1].sort(compareKeys)).toEqual([1, 2n, 9, 10n]);
});
