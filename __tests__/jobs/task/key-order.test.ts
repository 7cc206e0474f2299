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
import { Bean } from "../../support/helpers";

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

  test.each<[string, (n) => unknown, (key) => number]>([
    ["sort()", (n) => [n, -1], (key) => key.sort((a, b) => a - b)[1]],
    ["reverse()", (n) => [n, -1], (key) => key.reverse()[1]],
    ["setHours()", (n) => new Date(2000, 0, n, 12), (key) => key.setHours(0)],
  ])("may be changed by %s in every call", (_, keyOf, rankOf) => {
    const output = new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
      .withKeyOrderComparator((a, b) => rankOf(a) - rankOf(b))
      .withAll(numbers.map((number) => [keyOf(number), number]))
      .run();
    expect(output).toEqual(numbers.map((_, number) => [keyOf(number), number]));
  });

  describe.each(["withKeyOrderComparator", "withKeyGroupingComparator"])("by %s", (method) => {
    function groupsOf(keys, compare) {
      const count = (key, values, context) => context.write(key, [...values].length);
      const driver = new MapReduceDriver<any, any, any, any, any, any>(Mapper, count);
      driver[method](compare);
      return driver.withAll(keys.map((key) => [key, 1])).run();
    }

    test("may be tidied in every call, even if the first ones need none", () => {
      const days = numbers.map((day) => new Date(Date.UTC(2000, 0, day)));
      const late = new Date(Date.UTC(2000, 0, 299, 1));
      const groups = groupsOf([...days, late], (a, b) => a.setUTCHours(0) - b.setUTCHours(0));
      expect([groups.length, groups.at(-1)![1]]).toEqual([300, 2]);
    });

    test.each<[string, (key) => unknown]>([
      ["again in each call", (key) => key.push(0)],
      ["so that they compare otherwise", (key) => (key[0] = 298.5)],
    ])("may not be changed late %s", (_, change) => {
      const compare = (a, b) => {
        const order = a[0] - b[0];
        if (a[1] === "late") change(a);
        if (b[1] === "late") change(b);
        return order;
      };
      const keys = [...numbers.map((number) => [number]), [300, "late"]];
      expect(() => groupsOf(keys, compare)).toThrow(/comparator has changed the key/);
    });
  });

  describe.each<[string, (n) => unknown, (key) => number, (key) => void]>([
    ["an array", (n) => [n, 1], (key) => key[0], (key) => key.pop()],
    ["a Writable", (n) => new Bean("a", n), (key) => key.weight, (key) => (key.name += "b")],
  ])("as %s", (_, keyOf, numberIn, change) => {
    const reducer = (_key, values) => {
      try {
        void [...values];
      } catch {
        // The refusal must not depend on the job.
      }
    };
    const runWithTie = (tied, onTie) =>
      new MapReduceDriver<any, any, any, any, any, any>(Mapper, reducer)
        .withKeyOrderComparator((a, b) => numberIn(a) - numberIn(b) || (onTie(a, b), 0))
        .withAll([...numbers, tied].map((number) => [keyOf(number), 1]))
        .run();

    test.each([0, 299])("must not be changed only in a late tie of %i", (tied) => {
      expect(() => runWithTie(tied, change)).toThrow(/comparator has changed the key.*copies/);
      expect(() => runWithTie(tied, (_, b) => change(b))).toThrow(/comparator has changed/);
      expect(runWithTie(tied, () => {})).toEqual([]);
    });
  });

  test("are not taken for changed if a round trip changes their bytes", () => {
    class Celsius extends Bean {
      write(out) {
        out.writeDouble(this.weight * 1.8 + 32);
      }
      readFields(input) {
        this.weight = (input.readDouble() - 32) / 1.8;
      }
    }
    // The watched calls see whole degrees only.
    const keys = [...numbers.map((n) => 5 * n), ...numbers.map((n) => n / 7 - 99)];
    const output = new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
      .withKeyOrderComparator((a, b) => a.weight - b.weight)
      .withAll(keys.map((degrees) => [new Celsius("", degrees), 1]))
      .run();
    expect(output).toHaveLength(keys.length);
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

test("a key that has a comparator but no hash is answered with a partitioner", () => {
  const driver = new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
    .withKeyOrderComparator((a, b) => a.size - b.size)
    .withNumReduceTasks(2)
    .withInput(new Set([1]), 1);
  expect(() => driver.run()).toThrow(/class Set has no hash.*partitioner/);
});

describe("a key that is no Writable and fills a cache", () => {
  class Word {
    hash = 0;
    folded = "";
    constructor(readonly text: string) {}
    hashCode() {
      return (this.hash ||= new Text(this.text).hashCode());
    }
    compareTo(other) {
      this.folded ||= this.text.toLowerCase();
      return this.folded.localeCompare(other.text.toLowerCase());
    }
  }
  const byText = (a, b) => a.text.localeCompare(b.text);

  test.each([
    ["in hashCode()", { keyOrderComparator: byText }],
    ["in compareTo()", { keyGroupingComparator: byText }],
  ])("%s is not blamed on the comparator", (_, settings) => {
    const mapper = (n, _value, context) => context.write(new Word(`w${n % 40}`), 1);
    const reducer = (word, ones, context) => context.write(word.text, [...ones].length);
    const pairs = new MapReduceDriver()
      .withJob({ mapper, reducer, numReduceTasks: 3, ...settings })
      .withAll(Array.from({ length: 400 }, (_, n) => [n, 0] as const))
      .run();
    expect(pairs.map(([, count]) => count)).toEqual(Array(40).fill(10));
  });
});
