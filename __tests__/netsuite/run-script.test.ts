import {
  emissions,
  UsageError,
  validateUsage,
  verify,
  verifyNoInteractions,
  verifyWrites,
} from "mrmock";
import { runScript } from "mrmock/netsuite";
import { failureOf, misuseOf } from "../support/helpers";

const copy = (context) => context.write(context.key, context.value);
const joined = (context) => context.write(context.key, context.values.join());
const byWord = (context) => context.write(...context.value.split(" "));

function listOf(container) {
  const items: string[] = [];
  container.iterator().each((...item) => items.push(item.join(" ")) > 0);
  return items;
}

test("it runs every entry point, awaits each, and sorts keys and values as text", async () => {
  const summarize = jest.fn();
  const run = await runScript({
    getInputData: async () => ["b 2", "b 10", "a 1"],
    map: async (context) => byWord(await context),
    reduce: joined,
    summarize,
  });
  verifyWrites(run.map, [
    ["b", 2],
    ["b", 10],
    ["a", 1],
  ]);
  expect(listOf(run.summary.output)).toEqual(["a 1", "b 10,2"]);
  expect(listOf(run.summary.mapSummary.keys)).toEqual([
    "0 1 COMPLETE",
    "1 1 COMPLETE",
    "2 1 COMPLETE",
  ]);
  expect(summarize.mock.calls).toEqual([[run.summary]]);
  expect(failureOf(() => verify(run.map).write("a", 2)).message).toMatch(
    /#3, at .*run-script.test.ts/,
  );
});

test("input or results replace getInputData, and a stage may be missing", async () => {
  const getInputData = jest.fn();
  const mapOnly = await runScript(
    { getInputData, map: copy },
    { results: [{ id: 7 }, { values: {} }] },
  );
  expect(listOf(mapOnly.summary.output)).toEqual(['1 {"values":{}}', '7 {"id":7}']);
  const reduceOnly = await runScript(
    { getInputData, reduce: joined },
    { input: { a: [1], b: "x" } },
  );
  expect(emissions(reduceOnly.reduce).pairs()).toEqual([
    ["a", "[1]"],
    ["b", "x"],
  ]);
  verifyNoInteractions(mapOnly.reduce, reduceOnly.map);
  expect(getInputData).not.toHaveBeenCalled();
});

describe("an error in the script", () => {
  const failing = (until) => (context) => {
    context.write(context.value, [
      context.executionNo,
      context.isRestarted,
      listOf(context.errors).length,
    ]);
    if (context.value === "bad" && context.executionNo < until) throw new RangeError("boom");
  };
  const input = ["a", "bad", "c"];

  test("rejects the run, with its stage and key", async () => {
    await expect(
      runScript({ map: failing(2), config: { retryCount: 3 } }, { input }),
    ).rejects.toThrow('boom\nThrown in map, on the key "1"');
    await expect(runScript({ getInputData: () => JSON.parse("{"), map: copy })).rejects.toThrow(
      "Thrown in getInputData",
    );
    await expect(
      runScript({ map: copy, summarize: () => JSON.parse("{") }, { input, allowErrors: true }),
    ).rejects.toThrow("Thrown in summarize");
  });

  test("with allowErrors, discards the writes of that invocation", async () => {
    const run = await runScript({ map: failing(9) }, { input, allowErrors: true });
    expect(emissions(run.map).keys()).toEqual(["a", "c"]);
    expect(listOf(run.summary.mapSummary.errors)).toEqual([
      '1 {"name":"RangeError","message":"boom"} 1',
    ]);
  });

  test("is tried again up to retryCount times", async () => {
    const run = (retryCount) =>
      runScript({ map: failing(3), config: { retryCount } }, { input, allowErrors: true });
    verify((await run(2)).map).write("bad", [3, true, 2]);
    expect(listOf((await run(1)).summary.mapSummary.keys)[1]).toBe("1 2 FAILED");
  });

  test("goes to summarize under exitOnError, and from getInputData", async () => {
    const run = await runScript(
      { map: failing(9), reduce: joined, config: { exitOnError: true } },
      { input, allowErrors: true },
    );
    expect([listOf(run.summary.mapSummary.keys), listOf(run.summary.output)]).toEqual([
      ["0 1 COMPLETE", "1 1 FAILED", "2 0 PENDING"],
      [],
    ]);
    const { summary } = await runScript(
      { getInputData: () => JSON.parse("{"), map: copy },
      { allowErrors: true },
    );
    expect(JSON.parse(summary.inputSummary.error).name).toBe("SyntaxError");
  });

  test("that is a key over the limit is an error like any other", async () => {
    const { summary } = await runScript(
      { map: (context: any) => context.write("k".repeat(3001), 1) },
      { input: [1], allowErrors: true },
    );
    expect(listOf(summary.mapSummary.errors)[0]).toContain("KEY_LENGTH_IS_OVER_3000_BYTES");
  });
});

const caught = (action) => (context) => expect(() => action(context)).toThrow();

test.each<[RegExp, any, any?]>([
  [/has neither\.$/, { getInputData() {} }],
  [/undefined has neither.* import \* as script/, undefined],
  [/entry point map must be a function/, { map: "map" }],
  [/retryCount must be 0, 1, 2 or 3, not 4/, { map: copy, config: { retryCount: 4 } }],
  [/no option "rows"/, { map: copy }, { rows: [] }],
  [/not both/, { map: copy }, { input: [], results: [] }],
  [/input cannot be Map/, { map: copy }, { input: new Map() }],
  [/The input 0 .*BigInt/, { map: copy }, { input: [1n] }],
  [/returned undefined.*results/, { map: copy }, {}],
  [/results/, { getInputData: () => ({ type: "search", id: 7 }), map: copy }, {}],
  [/results/, { getInputData: () => ({ run() {} }), map: copy }, {}],
  [/is undefined[^]*script caught/, { map: caught((context) => context.write("k", undefined)) }],
  [
    /one item only[^]*summarize/,
    { map: copy, summarize: caught((summary) => summary.output.iterator().each(() => {})) },
  ],
  [
    /maxCalls/,
    { map: (context) => [1, 2].forEach((n) => context.write(n, n)) },
    { input: [1], maxCalls: 1 },
  ],
  [
    /after its task had ended/,
    { map: (context) => void Promise.resolve(context).then(caught(copy)) },
  ],
])(
  "a UsageError rejects the run even with allowErrors: %s",
  async (message, script, options = { input: [1] }) => {
    const error = await runScript(script, { ...options, allowErrors: true }).catch((it) => it);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
  },
);

test("a run that is not awaited, and a write after the run, fail the test", async () => {
  const later = () => new Promise((resolve) => setImmediate(resolve));
  void runScript({ map: copy }, { input: [1] });
  expect(misuseOf(validateUsage)).toMatch(/runScript\(\) at .* await/);
  await runScript(
    { map: (context) => void later().then(() => caught(copy)(context)) },
    { input: [1] },
  );
  await later();
  expect(misuseOf(validateUsage)).toMatch(/after its task had ended/);
});

test("a failure after allowErrors says that writes were discarded", async () => {
  const map = (context) => {
    copy(context);
    throw new Error("no customer");
  };
  const run = await runScript({ map }, { input: { 8: "a" }, allowErrors: true });

  expect(failureOf(() => verify(run.map).write("8", "a")).message).toMatch(
    /map threw on the key "8".*discarded.*no customer/,
  );
});

test.each([
  ["b c a", "a b c"],
  ["30 4 200", "4 30 200"],
  ["30 4 x", "30 4 x"],
])("the keys %s are summarized as %s", async (given, sorted) => {
  const results = given.split(" ").map((id) => ({ id }));
  const { summary } = await runScript({ map: copy, reduce: joined }, { results });
  for (const { keys } of [summary.mapSummary, summary.reduceSummary])
    expect(listOf(keys)).toEqual(sorted.split(" ").map((key) => `${key} 1 COMPLETE`));
});

test("input over a limit is NetSuite's error in getInputData", async () => {
  const returning = (data) => ({ getInputData: () => data, map() {} });
  const long = returning({ ["k".repeat(3001)]: 1 });
  await expect(runScript(long)).rejects.toMatchObject({ name: "KEY_LENGTH_IS_OVER_3000_BYTES" });
  const { summary } = await runScript(returning(["v".repeat(11e6)]), { allowErrors: true });
  expect(summary.inputSummary.error).toContain("VALUE_LENGTH_IS_OVER_10_MB");
  await runScript(returning({ ["k".repeat(3000)]: 1 }));
});
