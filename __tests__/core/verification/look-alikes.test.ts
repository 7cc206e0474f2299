import Decimal from "decimal.js";
import fc from "fast-check";
import * as Immutable from "immutable";
import {
  any,
  anyOf,
  argThat,
  captor,
  ArrayWritable,
  closeTo,
  DoubleWritable,
  emissions,
  eq,
  FloatWritable,
  greaterThan,
  having,
  inAnyOrder,
  inOrder,
  IntWritable,
  lessThan,
  LongWritable,
  matches,
  not,
  NullWritable,
  spy,
  Text,
  UsageError,
  VerificationError,
  verify,
  verifyFrequencies,
} from "mrmock";
import { Bean, countIn, failureOf, misuseOf, written } from "../../support/helpers";

class Point {
  constructor(public x) {}
}
class Click {
  constructor(public x) {}
}
class Admin {
  id = 1;
  get role() {
    return "a";
  }
}
class Clicks extends IntWritable {}
class Views extends IntWritable {}

function loadedAgain(name) {
  let module;
  jest.isolateModules(
    () => void (module = require("../../../examples/friend-count/friend-count-bean")),
  );
  return new module.FriendCountBean(name);
}

test.each<[string, unknown, unknown]>([
  ["a literal for an instance", { x: 1 }, new Point(1)],
  ["an instance for a literal", new Point(1), { x: 1 }],
  ["a literal for a Writable", { name: "a", weight: 0.1 }, new Bean("a", 0.1)],
  ["a Writable for a literal", new Bean("a", 0.1), { name: "a", weight: 0.1 }],
  [
    "a literal with a matcher for a Writable",
    { name: "a", weight: greaterThan(0) },
    new Bean("a", 1),
  ],
  ["another wrapper", new LongWritable(1), new IntWritable(1)],
  ["a wrapper for a plain value", new Text("a"), "a"],
  ["a float for a double", new FloatWritable(0.1), new DoubleWritable(0.1)],
  ["a number for a bigint", 1, 1n],
  ["NullWritable for null", NullWritable.get(), null],
  ["a built-in Writable for its subclass", new IntWritable(1), new Clicks(1)],
  ["an ArrayWritable for an array", new ArrayWritable(Text, [new Text("a")]), ["a"]],
  ["a Uint8Array for a Buffer", Uint8Array.of(1), Buffer.of(1)],
  ["0 for -0", 0, Math.round(-0.2)],
  ["0 for -0 in a Writable", new Bean("a", 0), new Bean("a", -0)],
  ["no field for an undefined one", { a: 1 }, { a: 1, b: undefined }],
  ["a class that was loaded twice", loadedAgain("a"), loadedAgain("a")],
  [
    "another class of the same name",
    new Point(1),
    new (class Point {
      x = 1;
    })(),
  ],
  [
    "a part deep inside",
    { a: [new Set([new LongWritable(1)])] },
    { a: [new Set([new IntWritable(1)])] },
  ],
  ["a number's matcher for a text", lessThan(0), "-5.00"],
  ["a number's matcher for a Text", greaterThan(0), new Text(" 5e2 ")],
  ["a number's matcher for a decimal", closeTo(-5), new Decimal(-5)],
  ["undefined for a missing field", having({ id: undefined }), { name: "a" }],
  ["the same, further in", having({ a: { id: undefined } }), { a: { name: "a" } }],
  ["some fields for all", having({ user: { role: "a" } }), { user: { id: 1, role: "a" } }],
  ["the same in a list", having({ all: [{ role: "a" }] }), { all: [{ id: 1, role: "a" }] }],
  [
    "the same in a Map",
    having({ all: new Map([[1, { role: "a" }]]) }),
    { all: new Map([[1, { id: 1, role: "a" }]]) },
  ],
  [
    "the same in a matcher",
    having({ all: inAnyOrder([{ role: "a" }]) }),
    { all: [{ id: 1, role: "a" }] },
  ],
  ["the same for a getter", having({ user: { role: "a" } }), { user: new Admin() }],
  ["the same for a Writable", having({ user: { name: "a" } }), { user: new Bean("a", 1) }],
])("%s does not let a negative claim pass", (_, expected, actual) => {
  const context = written(["other", 0], ["k", actual]);
  for (const check of [
    () => verify(context).never().write("k", expected),
    () => verify(context).atMost(1).write(any(), expected),
    () => inOrder(context).verify(context).times(0).write("k", expected),
    () => emissions(context).count("k", expected),
  ]) {
    expect(misuseOf(check)).toMatch(/looks like[^]*The call: #2[^]*any\(Class\) or argThat/);
  }
  failureOf(() => verify(context).write("k", expected));
  verify(context).never().write("other key", expected);
  expect(emissions(context).count("other key", expected)).toBe(0);
  expect(misuseOf(() => verify(context).write("k", not(expected)))).toMatch(
    /^not\(.*looks like[^]*any\(Class\) or argThat[^]*call #2/,
  );
});

test.each<[string, unknown, unknown]>([
  ["a number and its text", 1, "1"],
  ["two classes of two names", new Click(1), new Point(1)],
  ["two subclasses of one wrapper", new Clicks(1), new Views(1)],
  ["another value in another wrapper", new LongWritable(2), new IntWritable(1)],
  ["a literal with another value", { name: "a", weight: 2 }, new Bean("a", 1)],
  ["a literal with fewer fields", { a: 1 }, { a: 1, b: null }],
  ["-0 for 0", -0, 0],
  ["an undefined field for none", { a: 1, b: undefined }, { a: 1 }],
  ["any(Class)", any(LongWritable), new IntWritable(1)],
  ["argThat", argThat((value) => Object.is(value, 0)), -0],
  ["an Immutable List in another order", Immutable.List([1, 2]), Immutable.List([2, 1])],
  ["an empty literal and a URL", {}, new URL("http://a/")],
  ["an empty text and a number", closeTo(0), ""],
  ["a blank and a number", lessThan(1), " "],
  ["a word and a number", lessThan(0), "n/a"],
  ["a number that does not match, and its text", lessThan(0), "5.00"],
  ["a list of one number and that number", lessThan(0), [-5]],
  ["null and a text", null, "null"],
  ["any() and a missing field", having({ error: any() }), { id: 1 }],
  ["undefined and a field with a value", having({ id: undefined }), { id: null }],
  ["undefined and a value that has no fields", having({ id: undefined }), 7],
  ["an empty literal and one with fields", having({ tags: {} }), { tags: { a: 1 } }],
  ["some fields and other values", having({ user: { role: "a" } }), { user: { id: 1, role: "b" } }],
  ["some items and all", having({ all: [1] }), { all: [1, 2] }],
  ["instances with other fields", having({ at: new Point(1) }), { at: { x: 1, y: 2 } }],
])("%s do not look alike", (_, expected, actual) => {
  const context = written(["k", actual]);
  verify(context).never().write("k", expected);
  verify(context).write("k", not(expected));
  expect(emissions(context).count("k", expected)).toBe(0);
  failureOf(() => verify(context).write("k", expected));
});

test.each<[unknown, unknown, RegExp]>([
  [anyOf(1, /error/), "an error", /write matches\(\/error\/\)/],
  [lessThan(0), "-5.00", /argThat\(\(value\) => Number\(value\)/],
  [{ sum: eq(lessThan(0)) }, { sum: new Decimal(-5) }, /matches numbers only/],
  [greaterThan(7), "8", /=> Number\(value\) > 7\)/],
  [lessThan(3), "2", /=> Number\(value\) < 3\)/],
  [closeTo(7, { within: 1 }), "8", /=> Math.abs\(Number\(value\) - 7\) <= 1\)/],
  [
    having({ u: { p: [{ a: 1 }] } }),
    { u: { p: [{ a: 1, b: 2 }] } },
    /write having\(\{ u: having\(\{ p: \[having\(\{ a: 1 \}\)\] \}\) \}\)/,
  ],
  [having({ id: undefined }), {}, /write not\(having\(\{ id: any\(\) \}\)\)/],
  [
    having({ user: { role: "admin" } }),
    { user: { id: 1, role: "admin" } },
    /write having\(\{ user: having\(\{ role: "admin" \}\) \}\)/,
  ],
  [{ a: 1 }, { a: 1, b: undefined }, /as the job passes/],
  [/error/, "an error", /write matches\(\/error\/\)/],
  [/^e/g, new Text("error"), /write matches/],
  [{ level: /error/ }, { level: "error" }, /write matches/],
  [Text, new Text("a"), /write any\(Text\)/],
  [[Point], [new Point(1)], /write any\(Point\)/],
])("the error for %p names what to write instead", (bare, actual, remedy) => {
  expect(misuseOf(() => verify(written([actual, 1])).write(not(bare), 1))).toMatch(remedy);
  expect(misuseOf(() => emissions(written([actual, 1])).values(bare))).toMatch(remedy);
  expect(
    misuseOf(() =>
      verify(written(["k", actual]))
        .never()
        .write("k", bare),
    ),
  ).toMatch(remedy);
  expect(
    misuseOf(() =>
      verify(written([actual, 1]))
        .never()
        .write(bare, any()),
    ),
  ).toMatch(remedy);
  verify(written(["k", 5], ["k", "fine"]))
    .never()
    .write("k", bare);
});

test("a RegExp and a class can still be values", () => {
  const context = written(["k", /a/], ["k", Text]);
  verify(context).write("k", /a/);
  verify(context).write("k", Text);
  verify(context).never().write("k", IntWritable);
});

test("a call with fewer arguments than a row of any() looks alike", () => {
  const logger = spy({ error(..._args: unknown[]) {} });
  verify(logger).never().error(any(), any());
  logger.error("failed");
  expect(misuseOf(() => verify(logger).never().error(any(), any()))).toMatch(
    /has 1 argument, and the verification has 2/,
  );
  verify(logger).never().error(any(), any(Error));
  verify(logger).never().error(any(), captor().capture());
  verify(logger).never().error(matches("other"), any());
});

test("in order, only the calls that follow count", () => {
  const context = written(["k", new IntWritable(1)], ["end", 0]);
  const order = inOrder(context);
  order.verify(context).write("end", 0);
  order.verify(context).never().write("k", new LongWritable(1));
  expect(() => order.verifyNoMoreInteractions()).not.toThrow();
});

test("no claim and its never() both pass, and verify, count and countByKey agree", () => {
  const n = fc.constantFrom(0, 1, 2);
  const makers = [
    Number,
    String,
    BigInt,
    (it) => -it,
    (it) => new IntWritable(it),
    (it) => new DoubleWritable(it),
    (it) => new Bean("a", it),
    (it) => new Point(it),
    (x) => ({ x }),
    (x) => ({ x, y: undefined }),
    (it) => new URL(`http://a/${it}`),
    (it) => Immutable.List([it]),
  ];
  const leaf = fc.tuple(fc.constantFrom(...makers), n).map(([make, it]) => make(it));
  const key = fc.oneof(
    { arbitrary: leaf, weight: 3 },
    leaf.map((it) => [it]),
  );
  const outcome = (check) => {
    try {
      check();
      return "passes";
    } catch (error) {
      if (error instanceof VerificationError) return "fails";
      if (error instanceof UsageError) return "cannot tell";
      throw error;
    }
  };
  fc.assert(
    fc.property(fc.array(key, { size: "medium" }), key, (keys, claim) => {
      const context = written(...keys.map((each) => [each, 0]));
      const count = countIn(context, claim);
      expect(outcome(() => verify(context).atLeastOnce().write(claim, 0))).toBe(
        count > 0 ? "passes" : "fails",
      );
      expect(outcome(() => verify(context).never().write(claim, 0)) === "fails").toBe(count > 0);
      if (count > 0) verify(context).times(count).write(claim, 0);
      const ofClaim = [...emissions(context).countByKey()].filter(
        ([shown]) => countIn(written([shown, 0]), claim) > 0,
      );
      // A plain key in the Map no longer shows its wrapper, so only a claim without one can be held
      // against it.
      if (
        !(claim instanceof IntWritable || claim instanceof DoubleWritable) &&
        !["number", "bigint"].includes(typeof claim)
      ) {
        expect(ofClaim.reduce((sum, [, each]) => sum + each, 0)).toBe(count);
      }
      for (const [shown, each] of emissions(context).countByKey()) {
        if (!(shown instanceof Number))
          expect(emissions(context).count(shown)).toBeGreaterThanOrEqual(each);
      }
    }),
  );
});

test.each<[string, unknown, any]>([
  ["having", { m: "error", n: 1 }, having({ m: /err/ })],
  ["having", { n: new LongWritable(1) }, having({ n: new IntWritable(1) })],
  ["inAnyOrder", ["error"], inAnyOrder([/err/])],
  ["anyOf", "error", anyOf(/err/, /warn/)],
  ["eq", new LongWritable(1), eq(new IntWritable(1))],
])("a look-alike is seen inside %s: %p", (_, value, matcher) => {
  const context = written(["k", value]);
  for (const key of ["k", any()])
    expect(misuseOf(() => verify(context).never().write(key, matcher))).toMatch(/looks like/);
  verify(context).never().write("other", matcher);
  verify(written(["k", { m: "fine", n: 2 }]))
    .never()
    .write("k", matcher);
});

test("a count is trusted once it has found a match", () => {
  const context = written([new Text("the"), 1], ["the", 1]);
  expect(emissions(context).count(new Text("the"))).toBe(1);
  expect(misuseOf(() => emissions(written(["the", 1])).count(new Text("the")))).toMatch(
    /^count\(\) found no write\(Text\("the"\), any\(\)\), but a call looks like/,
  );
});

test("a frequency of 0 is not trusted if a matcher has covered a look-alike", () => {
  const context = written(["error", 1]);
  const withZero = (key) => () =>
    verifyFrequencies(context, [
      [key, 0],
      [any(), 1],
    ]);
  expect(misuseOf(withZero(/error/))).toMatch(/write matches/);
  withZero(/warning/)();
});

test("not() does not mind a look-alike in a call that differs elsewhere", () => {
  const context = written(["error", 1], ["fine", 9], [["error", 1], 0], [["fine", 9], 0]);
  verify(context).write(not(/error/), greaterThan(5));
  verify(context).write([not(/error/), greaterThan(5)], 0);
});

test("a nested not() or having() judges its own literals", () => {
  const context = written(["k", { user: { id: 1, role: "a" }, n: 1n }]);
  const claim = (user) => () =>
    verify(context)
      .never()
      .write("k", having({ n: 1, user }));
  expect(misuseOf(claim(not({ role: "a" })))).toMatch(/looks like/);
  claim(having({ role: "b" }))();
});

test("a literal with a cycle inside having() is compared to its end", () => {
  const ring = (more = {}) => ((it: any) => Object.assign(it, { next: it }))({ n: 1, ...more });
  const claim = having({ ring: ring() });
  verify(written(["k", { ring: ring({ n: 2 }) }]))
    .never()
    .write("k", claim);
});
