import * as m from "mrmock";
import { mockMapContext } from "mrmock/netsuite";
import sinon from "sinon";
import { failureOf, misuseOf, written } from "../../support/helpers";

afterEach(() => sinon.restore());

const Lines = m.counterGroup("Lines", ["BAD", "GOOD"]);

test.each<[string, () => unknown, RegExp]>([
  [
    "during() without a function",
    () => m.during(m.mockContext(), 1 as any),
    /during\(\) takes a function, not 1/,
  ],
  [
    "namedOutput() of a collector",
    () => m.namedOutput(m.mockOutputCollector() as any, "a"),
    /found by a context and a string/,
  ],
  [
    "pathOutput() without a path",
    () => m.pathOutput(m.mockContext(), 1 as any),
    /found by a context and a string/,
  ],
  [
    "count() of an undefined key",
    () => m.emissions(written(["a", 1])).count(undefined),
    /is undefined/,
  ],
  [
    "count() of two undefined sides",
    () => m.emissions(written(["a", 1])).count(undefined, undefined),
    /is undefined/,
  ],
])("%s is rejected", (_, action, message) => {
  expect(misuseOf(action)).toMatch(message);
});

test("count() may skip the key to give a value", () => {
  expect(m.emissions(written(["a", 1], ["b", 1], ["b", 2])).count(undefined, 1)).toBe(2);
});

describe("a runner sees the arguments as the job spelled them", () => {
  test.each<[string, any[]]>([
    ["no amount", []],
    ["a bigint", [2n]],
    ["a number", [2]],
  ])("for an increment by %s", (_, args) => {
    const counter: any = m.mockContext().getCounter("g", "n");
    counter.increment(...args);
    expect(counter.increment.mock.calls).toEqual([args]);
  });

  test.each<[any[]]>([[["a"]], [["a", 1]], [["a", "b"]], [[{ key: "a", value: 1 }]]])(
    "for NetSuite's write of %j",
    (args) => {
      const context: any = mockMapContext({ key: "0", value: "" });
      context.write(...args);
      expect(context.write.mock.calls).toEqual([args]);
    },
  );
});

describe("withArgs() on a method with several spellings", () => {
  const throwsFor = (expected, args) => {
    const { write }: any = mockMapContext({ key: "0", value: "" });
    write.withArgs(...expected).throws(new Error("stubbed"));
    try {
      write(...args);
      return false;
    } catch (error) {
      if ((error as Error).message !== "stubbed") throw error;
      return true;
    }
  };
  const pair = { key: "a", value: "b" };

  test.each<[string, any[], any[], boolean]>([
    ["a key fits that key in an object", ["a"], [pair], true],
    ["an object fits its key and value", [pair], ["a", "b"], true],
    ["an object does not fit another value", [pair], ["a", "c"], false],
    ["a lone matcher stands for the key", [m.matches("a")], [pair], true],
    ["a lone matcher does not stand for the value", [m.matches("b")], [pair], false],
    ["sinon's lone matcher may stand for the object", [sinon.match({ key: "a" })], [pair], true],
    ["sinon's lone matcher is not tried on the key", [sinon.match.string], [pair], false],
    ["sinon's matcher and a value fit an object", [sinon.match.string, "b"], [pair], true],
    ["a matcher and a value fit an object", [m.any(), "b"], [pair], true],
  ])("%s", (_, expected, args, isStubbed) => {
    expect(throwsFor(expected, args)).toBe(isStubbed);
  });

  test("a bigint after a matcher stands for the same number", () => {
    const reporter: any = m.mockReporter();
    reporter.incrCounter.withArgs(m.any(), "BAD", 2n).throws(new Error("stubbed"));
    expect(() => reporter.incrCounter(Lines.BAD, 2)).toThrow("stubbed");
    expect(() => reporter.incrCounter(Lines.BAD, 3)).not.toThrow();
  });

  test("a stub for other arguments is a stub of its own, also after a call", () => {
    const { write }: any = mockMapContext({ key: "0", value: "" });
    const first = write.withArgs("a");
    write("a", "b");
    const second = write.withArgs("c");
    expect([first.callCount, second.callCount]).toEqual([1, 0]);
  });
});

describe("a stub", () => {
  test("tells the order of the calls after its first use, though earlier ones were replayed", () => {
    const context = written(["a", 1]);
    expect(context.write.callCount).toBe(1);
    context.write("b", 1);
    context.write("c", 1);
    expect(context.write.getCall(1).calledBefore(context.write.getCall(2))).toBe(true);
    expect(misuseOf(() => context.write.getCall(0).calledBefore(context.write.getCall(1)))).toMatch(
      /cannot tell the order/,
    );
  });

  test("has no member under an unknown symbol, and its prototype has none of sinon's or Jest's", () => {
    const { write } = m.mockContext();
    const prototype = Object.getPrototypeOf(write);
    expect(write[Symbol("mockOther")]).toBeUndefined();
    expect([prototype.mock, prototype.mockClear, prototype.callCount]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test("the prototype of a counter can be read, as a printer of objects may do", () => {
  expect(Object.getPrototypeOf(m.mockContext().getCounter("g", "n")).increment).toBeUndefined();
});

test("a failure names the line of a write, however many calls its counters have had", () => {
  const context = m.mockContext();
  const counter = context.getCounter("g", "n");
  for (let i = 0; i < 1000; i++) counter.increment(1);
  context.write("a", 1);
  expect(failureOf(() => m.verify(context).never().write("a", 1)).message).toMatch(
    /write\("a", 1\), at .*arguments\.test\.ts:\d+/,
  );
});
