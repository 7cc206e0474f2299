import { format } from "node:util";
import fc from "fast-check";
import {
  DoubleWritable,
  emissions,
  FloatWritable,
  greaterThan,
  IntWritable,
  LongWritable,
  NullWritable,
  Text,
  verifyFrequencies,
} from "mrmock";
import { Bean, failureOf, misuseOf, passes, wordsWritten, written } from "../../support/helpers";

const withKeys = (...keys) => written(...keys.map((key) => [key, 0]));

test("wants each count, and no other key", () => {
  const context = wordsWritten("a b a __proto__");
  const verdict = (json) => passes(() => verifyFrequencies(context, JSON.parse(json)));
  expect(verdict('{"a": 2, "b": 1, "__proto__": 1, "c": 0}')).toBe(true);
  expect(verdict('{"a": 2, "b": 1}')).toBe(false);
  expect(verdict('{"a": 1, "b": 1, "__proto__": 1}')).toBe(false);
  expect(verdict('{"a": 2, "b": 1, "__proto__": 1, "c": 1}')).toBe(false);
});

test("matches a record's names by text, and entries by class and content", () => {
  const context = written([new IntWritable(7), 0], [new IntWritable(7), 0]);
  verifyFrequencies(context, { 7: 2 });
  verifyFrequencies(context, new Map([[7, 2]]));
  verifyFrequencies(context, [[greaterThan(1), 2]]);
  failureOf(() => verifyFrequencies(context, [["7", 2]]));
  verifyFrequencies(written([new Bean("a"), 0]), [[new Bean("a"), 1]]);
  failureOf(() => verifyFrequencies(written([new Bean("a"), 0]), { "[object Object]": 1 }));
});

test.each<[string, unknown[], any]>([
  ["two arrays", [["a,b"], ["a", "b"]], { "a,b": 2 }],
  ["a number and a string", [1, "1"], { 1: 2 }],
  ["two wrappers", [new IntWritable(1), new LongWritable(1)], [[1, 2]]],
])("a name that fits two keys asks for entries: %s", (_, keys, counts) => {
  expect(misuseOf(() => verifyFrequencies(withKeys(...keys), counts))).toMatch(
    /two different keys.*entries/,
  );
  verifyFrequencies(
    withKeys(...keys),
    keys.map((key) => [key, 1] as const),
  );
});

test.each<[unknown, string]>([
  [new DoubleWritable(1), "1"],
  [new DoubleWritable(1), "1.0"],
  [new FloatWritable(0.1), "0.1"],
  [NullWritable.get(), "null"],
  [NullWritable.get(), "(null)"],
])("the key %p has the name %p", (key, name) => {
  verifyFrequencies(withKeys(key), { [name]: 1 });
  failureOf(() => verifyFrequencies(withKeys(key), { [name]: 2 }));
});

test("in countByKey(), keys whose plain values would collide stay Writables", () => {
  const keys = [new IntWritable(1), new LongWritable(1), new IntWritable(2), "a", new Text("a")];
  expect([
    ...emissions(withKeys(...keys))
      .countByKey()
      .keys(),
  ]).toEqual([keys[0], keys[1], 2, "a", keys[4]]);
});

test("countByKey() keeps every key apart, and verifyFrequencies takes it", () => {
  const numbers = [0, -0, 1, 0.1, Math.fround(0.1), NaN];
  const keys = [
    ...numbers,
    ...numbers.map((n) => new DoubleWritable(n)),
    ...[0, -0, 1, 0.1].map((n) => new FloatWritable(n)),
    ...[1n, new IntWritable(1), new LongWritable(1), "1", new Text("1"), null, NullWritable.get()],
    ...[[1], [new IntWritable(1)], new Bean("a")],
  ];
  fc.assert(
    fc.property(fc.array(fc.nat(keys.length - 1)), (picks) => {
      const context = withKeys(...picks.map((at) => keys[at]));
      const counts = emissions(context).countByKey();
      expect(counts.size).toBe(new Set(picks).size);
      verifyFrequencies(context, counts);
    }),
  );
});

test("a count may be a matcher", () => {
  const context = wordsWritten("the a the");
  verifyFrequencies(context, { the: greaterThan(1), a: expect.any(Number) });
  expect(
    failureOf(() => verifyFrequencies(context, { the: greaterThan(2), a: 1 })).message,
  ).toContain('"the": wanted greaterThan(2) writes, but got 2');
  failureOf(() => verifyFrequencies(context, { the: 2, a: 1, an: greaterThan(0) }));
  expect(misuseOf(() => verifyFrequencies(context, { the: "2" as any }))).toMatch(/whole number/);
});

test("console.log prints the table of emissions", () => {
  expect(format(emissions(wordsWritten("a a")))).toBe('2 writes, 1 distinct key:\n  "a"  2 ██');
});
