import {
  after,
  any,
  argThat,
  captor,
  description,
  during,
  inOrder,
  mockContext,
  mockEmit,
  timeout,
  times,
  verify,
} from "mrmock";
import sinon from "sinon";
import { failureOf, misuseOf, written } from "../../support/helpers";

// A test that passes must end long before this, and one that fails gets no call at all. So no
// verdict here depends on the speed of the machine.
const LONG = 100_000;
const realImmediate = setImmediate;
const later = (action) => void realImmediate(action);
const failureIn = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It passed.")),
    (error) => error,
  );

describe.each<[string, () => () => void]>([
  ["real timers", () => () => {}],
  ["Jest's fake timers", () => (jest.useFakeTimers(), () => jest.useRealTimers())],
  [
    "sinon's fake timers",
    () =>
      (
        (clock) => () =>
          clock.restore()
      )(sinon.useFakeTimers()),
  ],
])("under %s", (_, install) => {
  let restore;
  beforeEach(() => void (restore = install()));
  afterEach(() => restore());

  test("timeout passes as soon as the check would, in both spellings, and captures once", async () => {
    const [emit, values] = [mockEmit(), captor()];
    later(() => (emit("a", 1), later(() => emit("a", 2))));
    await verify(emit).timeout(LONG).times(2).emit("a", values.capture());
    expect(values.getAllValues()).toEqual([1, 2]);
    later(() => emit("b", 1));
    await verify(emit, timeout(LONG)).emit("b", 1);
    await verify(emit, timeout(0).atLeast(2)).emit("a", any());
  });

  test("timeout fails with the usual message and the time waited", async () => {
    const context = written(["a", 1]);
    const usual = failureOf(() => verify(context).times(2).write("a", 1));
    const error = await failureIn(verify(context).timeout(5).times(2).write("a", 1));
    expect([error.kind, error.message]).toEqual([usual.kind, `${usual.message}\n\nWaited 5 ms.`]);
    expect(error.stack.match(/^ +at .*/m)[0]).toContain("waiting.test.ts");
  });

  test("after waits the whole time, and then checks", async () => {
    const emit = mockEmit();
    await verify(emit, after(5).never()).emit("a", 1);
    const checking = verify(emit).after(20).never().emit("a", 1);
    await Promise.resolve();
    await Promise.resolve();
    emit("a", 1);
    expect((await failureIn(checking)).kind).toBe("NeverWantedButInvoked");
  });
});

test("timeout does not pass in the middle of a run of writes", async () => {
  const emit = mockEmit();
  const checking = verify(emit).timeout(5).times(2).emit("a", 1);
  await Promise.resolve();
  for (let i = 0; i < 3; i++) emit("a", 1);
  expect((await failureIn(checking)).kind).toBe("TooManyActualInvocations");
});

test("a verification can wait while the subject's async method runs, and no other can", async () => {
  let finish;
  const mapper = {
    async map(key, value, context) {
      await new Promise(later);
      context.write(key, value);
      await new Promise((resolve) => (finish = resolve));
    },
  };
  const context = mockContext(mapper);
  const running = mapper.map("a", 1, context);
  await verify(context).timeout(LONG).write("a", 1);
  await inOrder(context).verify(context, timeout(LONG)).write("a", 1);
  await verify(context, after(1).only()).write("a", 1);
  expect(misuseOf(() => verify(context).write("a", 1))).toMatch(/await/);
  finish();
  await running;
});

test("in order, timeout waits for a call after the last one taken", async () => {
  const context = written(["b", 1], ["a", 1]);
  const order = inOrder(context);
  order.verify(context).write("a", 1);
  expect((await failureIn(order.verify(context).timeout(1).write("b", 1))).message).toMatch(
    /Wrong order/,
  );
  later(() => context.write("b", 1));
  await order.verify(context).timeout(LONG).write("b", 1);
});

test("a predicate's error ends the wait", async () => {
  const emit = mockEmit();
  later(() => emit("a", 1));
  const broken = argThat(() => JSON.parse("{"));
  await expect(verify(emit).timeout(LONG).emit("a", broken)).rejects.toThrow(SyntaxError);
});

test.each<[RegExp, (mock) => unknown]>([
  [/milliseconds from 0.* not -1/, () => timeout(-1)],
  [/after\(\) takes milliseconds/, (mock) => verify(mock).after(NaN)],
  [/milliseconds .* not Infinity/, () => after(Infinity)],
  [/write after\(9\)/, (mock) => (verify(mock).timeout(9) as any).never()],
  [/write after\(9\)/, (mock) => verify(mock).atMost(1).timeout(9)],
  [/write after\(9\)/, () => (timeout(9) as any).atMostOnce()],
  [/write after\(9\)/, () => timeout(9).times(0)],
  [/two modes/, (mock) => (verify(mock, timeout(9)) as any).after(9)],
  [/after\(\) does not work in order/, (mock) => inOrder(mock).verify(mock, after(9))],
  [
    /Wait on the original/,
    (mock) =>
      verify<any>(during(mock, () => {}))
        .after(9)
        .never()
        .write("a", 1),
  ],
  [/description\(\) takes a string/, () => description(17 as any)],
])("bad input is rejected: %s", (message, misuse) => {
  expect(misuseOf(() => misuse(written()))).toMatch(message);
});

test.each<(mock) => any>([
  (mock) => verify(mock).description("row 17").times(2),
  (mock) => verify(mock).times(2).description("row 17"),
  (mock) => verify(mock, times(2).description("row 17")),
  (mock) => (verify(mock, description("row 17")) as any).times(2),
  (mock) => verify(mock, timeout(1).times(2).description("row 17")),
  (mock) => inOrder(mock).verify(mock).description("row 17").times(2),
])("a description comes first in the failure, and changes no verdict: %s", async (begin) => {
  await begin(written(["a", 1], ["a", 1])).write("a", 1);
  const error = await failureIn((async () => begin(written(["a", 1])).write("a", 1))());
  expect(error.message).toMatch(/^row 17\n[^]*Wanted write\("a", 1\) 2 times/);
  expect(error.stack).toMatch(/^VerificationError: row 17/);
});

describe.each<[string, () => { tick(ms: number): unknown; restore(): unknown }]>([
  [
    "Jest's",
    () => (jest.useFakeTimers(), { tick: jest.advanceTimersByTime, restore: jest.useRealTimers }),
  ],
  ["sinon's", () => sinon.useFakeTimers()],
  ["an interval's", () => sinon.useFakeTimers({ toFake: ["setInterval", "clearInterval"] })],
])("while %s fake clock has a timer pending", (_, install) => {
  let clock, emit;
  beforeEach(() => {
    clock = install();
    emit = mockEmit();
    const timer = setInterval(() => (emit("a", 1), clearInterval(timer)), 5);
  });
  afterEach(() => void clock.restore());

  test("after() cannot pass, until the clock is advanced", async () => {
    await expect(verify(emit, after(10).never()).emit("a", 1)).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringMatching(/1 timer that never ran.*Advance the clock/),
    });
    clock.tick(5);
    await verify(emit, after(1).never()).emit("b", 1);
  });

  test("after() still fails, and timeout() passes, as usual", async () => {
    emit("b", 1);
    expect((await failureIn(verify(emit, after(1).never()).emit("b", 1))).kind).toMatch(/^Never/);
    await verify(emit, timeout(LONG)).emit("b", 1);
  });
});
