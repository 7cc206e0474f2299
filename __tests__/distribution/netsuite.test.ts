import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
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

test("the set-up fails a test whose script logs a programming error, and no other", () => {
  const page = readFileSync(join(ROOT, "docs", "netsuite.md"), "utf8");
  const [remedy] = /^jest.mock\("N\/runtime".*/m.exec(page)!;
  const { folder, run } = consumer("netsuite-log", {
    "script.js": `define(["N/log", "N/runtime"], (nLog, runtime) => {
      const days = runtime.getCurrentScript().getParameter({ name: "days" });
      const caught = (work, report) => () => { try { work(); } catch (e) { report(e); } };
      return {
        days,
        module: caught(() => null.id, (e) => nLog.error({ title: "t", details: e })),
        debug: caught(() => null.id, (e) => log.debug("t", e.message)),
        undeclared: caught(() => total, (e) => nLog.audit("t", String(e))),
        locked: caught(() => { throw new Error("The record is locked."); }, (e) => nLog.error("t", e)),
      };
    });`,
    "log.test.js": `import script from "./script";
      jest.mock("N/log");
      ${remedy}
      afterEach(() => { jest.clearAllMocks(); });
      for (const name of ["module", "debug", "undeclared"]) test(name, () => script[name]());
      test("locked", () => { script.locked(); expect(log.error).toHaveBeenCalledTimes(1); });
      test("meant", () => { script.debug(); logged.length = 0; });
      test("parameter", () => expect(script.days).toBe("30"));`,
  });
  cpSync(EXAMPLE, folder, { recursive: true });
  symlinkSync(join(PACKED, "node_modules"), join(folder, "node_modules"));
  const [{ assertionResults }] = JSON.parse(run("jest --json log.test").stdout).testResults;
  expect(assertionResults.map(({ status }) => status)).toEqual([
    ...Array(3).fill("failed"),
    ...Array(3).fill("passed"),
  ]);
});

test("a script in TypeScript is tested as tsc compiles it, with import * as", () => {
  const { outputText } = ts.transpileModule(
    `import * as log from "N/log";
     export function map(context: { key: string; write(key: string, value: object): void }) {
       log.debug("map", context.key);
       context.write(context.key, { total: 5 });
     }`,
    { compilerOptions: { module: ts.ModuleKind.AMD, target: ts.ScriptTarget.ES2020 } },
  );
  const { folder, run } = consumer("netsuite-compiled", {
    "src/FileCabinet/SuiteScripts/compiled.js": outputText,
    "compiled.test.js": `import { captor, verify } from "mrmock";
      import { runScript } from "mrmock/netsuite";
      import * as script from "SuiteScripts/compiled";
      test("map", async () => {
        const [whole, part] = [captor(), captor()];
        const run = await runScript(script, { input: ["a"] });
        verify(run.map).write("0", whole.capture());
        verify(run.map).write("0", { total: part.capture() });
        expect([whole.getValue(), part.getValue()]).toEqual(['{"total":5}', 5]);
      });`,
  });
  cpSync(EXAMPLE, folder, { recursive: true });
  symlinkSync(join(PACKED, "node_modules"), join(folder, "node_modules"));
  const [{ status, message }] = JSON.parse(run("jest --json compiled.test").stdout).testResults;
  expect(message || status).toBe("passed");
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
