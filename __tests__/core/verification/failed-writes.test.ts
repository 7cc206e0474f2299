import {
  any,
  during,
  emissions,
  having,
  MapDriver,
  mockEmit,
  spy,
  verify,
  verifyFrequencies,
  verifyNoMoreInteractions,
  verifyWrites,
} from "mrmock";
import { failureOf, written } from "../../support/helpers";

const PAIRS: [string, number][] = [
  ["a", 1],
  ["b", 1],
  ["c", 1],
];

function swallowing(_key, _value, context) {
  for (const pair of PAIRS) {
    try {
      context.write(...pair);
    } catch {
      // The pair is lost.
    }
  }
}

function retrying(_key, _value, context) {
  for (const pair of PAIRS) {
    try {
      context.write(...pair);
    } catch {
      context.write(...pair);
    }
  }
}

function after(job) {
  const context = written();
  context.write.onSecondCall().throws(new Error("disk full"));
  return [context, during(context, () => job(0, 0, context))];
}

const THREW = /1 write threw.*\n {2}#2 write\("b", 1\), at .*, which threw "disk full"/;

test("a write that threw is a call, but no output, and each failure says so", () => {
  for (const mock of after(swallowing)) {
    verify(mock).times(3).write(any(), 1);
    expect(failureOf(() => verifyWrites(mock, PAIRS)).message).toMatch(THREW);
    expect(failureOf(() => verifyWrites(mock, [PAIRS[2], PAIRS[0]])).message).toMatch(THREW);
    expect(failureOf(() => verifyFrequencies(mock, { a: 1, b: 1, c: 1 })).message).toMatch(THREW);
    expect([emissions(mock).keys(), emissions(mock).count("b")]).toEqual([["a", "c"], 0]);
    expect(failureOf(() => verifyWrites(mock, [PAIRS[0]])).message).toContain('#3 write("c", 1)');
  }
});

test("a job that tries again passes, and the write that threw is left to verify", () => {
  const [context] = after(retrying);
  verifyWrites(context, PAIRS);
  verifyFrequencies(context, { a: 1, b: 1, c: 1 });
  expect(failureOf(() => verifyNoMoreInteractions(context)).message).toMatch(
    /1 call .*\n.*#2 .* threw/,
  );
  verify(context).times(2).write("b", 1);
  verifyNoMoreInteractions(context);
  context.write("d", 1);
  expect(emissions(context).count()).toBe(4);
});

test("a driver leaves it out too", () => {
  const driverOf = (job) => {
    const driver = new MapDriver<any, any, any, any>(job).withInput(0, 0);
    driver.getContext().write.onSecondCall().throws(new Error("disk full"));
    return driver;
  };
  expect(failureOf(() => driverOf(swallowing).withAllOutput(PAIRS).runTest()).message).toMatch(
    THREW,
  );
  expect(driverOf(swallowing).run()).toHaveLength(2);
  driverOf(retrying).withAllOutput(PAIRS).runTest();
});

test("so is a write whose promise was rejected, or whose real method threw", async () => {
  const emit: any = mockEmit();
  emit.onFirstCall().rejects(new Error("timeout")).onSecondCall().resolves(7);
  await expect(emit("a", 1)).rejects.toThrow("timeout");
  expect(await emit("a", 1)).toBe(7);
  verifyWrites(emit, [["a", 1]]);

  const sink = spy({ write: (key: string, _n: number) => JSON.parse(key) });
  expect(() => sink.write("{", 1)).toThrow(SyntaxError);
  verifyWrites(sink, []);
});

test("after writes that threw, each later one is still looked at only once", () => {
  const emit = mockEmit();
  emit.withArgs("bad").throws();
  let reads = 0;
  class Counted {
    getName() {
      return (reads++, "a");
    }
  }
  for (let round = 1; round <= 100; round++) {
    expect(() => emit("bad", 0)).toThrow();
    emit(new Counted(), 1);
    expect(emissions(emit).count(having({ getName: "a" }))).toBe(round);
  }
  expect(reads).toBeLessThan(500);
});

test("a write whose promise is rejected after a count is no output from then on", async () => {
  const sink = spy({
    write: (key, _value) => (key === "ok" ? undefined : Promise.reject(new Error(key))),
  });
  await expect(sink.write("first", 1)).rejects.toThrow();
  const second = sink.write("second", 1);
  sink.write("ok", 1);
  expect(emissions(sink).keys()).toEqual(["second", "ok"]);
  await expect(second).rejects.toThrow();
  expect(emissions(sink).keys()).toEqual(["ok"]);
});
