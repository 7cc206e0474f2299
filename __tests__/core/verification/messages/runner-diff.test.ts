import {
  any,
  greaterThan,
  IntWritable,
  LongWritable,
  mockEmit,
  Text,
  verify,
  verifyFrequencies,
  verifyWrites,
} from "mrmock";
import { failureOf, written } from "../../../support/helpers";

/** The value on each side of the diff that a test runner shows. */
function sides(wanted, value) {
  const error: any = failureOf(() => verify(written(["k", value])).write("k", wanted));
  return { expected: error.expected[1], actual: error.actual[1] };
}

const nested = (depth, leaf) => (depth === 0 ? leaf : [nested(depth - 1, leaf)]);
const mapOf = (record) => new Map(Object.entries(record));

test.each([
  ["a Map", mapOf({ a: any(), b: 2 }), mapOf({ a: 1, b: 3 }), mapOf({ a: 1, b: 2 })],
  [
    "a Map with other keys",
    mapOf({ a: any(), b: 2 }),
    mapOf({ a: 1, c: 2 }),
    mapOf({ a: 1, b: 2 }),
  ],
  ["a Set", new Set([greaterThan(5), 2]), new Set([9, 3]), new Set([9, 2])],
  ["a list that is too short", [any(), 2], [1], [1, 2]],
  ["a list that is too long", [any()], [1, 2], [1]],
  ["a record with an extra field", { a: any() }, { a: 1, b: 2 }, { a: 1 }],
])("the diff of %s has what a matcher accepted on both sides", (_, wanted, actual, expected) => {
  expect(sides(wanted, actual)).toStrictEqual({ expected, actual });
});

test("an extra or a missing field is shown without its Writable", () => {
  expect(sides({ a: new IntWritable(1) }, { b: new Text("x") })).toStrictEqual({
    expected: { a: 1 },
    actual: { b: "x" },
  });
});

test("a value that fails a matcher is shown without its Writable", () => {
  expect(sides(greaterThan(5), new IntWritable(1))).toStrictEqual({
    expected: "greaterThan(5)",
    actual: 1,
  });
});

test("Writables are shown where their classes are the difference", () => {
  const [expected, actual] = [new IntWritable(1), new LongWritable(1)];
  expect(sides(expected, actual)).toStrictEqual({ expected, actual });
});

test("an accepted value is put on both sides at any usual depth, but not without end", () => {
  const expectedAt = (depth) =>
    sides(nested(depth - 1, [any(), 2]), nested(depth - 1, [1, 3])).expected.flat(Infinity);
  expect(expectedAt(6)).toEqual([1, 2]);
  expect(expectedAt(100)[0]).not.toBe(1);
  expect(expectedAt(100)[1]).toBe(2);
});

test("values with a cycle have a diff", () => {
  const loop = (n) => {
    const value: any = { n };
    return Object.assign(value, { self: value });
  };
  expect(sides(loop(1), loop(2))).toMatchObject({
    expected: { n: 1, self: { n: 1 } },
    actual: { n: 2, self: { n: 2 } },
  });
});

test("the diff for wrong frequencies has the key alone", () => {
  const error = failureOf(() => verifyFrequencies(written(["Cat", 1]), { cat: 1 }));
  expect([error.expected, error.actual]).toEqual([["cat"], ["Cat"]]);
});

test("the diff for a whole output has the key and the value", () => {
  const error = failureOf(() => verifyWrites(written(["Cat", 1]), [["cat", 1]]));
  expect(error.actual).toEqual(["Cat", 1]);
});

test("the diff has every argument of a call when the verification lists one", () => {
  const emit: any = mockEmit();
  emit("a", 1);
  const error = failureOf(() => (verify(emit) as any).emit("b"));
  expect([error.expected, error.actual]).toEqual([["b"], ["a", 1]]);
});

test("there is no diff when no key is short of writes", () => {
  const error = failureOf(() => verifyFrequencies(written(["cat", 1]), {}));
  expect(error.message).toContain("First unexpected write: #1");
  expect(error).not.toHaveProperty("actual");
});
