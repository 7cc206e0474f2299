import fc from "fast-check";
import {
  any,
  anyOf,
  argThat,
  captor,
  during,
  emissions,
  greaterThan,
  having,
  inAnyOrder,
  matches,
  not,
  validateUsage,
  verify,
  verifyFrequencies,
  verifyNoInteractions,
  verifyWrites,
} from "mrmock";
import { mockMapContext, mockReduceContext, mockSummary } from "mrmock/netsuite";
import sinon from "sinon";
import { failureOf, misuseOf, passes, thrownBy } from "../support/helpers";

function written(...pairs) {
  const context = mockMapContext({ key: "", value: "" });
  for (const [key, value] of pairs) context.write({ key, value });
  return context;
}

function listOf(container) {
  const items: unknown[] = [];
  container.iterator().each((...item) => items.push(item) > 0);
  return items;
}

describe("a fault that a hand-made fake hides is caught", () => {
  test("an object where NetSuite gives a string", () => {
    const context: any = mockMapContext({ key: 7, value: { customer: "ann" } });
    expect([context.key, context.value]).toEqual(["7", '{"customer":"ann"}']);
    expect(misuseOf(() => context.write(context.value.customer, 1))).toMatch(
      /key passed to write\(\) is undefined/,
    );
  });

  test("values taken to be in the order written", () => {
    const context = mockReduceContext({ key: "k", values: [2, 10, "9"] });
    context.write(context.key, context.values[0]);
    failureOf(() => verify(context).write("k", 2));
    expect(context.values).toEqual(["10", "2", "9"]);
  });

  test.each([() => {}, async () => true, () => 1])(
    "a callback that returns neither true nor false: %s",
    (callback: any) => {
      const summary = mockSummary({ output: [["a", 1]], mapErrors: [["a", "boom"]] });
      const { errors } = mockMapContext({ key: 1, value: 1, errors: [[1, "boom"]] });
      for (const list of [
        summary.output,
        summary.mapSummary.errors,
        summary.mapSummary.keys,
        errors,
      ]) {
        expect(misuseOf(() => list.iterator().each(callback))).toMatch(
          /one item only. Return true/,
        );
        // The script may have caught that error.
        expect(misuseOf(validateUsage)).toMatch(/one item only/);
      }
    },
  );

  test("inputSummary.errors", () => {
    const { inputSummary }: any = mockSummary({ inputError: new RangeError("bad") });
    expect(() => inputSummary.errors.iterator()).toThrow(TypeError);
    expect([JSON.parse(inputSummary.error), mockSummary().inputSummary.error]).toEqual([
      { name: "RangeError", message: "bad" },
      null,
    ]);
  });

  test("a key or a value over the limit, which NetSuite does not write either", () => {
    const context = written();
    expect(thrownBy(() => context.write("k".repeat(3001), 1)).name).toBe(
      "KEY_LENGTH_IS_OVER_3000_BYTES",
    );
    expect(thrownBy(() => context.write("k", "é".repeat(5 * 2 ** 20 + 1))).name).toBe(
      "VALUE_LENGTH_IS_OVER_10_MB",
    );
    verifyNoInteractions(context);
    context.write("é".repeat(3000), "v".repeat(10 * 2 ** 20));
  });
});

test("both forms of write are one call, and whoever reads the record gets strings", () => {
  const context = written([7, { a: 1 }]);
  const second = during(context, () => context.write("7", '{"a":1}'));
  const values = captor();
  verify(context).times(2).write({ key: "7", value: values.capture() });
  verify(second).write(7, { a: 1 });
  verifyFrequencies(context, { 7: 2 });
  verifyFrequencies(context, [[7, 2]]);
  verifyWrites(
    context,
    [
      [7, { a: 1 }],
      ["7", '{"a":1}'],
    ],
    { anyOrder: true },
  );
  expect([
    values.getValue(),
    emissions(context).plain()[0],
    emissions(context).countByKey(),
  ]).toEqual(['{"a":1}', ["7", '{"a":1}'], new Map([["7", 2]])]);
  expect(context.write).toHaveBeenCalledWith({ key: 7, value: { a: 1 } });
});

test.each<[string, unknown, unknown[], unknown[]]>([
  ["a string", "30", [30, "30"], ["30.0", '"30"']],
  ["a number", 30, [30, "30", "30.0"], ['"30"', "thirty"]],
  ["an object", { b: 2, a: 1, c: undefined }, [{ a: 1, b: 2 }], [{ a: 1 }, { a: "1", b: 2 }]],
  ["a date", { at: new Date(0) }, [{ at: new Date(0) }], [{ at: new Date(1) }]],
  ["null", null, [null, NaN], [""]],
  [
    "a matcher inside",
    { n: greaterThan(1), at: new Date(0) },
    [{ n: 2, at: new Date(0) }],
    [{ n: 1, at: new Date(0) }],
  ],
  ["greaterThan", greaterThan(5), [10, "10"], [2, "x"]],
  ["matches", matches(/"a"/), [{ a: 1 }], [{ b: 1 }]],
  ["any(String)", any(String), [1, { a: 1 }], []],
  ["any(Number)", any(Number), [1], ["a", { a: 1 }]],
  ["not", not({ at: new Date(0) }), [1], [{ at: new Date(0) }]],
  ["anyOf", anyOf("a", 1), ["a", 1], ["b"]],
  ["having", having({ a: 1 }), [{ a: 1, b: 2 }], [{ a: 2 }, "a"]],
  ["inAnyOrder", inAnyOrder([new Date(0), 1]), [[1, new Date(0)]], [[1], "a"]],
  ["argThat", argThat((it: any) => it.a === 1), [{ a: 1 }], [{ a: 2 }]],
  ["expect.objectContaining", expect.objectContaining({ a: 1 }), [{ a: 1, b: 2 }], [{ a: 2 }]],
  ["sinon.match.string", sinon.match.string, [1], []],
])("an expected value that is %s", (_, expected, accepted, rejected) => {
  const isMatch = (value) => passes(() => verify(written(["k", value])).write("k", expected));
  expect([accepted.filter((value) => !isMatch(value)), rejected.filter(isMatch)]).toEqual([[], []]);
});

test("a key is its text, so the order of its fields counts, and a predicate gets the string", () => {
  const context = written([{ a: 1, b: 2 }, 0], [7, 0]);
  verify(context).write({ a: 1, b: 2 }, 0);
  verify(context).write({ b: 2, a: any() }, 0);
  verify(context).never().write({ b: 2, a: 1 }, 0);
  verify(context).write(
    argThat((key) => key === "7"),
    0,
  );
});

test("whatever is written is found again, as it was given and as its text", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (key, value) => {
      const context = written([key, value]);
      verify(context).write(key, value);
      verifyWrites(context, emissions(context).pairs());
      failureOf(() => verify(context).never().write({ key, value }));
    }),
  );
});

test("a value that is left out is empty, and never() then rules out any", () => {
  const context = written([9, 1]);
  context.write("7");
  context.write({ key: 7 });
  verify(context).times(2).write("7", "");
  verify(context).times(2).write({ key: "7" });
  failureOf(() => verify(context).never().write("9"));
});

test("a failure names the field inside the JSON", () => {
  const error = failureOf(() =>
    verify(written(["k", { total: 12, n: 1 }])).write("k", { total: 13, n: any() }),
  );
  expect(error.message).toContain("The value at total is 12, but 13 was wanted.");
  expect([error.actual, error.expected]).toEqual([
    ["k", { total: 12, n: 1 }],
    ["k", { total: 13, n: 1 }],
  ]);
});

test("a rejected write that the script caught is not forgotten", () => {
  const context = written();
  thrownBy(() => context.write({ key: 7, value: undefined }));
  expect(misuseOf(() => verify(context).never().write("7", any()))).toMatch(/rejected/);
  verify(context).never().write("8", any());
});

test("a summary lists its output in order, and each try's error", () => {
  const summary = mockSummary({
    output: [
      [2, { a: 1 }],
      [10, "x"],
    ],
    reduceErrors: [
      ["k", "a"],
      ["k", { name: "RCRD_LOCKED", message: "b" }],
    ],
  });
  expect(listOf(summary.output)).toEqual([
    ["10", "x"],
    ["2", '{"a":1}'],
  ]);
  expect(listOf(summary.reduceSummary.errors)).toEqual([
    ["k", '{"name":"Error","message":"a"}', 1],
    ["k", '{"name":"RCRD_LOCKED","message":"b"}', 2],
  ]);
  expect([listOf(summary.reduceSummary.keys), listOf(summary.mapSummary.errors)]).toEqual([
    [["k", 2, "FAILED"]],
    [],
  ]);
  const stops = jest.fn(() => false);
  summary.output.iterator().each(stops);
  expect(stops).toHaveBeenCalledTimes(1);
});

const cyclic = { self: {} };
cyclic.self = cyclic;

test.each<[RegExp, () => unknown]>([
  [/value passed to write.* BigInt/, () => written(["k", { n: 1n }])],
  [/circular/, () => written(["k", cyclic])],
  [/write \[\.\.\.values\]/, () => written(["k", new Set(["a"]).values()])],
  [/a Map would become \{\}/, () => written(["k", [new Map()]])],
  [/Function.* JSON cannot hold/, () => written(["k", () => {}])],
  [/value passed to write\(\) is undefined/, () => written().write("k", undefined)],
  [/value passed to write\(\) is undefined/, () => written().write({ key: "k", values: 1 })],
  [/matcher belongs in a verification/, () => written(["k", any()])],
  [/whole pair/, () => verify(written()).never().write(expect.anything())],
  [/no option "vaule"/, () => mockMapContext({ key: 1, vaule: 1 } as any)],
  [/option value is undefined/, () => mockMapContext({ key: 1 } as any)],
  [/executionNo cannot be 0/, () => mockMapContext({ key: 1, value: 1, executionNo: 0 })],
  [/needs the option values/, () => mockReduceContext({ key: 1 } as any)],
  [/not a \[key, value\] pair/, () => mockSummary({ output: ["a", 1] as any })],
])("bad input is rejected: %s", (message, misuse) => {
  expect(misuseOf(misuse)).toMatch(message);
});

test.each([0, 300])(
  "a value inside a matcher goes through JSON too, among %i other writes",
  (others) => {
    const [due, later] = [new Date(0), new Date(1)];
    const context = written(
      ["b", { due }],
      ...Array.from({ length: others }, (_, n) => ["b", { n }]),
    );

    for (let round = 0; round < 5; round++) {
      verify(context).write("b", having({ due }));
      verify(context).write("b", { due: anyOf(due, null) });
      verify(context)
        .never()
        .write("b", { due: not(due) });
      verify(context)
        .never()
        .write("b", having({ due: later }));
    }
  },
);

test("a promise is rejected, since JSON would make it {}", () => {
  expect(misuseOf(() => written(["a", { total: Promise.resolve(1) }]))).toContain("await it");
});

test("a failure of having() does not blame a date that matches", () => {
  const due = new Date(0);
  const context = written(["b", { due, n: 3 }]);

  const { message } = failureOf(() => verify(context).write("b", having({ due, n: 4 })));

  expect(message).toContain("The value at n is 3, but 4 was wanted.");
  expect(message).not.toContain("at due");
});

test("a summary may be restarted", () => {
  expect([mockSummary({ isRestarted: true }), mockSummary()]).toMatchObject([
    { isRestarted: true },
    { isRestarted: false },
  ]);
});

test("an error keeps its JSON, its fields, its cause and its stack", () => {
  const json = '{"type":"error.SuiteScriptError","name":"RCRD_LOCKED","message":"m"}';
  const fields = { name: "N", message: "m", cause: { id: 1 }, stack: ["at map"] };
  const caused = new Error("outer", { cause: new TypeError("inner") });
  const given = [json, fields, caused, "42", Object.assign(new Error("loop"), cyclic)];
  const { errors } = mockSummary({
    mapErrors: given.map((it, at) => [at, it] as const),
  }).mapSummary;
  expect(listOf(errors).map(([, text]) => JSON.parse(text))).toEqual([
    JSON.parse(json),
    fields,
    {
      name: "Error",
      message: "outer",
      cause: { name: "TypeError", message: "inner" },
      stack: caused.stack,
    },
    { name: "Error", message: "42" },
    { name: "Error", message: "loop" },
  ]);
});

test("a RegExp inside an expected value is not taken for {}", () => {
  const context = mockMapContext({ key: "1", value: "1" });
  context.write("k", { m: "error" });
  expect(misuseOf(() => verify(context).never().write("k", { m: /err/ }))).toMatch(/matches\(\)/);
  verify(context).write("k", { m: matches(/err/) });
});
