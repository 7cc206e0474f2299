import { any, anyOf, emissions, greaterThan, inOrder, never, spy, verify } from "mrmock";
import { misuseOf, passes, written } from "../../support/helpers";

function sender(...calls) {
  const own = { send(..._args) {}, log(..._args) {} };
  const mock: any = spy(own, { output: "send" });
  for (const [method, ...args] of calls) mock[method](...args);
  return mock;
}
const check = (mock, mode?): any => verify(mock, mode);

describe("never() on a method of the user's own", () => {
  test.each<[string, unknown[], unknown[]]>([
    ["a pair in one object for two arguments", ["send", { key: "a", value: 1 }], ["a", 1]],
    ["two arguments for a pair in one object", ["send", "a", 1], [{ key: "a", value: 1 }]],
    ["a pair in one object for two matchers", ["send", { key: "a", value: 1 }], [any(), any()]],
    ["a call with fewer arguments for any()", ["log", "a"], ["a", any()]],
    ["a call with more arguments", ["log", "a", 1], ["a"]],
    ["a call with more arguments than matchers", ["log", "a", 1], [any()]],
  ])("does not overlook %s", (_, call, wanted) => {
    const mock = sender(call);
    expect(() => check(mock, never())[call[0] as string](...wanted)).toThrow(
      expect.objectContaining({ name: "UsageError" }),
    );
  });

  test.each<[string, unknown[], unknown[]]>([
    ["a method that is no output has no pairs", ["log", "a", 1], [{ key: "a", value: 1 }]],
    ["an argument is missing before the last", ["log", "a"], ["a", any(), 1]],
    ["a missing argument is not undefined", ["log", "a"], ["a", undefined]],
    ["a missing argument fits no matcher", ["log", "a"], ["a", anyOf(null, greaterThan(0))]],
    ["the pair has another value", ["send", { key: "a", value: 2 }], ["a", 1]],
  ])("passes where %s", (_, call, wanted) => {
    const mock = sender(call);
    expect(passes(() => check(mock, never())[call[0] as string](...wanted))).toBe(true);
  });
});

test("atMost() does not overlook a look-alike beside a match", () => {
  const context = written(["a", 1], ["a", 1n]);
  expect(misuseOf(() => verify(context).atMost(1).write("a", 1))).toMatch(/looks like[^]*1n/);
});

test("atMost() does not overlook a pair beside a match that names its key alone", () => {
  const mock = sender(["send", { key: "a" }], ["send", "a", 1]);
  expect(misuseOf(() => check(mock).atMost(1).send({ key: "a" }))).toMatch('send("a", 1)');
});

test("a matcher alone does not overlook a look-alike", () => {
  const context = written(["a", "5"]);
  expect(misuseOf(() => verify(context).never().write(any(), greaterThan(0)))).toMatch('"5"');
  expect(misuseOf(() => emissions(context).count(any(), greaterThan(0)))).toMatch('"5"');
});

test("never() in order minds only the look-alikes after the last call taken", () => {
  const context = written(["a", 1n], ["b", 1]);
  const order = inOrder(context);
  order.verify(context).write("b", 1);
  order.verify(context).never().write("a", 1);
  context.write("a", 1n);
  expect(misuseOf(() => order.verify(context).never().write("a", 1))).toMatch("1n");
});

describe("an expected argument that is undefined", () => {
  test.each<[string, () => unknown]>([
    ["the key of a spy's output", () => check(sender()).never().send(undefined, 1)],
    ["the value of a spy's output", () => check(sender()).never().send("a", undefined)],
    ["an argument of Hadoop's own method", () => check(written()).never().setStatus(undefined)],
  ])("is refused as %s", (_, claim) => {
    expect(misuseOf(claim)).toMatch("An expected value is undefined");
  });

  test.each<[string, unknown[]]>([
    ["after the pair", ["send", "a", 1, undefined]],
    ["of a method that is no output", ["log", undefined, undefined]],
  ])("is matched %s", (_, [method, ...args]) => {
    const mock = sender([method, ...args]);
    expect(passes(() => check(mock)[method as string](...args))).toBe(true);
  });
});

test("a pair in one object may hold a callback beside its key and value", () => {
  const message = { key: "a", value: 1, done() {} };
  const mock = sender(["send", message]);
  expect(passes(() => check(mock).send(message))).toBe(true);
});
