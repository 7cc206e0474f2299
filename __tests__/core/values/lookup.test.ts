import fc from "fast-check";
import {
  any,
  argThat,
  having,
  verify,
  verifyWrites,
  DoubleWritable,
  emissions,
  FloatWritable,
  IntWritable,
  LongWritable,
  Text,
} from "mrmock";
import { expectation } from "../../../src/core/matchers/expected";
import { distinct } from "../../../src/core/verification/key-counts";
import { isMatch, looksAlike, same } from "../../../src/core/values/compare";
import { keyOf } from "../../../src/core/values/lookup/key";
import { Index } from "../../../src/core/values/lookup/row-index";
import { Bean, snapshot, written } from "../../support/helpers";

// Few values, and many that look alike, so that matches and near misses are frequent.
const whole = fc.constantFrom(0, 1, 2 ** 24, 2 ** 24 + 1);
const number = fc.oneof(whole, fc.constantFrom(-0, 0.1, Math.fround(0.1), NaN));
const leaf = fc.oneof(
  number,
  whole.map(BigInt),
  whole.map((n) => new IntWritable(n)),
  whole.map((n) => new LongWritable(n)),
  number.map((n) => new FloatWritable(n)),
  number.map((n) => new DoubleWritable(n)),
  number.map((n) => new Bean("a", n)),
  fc.constantFrom(null, true, "a", "1", new Text("a"), new Text(Uint8Array.of(0xff))),
);
const shapes = (part) =>
  fc.oneof(
    { arbitrary: part, weight: 4 },
    part.map((item) => [item]),
    part.map((item) => ({ item })),
    fc.tuple(part, part).map(([a, b]) => ({ a, b: [b] })),
    part.map((item) => new Set([item, "z"])),
  );
const recorded = shapes(leaf);
const wanted = shapes(fc.oneof({ arbitrary: leaf, weight: 5 }, fc.constant(any())));
const value = fc.constantFrom(1, new IntWritable(1), new FloatWritable(0.1));

test("the index finds what a plain scan finds, while writes and queries alternate", () => {
  const write = fc.tuple(fc.constant("write"), recorded, value);
  const query = fc.tuple(fc.constant("query"), wanted, fc.constantFrom(1, 0.1, any()));
  let found = 0;
  fc.assert(
    fc.property(fc.array(fc.oneof(write, query), { minLength: 40, maxLength: 120 }), (steps) => {
      const context = written();
      const pairs: unknown[][] = [];
      for (const [step, ...args] of steps) {
        if (step === "write") {
          context.write(args[0], args[1]);
          pairs.push(args.map(snapshot));
          continue;
        }
        const scanned = pairs.filter((pair) =>
          args.every((arg, c) => isMatch(expectation(arg), pair[c])),
        );
        expect(emissions(context).count(args[0], args[1])).toBe(scanned.length);
        found += scanned.length;
      }
    }),
  );
  expect(found).toBeGreaterThan(500);
});

test("grouping by hash finds the groups that a plain scan finds", () => {
  fc.assert(
    fc.property(fc.array(recorded.map(snapshot), { maxLength: 60, size: "max" }), (values) => {
      const scanned = values
        .map((value, first) => ({
          first,
          count: values.filter((other) => same(value, other)).length,
        }))
        .filter(({ first }) => values.findIndex((other) => same(values[first], other)) === first);
      expect(
        distinct(values.keys(), (at) => [values[at]]).map((rows) => ({
          first: rows[0],
          count: rows.length,
        })),
      ).toEqual(scanned);
    }),
  );
});

test("the index has every look-alike among its candidates", () => {
  const literal = number.map((weight) => ({ name: "a", weight }));
  const values = fc.oneof(recorded, shapes(literal));
  let found = 0;
  fc.assert(
    fc.property(
      fc.array(values, { minLength: 60 }),
      fc.oneof(values, fc.constant(/a/)),
      (written, claim) => {
        const rows = written.map(snapshot);
        const expected = expectation(claim);
        const candidates = new Index(rows, (row) => [rows[row]]).candidates([expected], true);
        const alike = [...rows.keys()].filter((row) => looksAlike(expected, rows[row]));
        expect(candidates).toEqual(expect.arrayContaining(alike));
        found += alike.length;
      },
    ),
    { numRuns: 500 },
  );
  expect(found).toBeGreaterThan(300);
});

test.each([7, 50, 1000])("values that differ only %i levels down have different keys", (depth) => {
  const nested = (leaf) =>
    snapshot(Array.from({ length: depth }).reduce((inner) => ({ inner }), leaf));
  expect(keyOf(nested(1))).not.toBe(keyOf(nested(2)));
});

test("equal cycles of two lengths have one key, and other cycles have another", () => {
  const ring = (name, length) => {
    const nodes = Array.from({ length }, () => ({ name, next: {} }));
    nodes.forEach((node, i) => (node.next = nodes[(i + 1) % length]));
    return keyOf(snapshot(nodes[0]));
  };
  expect([ring("a", 1) === ring("a", 3), ring("a", 1) === ring("b", 1)]).toEqual([true, false]);
});

test("a matcher beside exact fields is asked only about the writes that have those fields", () => {
  const ids = Array.from({ length: 500 }, (_, id) => id);
  const context = written(...ids.map((id) => [null, { p: 0, id }]));
  const asked = jest.fn(() => true);
  verifyWrites(
    context,
    ids.toReversed().map((id) => [null, { p: argThat(asked), id }]),
    { anyOrder: true },
  );
  expect(asked.mock.calls.length).toBeLessThan(2 * ids.length);
});

test("a verification that is repeated looks only at the new writes", () => {
  let reads = 0;
  class Counted {
    n = 1;
    get value() {
      return (reads++, this.n);
    }
  }
  const context = written();
  for (let i = 1; i <= 500; i++) {
    context.write("a", new Counted());
    verify(context)
      .times(i)
      .write("a", having({ value: 1 }));
  }
  expect(reads).toBeLessThanOrEqual(1000);
});
