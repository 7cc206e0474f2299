import fc from "fast-check";
import {
  any,
  atMost,
  calls,
  captor,
  clearInvocations,
  during,
  inOrder,
  mockReporter,
  only,
  times,
  validateUsage,
  verify,
  verifyFrequencies,
  verifyNoInteractions,
  verifyNoMoreInteractions,
  verifyWrites,
  anyOf,
  Text,
} from "mrmock";
import { failureOf, misuseOf, passes, wordsWritten, written } from "../../support/helpers";

test("times(n) passes for exactly the true n", () => {
  const word = fc.constantFrom("a", "b", "é", "a\r");
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), word, (words, wanted) => {
      const context = wordsWritten(words.join(" "));
      const counts = [...Array(words.length + 2).keys()];
      const passing = counts.filter((n) => passes(() => verify(context).times(n).write(wanted, 1)));
      expect(passing).toEqual([words.filter((each) => each === wanted).length]);
    }),
  );
});

test("queries can be verified, but inOrder and the checks for other calls ignore them", () => {
  const context = written(["a", 1]);
  context.getConfiguration();
  verify(context).only().write("a", 1);
  verifyNoMoreInteractions(context);
  verify(context).getConfiguration();
  expect(failureOf(() => verify(context).only().getConfiguration()).kind).toBe(
    "NoInteractionsWanted",
  );
  context.write("a", 1);
  context.getStatus();
  const order = inOrder(context);
  failureOf(() => order.verify(context).write("a", 1));
  order.verify(context).times(2).write("a", 1);
  order.verifyNoMoreInteractions();
  clearInvocations(context);
  context.getStatus();
  verifyNoInteractions(context);
});

test("verifyNoInteractions fails even if the calls were verified", () => {
  const context = written(["a", 1]);
  verify(context).write("a", 1);
  expect(failureOf(() => verifyNoInteractions(written(), context)).kind).toBe(
    "NoInteractionsWanted",
  );
});

test.each<[RegExp, (context: any) => unknown]>([
  [/not a mock: \{\}/, () => verify({} as any)],
  [/not its method/, (context) => verify(context.write)],
  [/await it first/, () => verify(during(written(), async () => {}) as any)],
  [/whole number from 0 up, not -1/, (context) => verify(context).times(-1)],
  [/not 1.5/, (context) => verify(context, atMost(1.5))],
  [/not undefined/, (context) => (verify(context) as any).times()],
  [/from 1 up/, () => calls(0)],
  [/too many arguments/, (context) => (verify(context) as any).never(2)],
  [/missing its value argument/, (context) => (verify(context).never() as any).write("a")],
  [/too many/, (context) => (verify(context).never() as any).write("a", 1, 2)],
  [/is undefined/, (context) => (verify(context).never() as any).write("a", undefined)],
  [/two modes/, (context) => (verify(context, times(1)) as any).times(2)],
  [/two modes/, (context) => (verify(context).atLeast(1) as any).atMost(2)],
  [/3 is not a verification mode/, (context) => verify(context, 3 as any)],
  [/no method collect\(\).* It has write/, (context) => (verify(context) as any).collect("a", 1)],
  [/in order only/, (context) => verify(context, calls(1))],
  [/does not work in order/, (context) => inOrder(context).verify(context, only())],
  [/Pass it to inOrder/, (context) => inOrder(context).verify(written())],
  [/needs a mock/, () => (verifyNoMoreInteractions as any)()],
  [/not a \[key, value\] pair/, (context) => verifyWrites(context, ["a", 1] as any)],
  [/no option "anyorder"/, (context) => verifyWrites(context, [], { anyorder: true } as any)],
  [/whole number/, (context) => verifyFrequencies(context, { a: -1 })],
  [/no output on the reporter/, () => verifyWrites(mockReporter() as any, [])],
])("misuse is rejected: %s", (message, misuse) => {
  expect(misuseOf(() => misuse(written(["a", 1])))).toMatch(message);
  validateUsage();
});

describe("validateUsage", () => {
  test.each<(context: any) => unknown>([
    (context) => verify(context),
    (context) => verify(context).times(3),
    (context) => (verify(context) as any).progress,
    (context) => inOrder(context).verify(context, times(1)),
  ])("reports %s once, with its line", (start) => {
    start(written());
    expect(misuseOf(validateUsage)).toMatch(/unfinished verification at .*verify\.test\.ts:\d+/);
    validateUsage();
  });

  test("accepts an awaited argument, and a verification inside another", async () => {
    const context = written(["a", 1]);
    verify(context).write(await Promise.resolve("a"), (verify(context).never().progress(), 1));
    expect(validateUsage).not.toThrow();
  });
});

describe("verifyWrites", () => {
  test("wants every pair, no other, and their order", () => {
    const context = wordsWritten("a b a");
    const kindFor = (keys, options?) =>
      failureOf(() =>
        verifyWrites(
          context,
          [...keys].map((key) => [key, 1] as const),
          options,
        ),
      ).kind;
    expect(kindFor("aab")).toBe("VerificationInOrderFailure");
    for (const keys of ["", "ab", "abaa", "abb"]) {
      expect([kindFor(keys), kindFor(keys, { anyOrder: true })]).toEqual(
        Array(2).fill("OutputIsDifferent"),
      );
    }
    failureOf(() => verifyNoMoreInteractions(context));
    verifyWrites(
      context,
      [
        ["a", 1],
        ["a", 1],
        ["b", 1],
      ],
      { anyOrder: true },
    );
    verifyNoMoreInteractions(context);
  });

  test("in any order, passes exactly if some one-to-one pairing exists", () => {
    const digit = fc.nat(3);
    const exists = (sets, rest) =>
      sets.length === 0
        ? rest.length === 0
        : rest.some((n, i) => sets[0].includes(n) && exists(sets.slice(1), rest.toSpliced(i, 1)));
    const rows = fc.array(fc.tuple(fc.uniqueArray(digit, { minLength: 1 }), digit), {
      maxLength: 6,
    });
    fc.assert(
      fc.property(rows, (cases) => {
        const [sets, numbers] = [cases.map(([set]) => set), cases.map(([, n]) => n)];
        const context = written(...numbers.map((n) => ["k", n]));
        const wanted = sets.map((set) => ["k", set.length > 1 ? anyOf(...set) : set[0]] as const);
        expect(passes(() => verifyWrites(context, wanted, { anyOrder: true }))).toBe(
          exists(sets, numbers),
        );
      }),
    );
  });

  test("leaves a Writable to the expectation that needs it, and feeds captors", () => {
    const rest = captor();
    const context = written([new Text("a"), 1], ["a", 1], ["b", 2]);
    verifyWrites(
      context,
      [
        [rest.capture(), any()],
        ["a", 1],
        [new Text("a"), 1],
      ],
      { anyOrder: true },
    );
    expect(rest.getAllValues()).toEqual(["b"]);
  });
});

test("a later misuse does not excuse an unfinished verification", () => {
  void verify(written()).write;
  misuseOf(() => times(-1));
  expect(misuseOf(validateUsage)).toMatch(/unfinished/);
});

test("a failure mentions a call that was rejected", () => {
  const context = written();
  misuseOf(() => context.write("a", undefined));
  expect(failureOf(() => verify(context).write("a", any())).message).toMatch(
    /rejected.* is undefined/,
  );
});
