import {
  any,
  DoubleWritable,
  emissions,
  IntWritable,
  LongWritable,
  matches,
  Text,
  verifyFrequencies,
} from "mrmock";
import { Bean, misuseOf, passes, written } from "../../support/helpers";

const withKeys = (...keys) => written(...keys.map((key) => [key, 1]));

describe("verifyFrequencies()", () => {
  test("reads a literal that can be iterated as entries", () => {
    const entries: any = { [Symbol.iterator]: () => [["a", 2]].values() };
    expect(passes(() => verifyFrequencies(withKeys("a", "a"), entries))).toBe(true);
    expect(passes(() => verifyFrequencies(withKeys(), entries))).toBe(false);
  });

  test.each([[undefined], [null], [3], [new Date(0)], [Promise.resolve({ a: 1 })]])(
    "does not take %p for an empty record",
    (given: any) => {
      expect(misuseOf(() => verifyFrequencies(withKeys(), given))).toMatch("verifyFrequencies(");
    },
  );

  test.each([
    ["any()", any()],
    ["matches()", matches(/^a/)],
  ])("adds up the keys that %s fits", (_, matcher: any) => {
    const context = withKeys("ab", "ac", "ab");
    expect(passes(() => verifyFrequencies(context, [[matcher, 3]]))).toBe(true);
    expect(passes(() => verifyFrequencies(context, [[matcher, 2]]))).toBe(false);
  });

  test("does not take the name 0 for a Writable that holds -0", () => {
    const context = withKeys(new DoubleWritable(0), new DoubleWritable(-0), new DoubleWritable(-0));
    expect(passes(() => verifyFrequencies(context, { "0": 1, "-0.0": 2 }))).toBe(true);
  });

  test("takes a boxed -0 for the key -0, and no other missing key", () => {
    const context = withKeys(-0);
    expect(passes(() => verifyFrequencies(context, [[Object(-0), 1]]))).toBe(true);
    expect(passes(() => verifyFrequencies(context, [["a", 1]]))).toBe(false);
  });

  test("takes a boxed -0 for itself where it was written", () => {
    const context = withKeys(Object(-0));
    expect(passes(() => verifyFrequencies(context, [[Object(-0), 1]]))).toBe(true);
  });
});

describe("countByKey()", () => {
  test.each<[string, unknown[], unknown[]]>([
    ["a built-in Writable as its plain value", [new Text("a"), new IntWritable(1)], ["a", 1]],
    ["-0 in a box, apart from 0", [0, -0], [0, Object(-0)]],
    ["a Writable that holds -0 as it is", [new DoubleWritable(-0)], [new DoubleWritable(-0)]],
    ["another Writable as it is", [new Bean("a", 1)], [new Bean("a", 1)]],
    ["an object as it is", [{ a: [1] }], [{ a: [1] }]],
    ["a Writable as it is beside its plain value", ["a", new Text("a")], ["a", new Text("a")]],
    [
      "Writables that hold the same value as they are",
      [new IntWritable(1), new LongWritable(1)],
      [new IntWritable(1), new LongWritable(1)],
    ],
  ])("shows %s, in a form that verifyFrequencies() takes", (_, keys, shown) => {
    const context = withKeys(...keys);
    const counts = emissions(context).countByKey();
    expect([...counts]).toStrictEqual(shown.map((key) => [key, 1]));
    verifyFrequencies(context, counts);
  });
});
