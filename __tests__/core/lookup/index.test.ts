import fc from "fast-check";
import {
  any,
  DoubleWritable,
  emissions,
  FloatWritable,
  IntWritable,
  LongWritable,
  Text,
} from "mrmock";
import { expectation } from "../../../src/core/matchers/expected";
import { matches, same } from "../../../src/core/values/equality";
import { distinct } from "../../../src/core/values/distinct";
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
          args.every((arg, c) => matches(expectation(arg), pair[c])),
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
      expect(distinct([values]).map((rows) => ({ first: rows[0], count: rows.length }))).toEqual(
        scanned,
      );
    }),
  );
});
