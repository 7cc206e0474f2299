import fc from "fast-check";
import * as Immutable from "immutable";
import {
  any,
  anyOf,
  argThat,
  ArrayWritable,
  DoubleWritable,
  emissions,
  eq,
  FloatWritable,
  greaterThan,
  having,
  inAnyOrder,
  inOrder,
  IntWritable,
  LongWritable,
  matches,
  NullWritable,
  spy,
  Text,
  UsageError,
  VerificationError,
  verify,
} from "mrmock";
import { Bean, failureOf, misuseOf, written } from "../../support/helpers";

class Point {
  constructor(public x) {}
}
class Click {
  constructor(public x) {}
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
])("%s does not let never() or atMost() pass", (_, expected, actual) => {
  const context = written(["other", 0], ["k", actual]);
  for (const check of [
    () => verify(context).never().write("k", expected),
    () => verify(context).atMost(1).write(any(), expected),
    () => inOrder(context).verify(context).times(0).write("k", expected),
  ]) {
    expect(misuseOf(check)).toMatch(/looks like[^]*The call: #2[^]*any\(Class\) or argThat/);
  }
  failureOf(() => verify(context).write("k", expected));
  verify(context).never().write("other key", expected);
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
])("%s do not look alike", (_, expected, actual) => {
  const context = written(["k", actual]);
  verify(context).never().write("k", expected);
  failureOf(() => verify(context).write("k", expected));
});

test.each<[unknown, unknown, RegExp]>([
  [/error/, "an error", /write matches\(\/error\/\)/],
  [/^e/g, new Text("error"), /write matches/],
  [{ level: /error/ }, { level: "error" }, /write matches/],
  [Text, new Text("a"), /write any\(Text\)/],
  [[Point], [new Point(1)], /write any\(Point\)/],
])(
  "a bare %p does not let never() pass, and the error names its matcher",
  (bare, actual, remedy) => {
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
  },
);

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
      const count = emissions(context).count(claim);
      expect(outcome(() => verify(context).atLeastOnce().write(claim, 0))).toBe(
        count > 0 ? "passes" : "fails",
      );
      expect(outcome(() => verify(context).never().write(claim, 0)) === "fails").toBe(count > 0);
      if (count > 0) verify(context).times(count).write(claim, 0);
      const ofClaim = [...emissions(context).countByKey()].filter(
        ([shown]) => emissions(written([shown, 0])).count(claim) > 0,
      );
      // A plain key in the Map no longer shows its wrapper, so only a claim without one can be held against it.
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
