import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { consumer, PACKED, ROOT, TSCONFIG } from "../support/consumer";

const EXAMPLE = join(ROOT, "examples", "netsuite-overdue");

test("the example and the page's tests pass under Oracle's preset, which the page shows", () => {
  const page = readFileSync(join(ROOT, "docs", "netsuite.md"), "utf8");
  const [config, setup, ...tests] = Array.from(
    page.matchAll(/^```js\n([^]*?)^```/gm),
    (match) => match[1],
  );
  expect([config, setup]).toEqual(
    ["jest.config.js", "jest.setup.js"].map((name) => readFileSync(join(EXAMPLE, name), "utf8")),
  );

  const { folder, run } = consumer("netsuite", { "page.test.js": tests.join("\n") });
  cpSync(EXAMPLE, folder, { recursive: true });
  symlinkSync(join(PACKED, "node_modules"), join(folder, "node_modules"));
  const { testResults } = JSON.parse(run("jest --json").stdout);
  expect(testResults.map(({ status, message }) => message || status)).toEqual(["passed", "passed"]);
});

test("a script that is typed with @hitc/netsuite-types takes the mocks", () => {
  const program = `
    import type { EntryPoints } from "@hitc/netsuite-types/N/types";
    import { any, captor, emissions, greaterThan, verify, verifyFrequencies, verifyWrites } from "mrmock";
    import { mockMapContext, mockReduceContext, mockSummary, runScript } from "mrmock/netsuite";
    declare const getInputData: EntryPoints.MapReduce.getInputData, map: EntryPoints.MapReduce.map;
    declare const reduce: EntryPoints.MapReduce.reduce, summarize: EntryPoints.MapReduce.summarize;
    declare const config: EntryPoints.MapReduce.config;
    const context = mockMapContext({ key: 7, value: { total: 1 } });
    map(context);
    reduce(mockReduceContext({ key: "a", values: [1] }));
    summarize(mockSummary({ output: [["a", 1]] }));
    verify(context).write("a", { total: greaterThan(1) });
    verify(context).write({ key: 7, value: captor<string>().capture() });
    verifyWrites(context, [[7, { total: any() }], ["a", null]]);
    verifyFrequencies(context, { a: 1 });
    emissions(context).pairs() satisfies [string, string][];
    emissions(context).countByKey().get("a");
    export const run = runScript({ getInputData, map, reduce, summarize, config }).then((it) => verify(it.reduce));
    // @ts-expect-error
    mockSummary().inputSummary.errors;
    // @ts-expect-error
    context.value.total;
    // @ts-expect-error
    reduce(context);`;
  const { run } = consumer("netsuite-types", { "tsconfig.json": TSCONFIG, "a.cts": program });
  expect(run("tsc --declaration --outDir out")).toMatchObject({ stdout: "", status: 0 });
});
