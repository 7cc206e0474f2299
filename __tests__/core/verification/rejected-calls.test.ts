import {
  any,
  ArrayWritable,
  clearInvocations,
  during,
  emissions,
  greaterThan,
  inOrder,
  mockContext,
  mockReporter,
  Text,
  UsageError,
  verify,
  verifyCounter,
  verifyFrequencies,
  verifyNoInteractions,
  verifyNoMoreInteractions,
  verifyWrites,
} from "mrmock";
import { Bean, failureOf, misuseOf, thrownBy, written } from "../../support/helpers";

describe.each([
  ["undefined", undefined],
  ["a value that cannot be copied", new WeakMap()],
])("after the job has caught the error of writing %s", (_, value) => {
  function caught() {
    const context = written(["ok", 1]);
    thrownBy(() => context.write("a", value));
    verify(context).write("ok", 1);
    return context;
  }

  test.each<[string, (context) => unknown]>([
    ["never()", (c) => verify(c).never().write("a", any())],
    ["times(1) of any write", (c) => verify(c).write(any(), any())],
    ["atMost(1) of any write", (c) => verify(c).atMost(1).write(any(), any())],
    ["only()", (c) => verify(c).only().write("ok", 1)],
    ["never() in order", (c) => inOrder(c).verify(c).never().write("a", any())],
    ["verifyNoMoreInteractions", (c) => verifyNoMoreInteractions(c)],
    [
      "no more in order",
      (c) =>
        ((order) => (order.verify(c).write("ok", 1), order.verifyNoMoreInteractions()))(inOrder(c)),
    ],
    ["verifyWrites", (c) => verifyWrites(c, [["ok", 1]])],
    ["verifyFrequencies", (c) => verifyFrequencies(c, { ok: 1 })],
    ["emissions().pairs()", (c) => emissions(c).pairs()],
    ["emissions().count()", (c) => emissions(c).count("a")],
    ["emissions().countByKey()", (c) => emissions(c).countByKey()],
  ])("%s does not pass", (_, claim) => {
    expect(misuseOf(() => claim(caught()))).toMatch(/write\(\) was rejected[^]*The error was/);
  });

  test("claims about the other calls do, and clearInvocations forgets it", () => {
    const context = caught();
    verify(context).never().write("b", any());
    verify(context).never().write("a", 1);
    verify(context).never().write("a", new Bean());
    verify(context).atMost(2).write(any(), any());
    verify(context).never().progress();
    expect(emissions(context).count("ok")).toBe(1);
    verifyNoInteractions(during(context, () => {}));
    clearInvocations(context);
    verifyWrites(context, []);
  });

  test("the mock of during() knows of it too", () => {
    const context = written();
    const window = during(context, () => thrownBy(() => context.write("a", value)));
    expect(misuseOf(() => verifyNoInteractions(window))).toMatch(/rejected/);
  });
});

test("a plain value may stand for a Writable that was rejected", () => {
  const context = written();
  thrownBy(() => context.write("a", new ArrayWritable<any>(Text, ["x"])));
  expect(misuseOf(() => verify(context).never().write("a", ["x"]))).toMatch(/rejected/);
});

test("a matcher is asked about an argument that is undefined", () => {
  const context = written(["a", 1]);
  thrownBy(() => context.write("a", undefined));
  verify(context).write("a", greaterThan(0));
  expect(misuseOf(() => verify(context).write("a", any()))).toMatch(/rejected/);
});

test("a rejected increment leaves its counter's total in doubt, and no other", () => {
  const [context, reporter] = [written(), mockReporter()];
  thrownBy(() => context.getCounter("g", "n").increment(NaN));
  thrownBy(() => reporter.incrCounter("g", "n", NaN));
  for (const mock of [context, reporter]) {
    expect(misuseOf(() => verifyCounter(mock, "g", "n", 0))).toMatch(/rejected[^]*NaN/);
    verifyCounter(mock, "g", "other", 0);
  }
});

test("an injected failure is no rejection", () => {
  const context = written();
  context.write.throws();
  thrownBy(() => context.write("a", 1));
  verify(context).only().write("a", 1);
  expect(emissions(context).pairs()).toEqual([]);
});

test("a counter is not taken for 0 after its getCounter() was rejected", () => {
  const context = mockContext({ maxCalls: 0 });
  expect(() => context.getCounter("g", "n").increment(1)).toThrow("maxCalls");
  expect(() => verifyCounter(context, "g", "n", 0)).toThrow("rejected");
  verifyCounter(context, "g", "other", 0);
});

test("clearInvocations also forgets the note on a rejected call", () => {
  const context = written();
  misuseOf(() => context.write("k", undefined));
  clearInvocations(context);
  expect(failureOf(() => verify(context).write("k", 1)).message).not.toMatch(/rejected/);
});

test("in order, a rejected call counts only after the last one taken", () => {
  const context = written();
  const never = () => order.verify(context).never().write("k", any());
  misuseOf(() => context.write("k", undefined));
  context.write("start", 0);
  const order = inOrder(context);
  order.verify(context).write("start", 0);
  never();
  misuseOf(() => context.write("k", undefined));
  expect(misuseOf(never)).toMatch(/was rejected/);
});

describe("after a call was rejected", () => {
  class Holder {
    cache = new WeakMap();
  }
  function rejected(key, value) {
    const context = written();
    thrownBy(() => context.write(key, value));
    return context;
  }

  test.each([
    ["a literal", { size: 1 }],
    ["a matcher", greaterThan(0)],
  ])("%s may stand for an instance that could not be copied", (_, wanted) => {
    const context = rejected("a", new Holder());
    expect(misuseOf(() => verify(context).never().write("a", wanted))).toMatch("rejected");
  });

  test("an argument that could be copied is compared as usual", () => {
    const context = rejected({ id: 1 }, undefined);
    verify(context).never().write({ id: 2 }, any());
    expect(misuseOf(() => verify(context).never().write({ id: 1 }, any()))).toMatch("rejected");
  });

  test("an order minds it only until it has taken a later call", () => {
    const context = rejected("a", undefined);
    context.write("b", 1);
    const order = inOrder(context);
    expect(misuseOf(() => order.verify(context).never().write("a", any()))).toMatch("rejected");
    order.verify(context).write("b", 1);
    order.verify(context).never().write("a", any());
    order.verifyNoMoreInteractions();
  });
});

test("a check that caught calls may have changed is rejected, whatever threw in them", () => {
  const context = mockContext();
  expect(thrownBy(() => context.setStatus(1 as any))).not.toBeInstanceOf(UsageError);
  expect(misuseOf(() => verify(context).never().setStatus(any()))).toMatch(
    /was rejected and so not recorded/,
  );
});

test("after thousands of rejected calls, any call may be among them", () => {
  const context = mockContext();
  const { stackTraceLimit } = Error;
  const reject = () => thrownBy(() => context.setStatus(1 as any));
  for (let i = 0; i < 10; i++) reject();
  verify(context).never().setStatus("done");
  // The stacks would take most of the time.
  Error.stackTraceLimit = 0;
  try {
    for (let i = 0; i < 5000; i++) reject();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  expect(misuseOf(() => verify(context).never().setStatus("done"))).toMatch(/was rejected/);
});
