import sinon from "sinon";
import {
  allOf,
  any,
  anyOf,
  argThat,
  ArrayWritable,
  assertArg,
  inAnyOrder,
  BooleanWritable,
  captor,
  closeTo,
  DoubleWritable,
  eq,
  FloatWritable,
  greaterThan,
  having,
  IntWritable,
  lessThan,
  LongWritable,
  matches,
  not,
  NullWritable,
  Text,
  verify,
} from "mrmock";
import { Bean, failureOf, misuseOf, passes, written } from "../../support/helpers";

class Stamp {
  #time;
  constructor(time = 0) {
    this.#time = time;
  }
  get time() {
    return this.#time;
  }
  getTime() {
    return this.#time;
  }
  write(out) {
    out.writeLong(this.#time);
  }
  readFields(input) {
    this.#time = input.readLong();
  }
}

const text = (value) => new Text(value);
const int = (value) => new IntWritable(value);

test.each<[string, unknown, unknown[], unknown[]]>([
  ["any()", any(), [null, 0, text("a")], []],
  ["any(Text)", any(Text), [text("a"), new (class extends Text {})()], [null, "a", int(1)]],
  ["any(String)", any(String), ["a", text("a")], [null, 1]],
  ["any(Object)", any(Object), [{}, []], [null]],
  ["eq", eq("a"), ["a", text("a")], ["b"]],
  ["argThat", argThat((bean: Bean) => bean.name === "a"), [new Bean("a")], [new Bean("b")]],
  ["closeTo", closeTo(0.3), [0.1 + 0.2, new FloatWritable(0.3)], [0.3001, NaN, "0.3", null]],
  ["closeTo with a tolerance", closeTo(10, { within: 1 }), [int(11), new LongWritable(9)], [11.1]],
  ["closeTo a large number", closeTo(1.7e12), [1.7e12], [1.7e12 + 1]],
  ["closeTo a tiny number", closeTo(3e-12), [3.000001e-12, new FloatWritable(3e-12)], [0, 3.1e-12]],
  [
    "closeTo a small one",
    closeTo(-1e-5),
    [-1.0000001e-5],
    [-1.00001e-5, new FloatWritable(-1.00001e-5)],
  ],
  ["closeTo one", closeTo(1), [1 + 9e-10, new FloatWritable(1 + 5e-7)], [1 + 2e-9]],
  ["closeTo zero", closeTo(0), [0.1 + 0.2 - 0.3, -0, new FloatWritable(1e-10)], [1e-8]],
  ["closeTo infinity", closeTo(Infinity), [Infinity], [1e308]],
  ["greaterThan", greaterThan(0.1), [int(1), 1n], [new FloatWritable(0.1), "5", null, NaN]],
  ["lessThan", lessThan(2n ** 60n + 1n), [new LongWritable(2n ** 60n)], [2n ** 60n + 1n, null]],
  ["matches a regex", matches(/^a/g), ["a", text("ab"), "a"], ["ba", 1]],
  ["matches a substring", matches("."), [text("a.b")], ["ab"]],
  ["not", not(1), [2, null], [1, int(1)]],
  ["anyOf", anyOf("a", greaterThan(1)), [text("a"), 2], ["b", 1]],
  ["allOf", allOf(greaterThan(1), lessThan(3)), [int(2)], [1, 3]],
  ["a nested matcher", { a: [any(Text), 1] }, [{ a: [text("x"), 1] }], [{ a: ["x", 1] }]],
  [
    "inAnyOrder",
    inAnyOrder(["a", any(), "a"]),
    [["b", "a", "a"], ["a", "a", "a"], new ArrayWritable(Text, ["a", "c", "a"].map(text))],
    [["a", "b", "b"], ["a", "a"], ["a", "a", "b", "c"], new Set(["a", "b", "c"]), "aab", null],
  ],
  ["inAnyOrder of nothing", inAnyOrder([]), [[]], [[1], {}]],
  [
    "inAnyOrder of many",
    inAnyOrder([..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJ"]),
    [[..."JIHGFEDCBAzyxwvutsrqponmlkjihgfedcba"]],
    [[..."JIHGFEDCBAzyxwvutsrqponmlkjihgfedcbb"]],
  ],
  ["sinon.match.number", sinon.match.number, [1, int(1)], ["1", text("1")]],
  ["sinon.match(regex)", sinon.match(/^a/), ["a", text("a")], [text("b")]],
  ["sinon.match(fn)", sinon.match((value) => value.get() > 1), [int(2)], [int(1)]],
  ["sinon.match.truthy", sinon.match.truthy, [1, int(1)], [0, int(0)]],
  ["sinon.match.instanceOf", sinon.match.instanceOf(Text), [text("a")], ["a"]],
  ["expect.any(Text)", expect.any(Text), [text("a")], ["a"]],
  ["expect.any(Number)", expect.any(Number), [1, new DoubleWritable(1)], [text("1")]],
  ["expect.not", expect.not.stringContaining("a"), ["b", text("b")], ["a", text("a")]],
  ["expect.objectContaining", [expect.objectContaining({ name: "a" })], [[new Bean("a")]], [[{}]]],
  [
    "sinon.match(fn) of a plain value",
    sinon.match((value) => value === "x"),
    ["x", text("x")],
    [text("y")],
  ],
  [
    "sinon.match(fn) that throws on a Writable",
    sinon.match((value) => value.startsWith("x")),
    [text("xy")],
    [text("y")],
  ],
  [
    "sinon.match.falsy",
    sinon.match.falsy,
    [new BooleanWritable(false), NullWritable.get()],
    [new BooleanWritable(true)],
  ],
  [
    "sinon.match.truthy of a boolean",
    sinon.match.truthy,
    [new BooleanWritable(true)],
    [new BooleanWritable(false)],
  ],
  ["expect.any(BigInt)", expect.any(BigInt), [new LongWritable(1)], [int(1)]],
  [
    "having",
    having({ a: greaterThan(0), b: "x" }),
    [{ a: 1, b: text("x"), c: 0 }],
    [{ a: 0, b: "x" }, { a: 1 }, null, 1],
  ],
  ["having any()", having({ a: any() }), [{ a: null }], [{}]],
  [
    "having a float of a Writable",
    having({ weight: 0.1 }),
    [new Bean("a", 0.1)],
    [new Bean("a", 0.2), { weight: Math.fround(0.1) }],
  ],
  [
    "having not() a float",
    having({ weight: not(0.1) }),
    [new Bean("a", 0.2)],
    [new Bean("a", 0.1)],
  ],
  ["having a large float", having({ weight: 123456789 }), [new Bean("a", 123456789)], []],
  [
    "having a double",
    having({ value: 1234567.55 }),
    [],
    [new (class extends DoubleWritable {})(1234567.5)],
  ],
  ["having anyOf() longs", having({ time: anyOf(5, 6) }), [new Stamp(5)], [new Stamp(7)]],
  ["having a getter", having({ time: 5 }), [new Stamp(5)], [new Stamp(6)]],
  ["having a get method", having({ getTime: lessThan(6) }), [new Stamp(5)], [new Stamp(6)]],
  [
    "having in having",
    [having({ bean: having({ name: "a" }) })],
    [[{ bean: new Bean("a") }]],
    [[{ bean: new Bean("b") }]],
  ],
])("%s", (_, matcher, accepted, rejected) => {
  const verdict = (value) => passes(() => verify(written(["k", value])).write("k", matcher));
  expect(accepted.filter((value) => !verdict(value))).toEqual([]);
  expect(rejected.filter(verdict)).toEqual([]);
});

test.each([
  () => any("Text" as any),
  () => any(undefined as any),
  () => argThat(true as any),
  () => closeTo(1, -1),
  () => greaterThan(NaN),
  () => matches(1 as any),
  () => anyOf(),
  () => having({}),
  () => inAnyOrder("ab" as any),
  () => assertArg(true as any),
  () => eq(undefined),
  () => inAnyOrder([1, undefined]),
])("a matcher rejects bad arguments: %s", (make) => {
  expect(misuseOf(make)).toMatch(/\(\)/);
});

test("a predicate that forgets to return, or is async, is rejected", () => {
  const context = written(["k", 1]);
  const never = (predicate) => () => verify(context).never().write("k", argThat(predicate));
  expect(misuseOf(never(() => {}))).toMatch(/returned undefined/);
  expect(misuseOf(never(async () => false))).toMatch(/returned a promise/);
});

test("assertArg matches if its function returns, and lets its error through", () => {
  const context = written(["a", int(1)], ["b", int(2)]);
  const isOne = assertArg((value: IntWritable) => expect(value.get()).toBe(1));
  verify(context).write("a", isOne);
  verify(context).write(
    "a",
    assertArg(() => undefined),
  );
  expect(() => verify(context).write("b", isOne)).toThrow(/toBe/);
  failureOf(() => verify(context).write("c", isOne));
  const late = assertArg(async () => JSON.parse("{"));
  expect(misuseOf(() => verify(context).write("a", late))).toMatch(/returned a promise/);
});

test("inAnyOrder feeds a captor, and its failure names the item", () => {
  const [context, rest] = [written(["k", [1, 2, 3]]), captor()];
  verify(context).write("k", inAnyOrder([3, rest.capture(), 1]));
  expect(rest.getAllValues()).toEqual([2]);
  const error = failureOf(() => verify(context).write("k", inAnyOrder([3, 1])));
  expect(error.message).toMatch(/inAnyOrder\(\[ 3, 1 \]\)[^]*The value has an extra 2/);
  expect([error.expected, error.actual]).toEqual([
    ["k", [1, 3]],
    ["k", [1, 3, 2]],
  ]);
});

test("a predicate is asked afresh each time, and cannot change the record", () => {
  const context = written(["k", int(1)], ["k", int(1)]);
  let wanted = 1;
  const matcher = argThat((value: IntWritable) => {
    const found = value.get() === wanted;
    value.set(9);
    return found;
  });
  verify(context).times(2).write("k", matcher);
  wanted = 2;
  verify(context).never().write("k", matcher);
  verify(context).times(2).write("k", 1);
});

test.each([any(), expect.any(String), [sinon.match.any]])(
  "a matcher in a Writable is rejected: %p",
  (matcher) => {
    expect(misuseOf(() => verify(written()).never().write("k", new Bean(matcher)))).toMatch(
      /Use having\(\)/,
    );
  },
);

test("a foreign matcher that throws on every form does not let never() pass", () => {
  const broken = sinon.match((value) => value.missing.field);
  expect(() =>
    verify(written([text("a"), 1]))
      .never()
      .write(broken, 1),
  ).toThrow(TypeError);
});

test("a matcher in a real call is rejected", () => {
  expect(misuseOf(() => written([any(), 1]))).toMatch(/Matchers belong in a verification/);
});

describe("a captor", () => {
  test("takes only the calls that match, at any depth", () => {
    const seen = captor();
    const context = written(
      ["a", { n: 1, ok: true }],
      ["a", { n: 2, ok: false }],
      ["a", { n: 3, ok: true }],
    );
    verify(context)
      .times(2)
      .write("a", { n: allOf(seen.capture(), greaterThan(0)), ok: true });
    expect([seen.getAllValues(), seen.getValue()]).toEqual([[1, 3], 3]);
  });

  test("takes a field of a Writable through having()", () => {
    const names = captor();
    verify(written(["a", new Bean("x")])).write("a", having({ name: names.capture() }));
    expect(names.getAllValues()).toEqual(["x"]);
  });

  test("takes the member of a Set that it was paired with", () => {
    const seen = captor();
    verify(written(["a", new Set([1, 2])])).write("a", new Set([seen.capture(), 1]));
    expect(seen.getAllValues()).toEqual([2]);
  });

  test("is empty after a failure, and hands out copies", () => {
    const keys = captor<Text>();
    const context = written([text("a"), 1]);
    failureOf(() => verify(context).times(2).write(keys.capture(), 1));
    expect(misuseOf(() => keys.getValue())).toMatch(/no value yet/);
    verify(context).write(keys.capture(), 1);
    keys.getValue().set("b");
    keys.getAllValues()[0].set("b");
    verify(context).write("a", 1);
  });
});

test("anyOf tries nothing after its first match, but a captor", () => {
  const context = written(["k", 1]);
  const values = captor();
  const throws = argThat(() => JSON.parse("{"));
  verify(context).write("k", anyOf(1, throws, values.capture()));
  expect(values.getAllValues()).toEqual([1]);
});

test("inAnyOrder takes a hole for an item that is undefined", () => {
  const context = written(["k", Object.assign([], { 1: "a" })]);
  verify(context).write("k", inAnyOrder(["a", any()]));
  failureOf(() => verify(context).write("k", inAnyOrder(["a"])));
});
