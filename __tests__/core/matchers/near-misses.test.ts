import sinon from "sinon";
import * as m from "mrmock";
import { mockMapContext } from "mrmock/netsuite";
import { Bean, isMatch, passes, written } from "../../support/helpers";

/** How never() judges a write of `actual`. */
function verdictOn(expected, actual) {
  try {
    return passes(() =>
      m
        .verify(written([actual, 0]))
        .never()
        .write(expected, 0),
    )
      ? "differs"
      : "matches";
  } catch (error) {
    if (error instanceof m.UsageError) return "looks alike";
    throw error;
  }
}

const having = (fields) => m.having<any>(fields);

test.each<[string, string, unknown, unknown]>([
  [
    "a nested literal with fewer fields",
    "looks alike",
    having({ a: { x: 1 } }),
    { a: { x: 1, y: 2 } },
  ],
  [
    "a nested literal with another value",
    "differs",
    having({ a: { x: 2 } }),
    { a: { x: 1, y: 2 } },
  ],
  [
    "such a literal in anyOf()",
    "looks alike",
    having({ a: m.anyOf<any>({ x: 1 }, 0) }),
    { a: { x: 1, y: 2 } },
  ],
  ["such a literal in an array", "looks alike", having({ a: [{ x: 1 }] }), { a: [{ x: 1, y: 2 }] }],
  [
    "such a literal in a nested having()",
    "looks alike",
    having({ a: having({ b: { x: 1 } }) }),
    { a: { b: { x: 1, y: 2 } } },
  ],
  ["an empty literal beside a full object", "differs", having({ a: {} }), { a: { x: 1 } }],
  [
    "an instance beside an object with more fields",
    "differs",
    having({
      a: new (class Point {
        x = 1;
      })(),
    }),
    { a: { x: 1, y: 2 } },
  ],
  ["inAnyOrder() of nothing beside a string", "differs", m.inAnyOrder([]), "a"],
  ["inAnyOrder() of nothing beside an object", "differs", m.inAnyOrder([]), {}],
  ["inAnyOrder() of nothing beside an empty array", "matches", m.inAnyOrder([]), []],
  ["not() of the very value", "differs", m.not(1), 1],
  ["not() of another value", "matches", m.not(1), 2],
])("%s: %s", (_, verdict, expected, actual) => {
  expect(verdictOn(expected, actual)).toBe(verdict);
});

test("not() rejects the very value without a complaint about look-alikes", () => {
  expect(m.not(1).asymmetricMatch(1)).toBe(false);
  expect(passes(() => m.verify(written(["a", 1])).write("a", m.not(1)))).toBe(false);
});

test("having() calls a getter that is a field of the object itself", () => {
  const visit = { getPage: () => "/" };
  const mock = m.spy({ log(_visit) {} });
  mock.log(visit);
  m.verify(mock).log(having({ getPage: "/" }));
  m.verify(mock)
    .never()
    .log(having({ getPage: "/other" }));
});

test("having() compares a class in a field, beside a getter", () => {
  class Column {
    type = Bean;
    getName() {
      return "a";
    }
  }
  expect(isMatch(having({ type: Bean, getName: "a" }), new Column())).toBe(true);
});

test.each<[string, boolean, boolean]>([
  ["truthy", true, true],
  ["truthy", false, false],
  ["falsy", true, false],
  ["falsy", false, true],
])("sinon.match.%s on BooleanWritable(%s) is %s", (name, value, verdict) => {
  expect(isMatch(sinon.match[name], new m.BooleanWritable(value))).toBe(verdict);
});

test("another library's matcher is given a plain object as it is", () => {
  const seen: unknown[] = [];
  const matcher = { asymmetricMatch: (value) => seen.push(value) < 0 };
  expect(isMatch(matcher, { a: 1 })).toBe(false);
  expect(seen.length).toBeGreaterThan(0);
  expect(seen).toEqual(seen.map(() => ({ a: 1 })));
});

test("on NetSuite, any(String) takes the text, and any(Number) what it encodes", () => {
  const context: any = mockMapContext({ key: "0", value: "" });
  context.write("a", 1);
  m.verify<any>(context).write("a", m.any(String));
  m.verify<any>(context).write("a", m.any(Number));
  m.verify<any>(context).never().write(m.any(Number), m.any());
});

describe("undefined inside a matcher", () => {
  const values = [{ id: 0 }, { id: null }, { id: undefined }, {}];
  const verdicts = (id) => values.map((value) => verdictOn(m.having({ id }), value));

  test("not(undefined) matches a field that is there and has a value", () => {
    expect(verdicts(m.not(undefined))).toEqual(["matches", "matches", "differs", "differs"]);
    const isSet = m.allOf(m.not(undefined), m.not(null));
    expect(verdicts(isSet)).toEqual(["matches", "differs", "differs", "differs"]);
  });

  test("in anyOf(), it looks like a missing field", () => {
    const isUnset = m.anyOf(undefined, null);
    expect(verdicts(isUnset)).toEqual(["differs", "matches", "matches", "looks alike"]);
  });

  test("on NetSuite, JSON has dropped such a field", () => {
    const context = mockMapContext({ key: "1", value: "" });
    for (const value of values) context.write("k", value);
    m.verify(context)
      .times(2)
      .write("k", m.having({ id: m.not(undefined) }));
  });

  test.each([() => m.not(undefined), () => m.allOf(m.any(), m.anyOf(undefined, 1))])(
    "%s is no whole key or value",
    (matcher) => {
      expect(() => m.verify(written(["k", 1])).write("k", matcher())).toThrow(/is undefined/);
    },
  );
});

test("a label that prints as a number can be left out, as the message says", () => {
  const context = written(["year", new m.Text("2024")], ["n", new m.LongWritable(7)]);
  const never = (matcher) => () => m.verify(context).never().write(m.any(), matcher);
  expect(never(m.greaterThan(100))).toThrow("allOf(any(Number), greaterThan(100))");
  expect(never(m.greaterThan(100n))).toThrow("allOf(any(BigInt), greaterThan(100n))");
  expect(passes(never(m.allOf(m.any(Number), m.greaterThan(100))))).toBe(true);
  expect(passes(never(m.allOf(m.any(Number), m.greaterThan(6))))).toBe(false);
});
