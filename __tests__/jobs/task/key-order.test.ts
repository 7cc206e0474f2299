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

test("a comparator that changes its arguments changes neither the order nor the output", () => {
  const destructive = (a, b) => {
    const order = a.compareTo(b);
    [a, b].forEach((key) => key.set("changed"));
    return order;
  };
  new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
    .withKeyOrderComparator(destructive)
    .withKeyGroupingComparator(destructive)
    .withAll([..."cbda"].map((key) => [new Text(key), 1]))
    .withAllOutput([..."abcd"].map((key) => [key, 1]))
    .runTest();
});
