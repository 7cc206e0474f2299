import sinon from "sinon";
import {
  any,
  clearInvocations,
  during,
  greaterThan,
  IntWritable,
  mockContext,
  mockEmit,
  Text,
  verify,
  verifyCounter,
} from "mrmock";
import { mockMapContext } from "mrmock/netsuite";
import { misuseOf, thrownBy, wordsWritten, written } from "../../support/helpers";

afterEach(() => sinon.restore());

test("a stub knows the calls before and after its first use, as copies", () => {
  const context = wordsWritten("a b");
  expect(context.write.callCount).toBe(2);
  const word = new Text("c");
  context.write(word, new IntWritable(1));
  word.set("d");
  for (const text of "abc")
    sinon.assert.calledWith(context.write, new Text(text), new IntWritable(1));
  sinon.assert.neverCalledWith(context.write, new Text("d"));
  expect(() => sinon.assert.calledOnce(context.write)).toThrow(/expected write to be called once/);
  context.write.firstCall.args[0].set("z");
  verify(context).write("a", 1);
});

test("an injected failure is thrown, and its call is recorded as in Mockito", () => {
  const context = written(["a", 1]);
  context.write.onThirdCall().throws(new Error("disk full"));
  context.write("b", 1);
  expect(() => context.write("c", 1)).toThrow("disk full");
  context.write("d", 1);
  verify(context).times(4).write(any(), 1);
  expect(context.write).toHaveReturnedTimes(3);
});

test("a stubbed result replaces the fake's, and a stub that throws keeps the fake from acting", () => {
  const context = mockContext();
  context.setStatus("real");
  context.getStatus.onFirstCall().returns("stubbed");
  expect([context.getStatus(), context.getStatus()]).toEqual(["stubbed", "real"]);
  expect(context.getStatus.returnValues).toEqual(["stubbed", "real"]);
  context.getInputSplit.returns({ getPath: () => "p" });
  expect(context.getInputSplit().getPath()).toBe("p");
  const counter = context.getCounter("g", "n");
  counter.increment.withArgs(5).throws();
  counter.increment.callThrough();
  counter.increment(1);
  expect(() => counter.increment(5)).toThrow();
  verifyCounter(context, "g", "n", 1);
});

test("withArgs matches as verify does, and the longest match wins", () => {
  const context = wordsWritten("bad good");
  context.write.withArgs("bad", greaterThan(1)).throws(new Error("large"));
  context.write.withArgs("bad").onSecondCall().throws(new Error("second"));
  const write = (word, n) => () => context.write(new Text(word), new IntWritable(n));
  expect(write("bad", 1)).toThrow("second");
  expect(write("bad", 2)).toThrow("large");
  expect(write("good", 2)).not.toThrow();
  expect(context.write.withArgs("bad").callCount).toBe(3);
  expect(context.write.withArgs(new Text("good")).callCount).toBe(2);
  expect(context.write.withArgs(1).callCount).toBe(0);
});

test("withArgs takes either spelling of the arguments", () => {
  const [context, script] = [
    mockContext({ sinon: sinon.createSandbox() }),
    mockMapContext({ key: 1, value: 1 }),
  ];
  context.getCounter.withArgs("g", "n").throws(new Error("stub"));
  script.write.withArgs(7, { total: greaterThan(1) }).throws(new Error("stub"));
  expect(() => context.getCounter({ group: "g", name: "n" })).toThrow("stub");
  expect(() => script.write({ key: "7", value: { total: 2 } })).toThrow("stub");
  script.write({ key: "7", value: { total: 1 } });
  context.getCounter({ group: "g", name: "other" });
});

test("a replay keeps results, errors and the spelling of the arguments", () => {
  const context = mockContext();
  const counter = context.getCounter({ group: "g", name: "n" });
  thrownBy(() => context.getInputSplit());
  sinon.assert.calledWithExactly(context.getCounter, { group: "g", name: "n" });
  expect(context.getCounter.firstCall.returnValue).toBe(counter);
  sinon.assert.threw(context.getInputSplit);
});

test("resetting sinon touches neither the fake nor the journal; clearInvocations clears both", () => {
  const context = mockContext({ sinon });
  context.setStatus("a");
  sinon.reset();
  expect([context.setStatus.callCount, context.getStatus()]).toEqual([0, "a"]);
  verify(context).setStatus("a");
  context.setStatus("b");
  expect(context.setStatus).toHaveBeenCalledTimes(2);
  clearInvocations(context);
  expect([context.setStatus.callCount, context.getStatus()]).toEqual([0, "b"]);
  expect(context.setStatus).not.toHaveBeenCalled();
});

test.each<(write: any, other: any) => unknown>([
  (write, other) => sinon.assert.callOrder(other, write),
  (write, other) => sinon.assert.callOrder(write, other),
  (write, other) => write.calledAfter(other),
  (write, other) => write.calledImmediatelyBefore(other),
  (write, other) => other.calledImmediatelyAfter(write),
  (write, other) => write.firstCall.calledBefore(other.firstCall),
  (write, other) => write.lastCall.calledImmediatelyAfter(other.firstCall),
  (write, other) => other.firstCall.calledBefore(write.getCall(0)),
  (write, other) => write.withArgs("a").calledImmediatelyBefore(other),
])("after a replay, an order query throws: %s", (query) => {
  const context = written(["a", 1]);
  const other = sinon.spy();
  other();
  expect(misuseOf(() => query(context.write, other))).toMatch(/inOrder\(\).*\{ sinon \}/);
});

test.each([sinon, sinon.createSandbox()])(
  "with the sinon option, the order is the true one",
  (source) => {
    const context = mockContext({ sinon: source });
    context.write("a", 1);
    context.getCounter("g", "n").increment(1);
    context.progress();
    sinon.assert.callOrder(context.write, context.getCounter("g", "n").increment, context.progress);
    expect(() => sinon.assert.callOrder(context.progress, context.write)).toThrow(
      /called in order/,
    );
  },
);

test("Jest's assertions see copies, and take our matchers", () => {
  const context = wordsWritten("a b");
  expect(context.write).toHaveBeenCalledWith(new Text("a"), any(IntWritable));
  expect(context.write).toHaveBeenLastCalledWith(new Text("b"), new IntWritable(1));
  expect(context.write).not.toHaveBeenCalledWith(new Text("c"), any());
  expect(() => expect(context.write).toHaveBeenCalledTimes(3)).toThrow(/write/);
});

test("Jest's way of stubbing is answered with sinon's", () => {
  const method = jest.spyOn(mockContext(), "getCacheFiles");
  expect(misuseOf(() => method.mockReturnValue([]))).toMatch(/getCacheFiles\.returns\(/);
  expect(misuseOf(() => method.mockImplementationOnce(() => []))).toMatch(
    /onFirstCall\(\)\.callsFake/,
  );
  expect(misuseOf(() => method.mockClear())).toMatch(/clearInvocations/);
});

test("a mock that is a global keeps its calls through jest.resetModules() and mockClear()", () => {
  const emit = (globalThis.emit = mockEmit());
  emit("a", 1);
  jest.resetModules();
  expect(misuseOf(() => (emit as any).mockClear())).toMatch(/clearInvocations/);
  delete globalThis.emit;
  verify(emit).emit("a", 1);
  expect(emit).toHaveBeenCalledWith("a", 1);
  expect("getMockName" in emit).toBe(true);
});

test("sinon's and Jest's views cannot be read during async work", async () => {
  const context = written();
  const running = during(context, async () => {});
  expect(misuseOf(() => context.write.notCalled)).toMatch(/await/);
  expect(misuseOf(() => expect(context.write).not.toHaveBeenCalled())).toMatch(/await/);
  await running;
});

test("making, using, probing and printing a mock makes no stub", async () => {
  const before = (sinon as any).getFakes().length;
  const context = wordsWritten("a");
  await context.write;
  JSON.stringify(context);
  expect({ context }).toEqual({ context: { ...context } });
  expect(context.write).toHaveBeenCalled();
  expect((sinon as any).getFakes()).toHaveLength(before);
  sinon.assert.called(context.write);
  expect((sinon as any).getFakes().length).toBeGreaterThan(before);
});

test("a call of a method without a stub still comes between two others", () => {
  const context = mockContext();
  expect(context.write.called || context.progress.called).toBe(false);
  context.write("a", 1);
  context.setStatus("between");
  context.progress();
  expect(context.write.calledImmediatelyBefore(context.progress)).toBe(false);
  context.write("b", 1);
  expect(context.write.calledImmediatelyAfter(context.progress)).toBe(true);
});
