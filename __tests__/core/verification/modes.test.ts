import {
  after,
  any,
  argThat,
  atLeast,
  atLeastOnce,
  atMost,
  captor,
  never,
  only,
  timeout,
  times,
  UsageError,
  validateUsage,
  verify,
} from "mrmock";
import { failureOf, misuseOf, thrownBy, written } from "../../support/helpers";

const repeated = (count) => written(...Array(count).fill(["a", 1]));

test.each([
  ["times(2)", 0, "WantedButNotInvoked", times(2)],
  ["times(2)", 1, "TooFewActualInvocations", times(2)],
  ["times(2)", 3, "TooManyActualInvocations", times(2)],
  ["never()", 1, "NeverWantedButInvoked", never()],
  ["atLeastOnce()", 0, "WantedButNotInvoked", atLeastOnce()],
  ["atLeast(2)", 0, "TooFewActualInvocations", atLeast(2)],
  ["atLeast(2)", 1, "TooFewActualInvocations", atLeast(2)],
  ["atMost(0)", 1, "MoreThanAllowedActualInvocations", atMost(0)],
  ["atMost(1)", 2, "MoreThanAllowedActualInvocations", atMost(1)],
  ["only()", 0, "WantedButNotInvoked", only()],
  ["only()", 2, "NoInteractionsWanted", only()],
])("%s with %i calls fails as %s", (_, count, kind, mode) => {
  expect(failureOf(() => verify(repeated(count), mode).write("a", 1)).kind).toBe(kind);
});

test("arguments are different only while a call is left unverified", () => {
  const context = repeated(1);
  const kind = () => failureOf(() => verify(context).write("b", 1)).kind;
  expect(kind()).toBe("ArgumentsAreDifferent");
  verify(context).write("a", 1);
  expect(kind()).toBe("WantedButNotInvoked");
});

test.each([
  ["atMost() captures the calls that are not verified yet", atMost(2), [2]],
  ["times() captures verified calls too", times(2), [1, 2]],
])("%s", (_, mode, captured) => {
  const context = written(["a", 1], ["a", 2]);
  const values = captor();
  verify(context).write("a", 1);
  verify(context, mode).write("a", values.capture());
  expect(values.getAllValues()).toEqual(captured);
});

test("only() of a query fails for a second match, and lists that call", () => {
  const context = written();
  context.getConfiguration();
  verify(context).only().getConfiguration();
  context.getConfiguration();
  const { message } = failureOf(() => verify(context).only().getConfiguration());
  expect(message).toMatch(/1 other call was made too:\n {2}getConfiguration\(\)/);
});

test("only() of a query does not list its calls with other arguments", () => {
  const context = written();
  for (const name of ["n", "other", "n"]) context.getCounter("g", name);
  const { message } = failureOf(() => verify(context).only().getCounter("g", "n"));
  expect(message).toMatch('1 other call was made too:\n  getCounter("g", "n")');
});

test("verify() refuses a second mode", () => {
  const check = () => (verify as any)(repeated(1), times(1), never());
  expect(misuseOf(check)).toMatch("one mode, not two");
});

test.each(["then", "toJSON", "valueOf", "hasOwnProperty"])(
  "looking up %s on a verification is no misuse, and does not finish it",
  (name) => {
    expect(verify(written())[name]).toBeUndefined();
    expect(misuseOf(validateUsage)).toMatch("An unfinished verification");
  },
);

describe.each([
  ["timeout", timeout],
  ["after", after],
])("%s()", (_, wait: any) => {
  test.each([["5"], [null], [5n], [-1], [NaN], [2 ** 31]])("refuses %p milliseconds", (ms) => {
    expect(misuseOf(() => wait(ms))).toMatch("milliseconds from 0 to 2,147,483,647");
  });

  test.each([0, 2 ** 31 - 1])("takes %p milliseconds", (ms) => {
    expect(() => wait(ms)).not.toThrow();
  });
});

describe("a verification that waits", () => {
  test.each<[string, (mode) => unknown]>([
    ["never()", (mode) => mode.never()],
    ["atMost()", (mode) => mode.atMost(2)],
  ])("refuses timeout() with %s", (_, choose) => {
    expect(misuseOf(() => choose(timeout(5)))).toMatch("write after(5) in its place");
  });

  test.each([0, 1])("takes timeout() with atLeast(%i)", async (count) => {
    const check = verify(repeated(1), timeout(1).atLeast(count)).write("a", 1);
    await expect(check).resolves.toBeUndefined();
  });

  test("goes on waiting with after(), though the calls so far would pass", async () => {
    const context = repeated(1);
    const check = verify(context, after(5)).write("a", 1);
    // No timer can run between these turns.
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    context.write("a", 1);
    await expect(check).rejects.toMatchObject({ kind: "TooManyActualInvocations" });
  });

  test("distrusts a fake clock's timers with after(), but not with timeout()", async () => {
    jest.useFakeTimers();
    try {
      setTimeout(() => {}, 1);
      await verify(repeated(1), timeout(1)).write("a", 1);
      const check = verify(repeated(1), after(1)).write("a", 1);
      await expect(check).rejects.toThrow("a fake clock still has 1 timer");
    } finally {
      jest.useRealTimers();
    }
  });

  test("starts the stack of a misuse at the test's line", async () => {
    const check = verify(written(["a", 1n]), after(1).never()).write("a", 1);
    const error: any = await check.catch((it) => it);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.stack.split("\n").find((line) => /^ {4}at /.test(line))).toMatch(__filename);
  });

  test("may be awaited after it has settled", async () => {
    const check = verify(repeated(1), timeout(1)).write("a", 1);
    await new Promise((resolve) => setImmediate(resolve));
    await check;
    expect(validateUsage).not.toThrow();
  });
});

test.each([["a string"], [null]])("a description heads %p that a predicate threw", (thrown) => {
  const throwing = argThat(() => {
    throw thrown;
  });
  const check = () => verify(repeated(1)).description("row 17").write(any(), throwing);
  expect(thrownBy(check).message.split("\n").slice(0, 2)).toEqual([
    "row 17",
    JSON.stringify(thrown),
  ]);
});
