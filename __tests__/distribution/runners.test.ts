import { basename } from "node:path";
import { consumer, runJest } from "../support/consumer";

const HELP = `
  const wait = (ms = 5) => new Promise((resolve) => realTimeout(resolve, ms));
  const used = () => { const context = m.mockContext(); context.write("a", 1); return context; };
  const slowDriver = (value) => new m.MapDriver(async (k, v, context) => { await wait(); context.write(k, v); })
    .withInput("a", 1).withOutput("a", value);`;

const valid = {
  "plain tests and sinon": `
    test("verifies", () => { m.verify(used()).write(sinon.match.string, 1); });
    test("shares the test's copy of sinon", () => {
      sinon.assert.calledWith(used().write, "a", sinon.match.number);
      assert.throws(() => sinon.assert.neverCalledWith(used().write, "a", sinon.match.number));
    });
    test("expects misuse", () => { assert.throws(() => m.verify(used()).times(-1), m.UsageError); });`,
  "the runner's assertions": `
    test("reads the calls", () => {
      const context = m.mockContext();
      context.write(new m.Text("a"), new m.IntWritable(1));
      if (!expect) return;
      expect(context.write).toHaveBeenCalledWith(new m.Text("a"), expect.any(m.IntWritable));
      expect(context.write).not.toHaveBeenCalledWith(new m.Text("a"), new m.VIntWritable(1));
      m.verify(context).write(expect.any(m.Text), expect.any(Number));
      if (expect.toBeOneOf) m.verify(context).write(expect.toBeOneOf(["a"]), 1);
      m.verify(context).never().write(expect.not.stringContaining("a"), 1);
    });`,
  "cleanup in afterEach": `
    let context;
    afterEach(() => { m.verify(context).write("a", 1); m.clearInvocations(context); sinon.restore(); });
    test("first", () => { context = used(); });
    test("second", () => { context = used(); });`,
  "mocks of every kind that stay globals": `
    test("keep their calls", () => {
      const context = m.mockContext();
      class Logger { level = 1; debug() {} }
      const mocks = {
        context, emit: m.mockEmit(), collector: m.mockOutputCollector(), reporter: m.mockReporter({ sinon }),
        counter: context.getCounter("g", "n"), side: m.namedOutput(context, "side"),
        log: m.spy({ level: 1, debug() {} }), logger: m.spy(new Logger()), frozen: m.spy(Object.freeze({ debug() {} })),
        cache: m.spy(new Map()), list: m.spy([1]), mapContext: netSuite.mockMapContext({ key: 1, value: 1 }),
        stage: m.during(context, () => context.progress()), driven: new m.MapDriver(m.Mapper).getContext(),
      };
      Object.assign(globalThis, mocks, { write: context.write, counters: context.getCounters() });
      const calls = {
        context: ["write", "a", 1], emit: ["emit", "a", 1], collector: ["collect", "a", 1], reporter: ["progress"],
        counter: ["increment", 1], side: ["write", "a", 1], log: ["debug"], logger: ["debug"], frozen: ["debug"],
        cache: ["set", 1, 1], list: ["push", 2], mapContext: ["write", "a", "1"], driven: ["progress"],
      };
      for (const [name, [method, ...args]] of Object.entries(calls)) (name === "emit" ? emit : mocks[name][method])(...args);
      resetModules();
      for (const [name, [method, ...args]] of Object.entries(calls)) m.verify(mocks[name])[method](...args);
      m.verify(stage).progress();
      assert.throws(() => emit.mockClear(), m.UsageError);
      expect?.(emit).toHaveBeenCalledWith("a", 1);
    });`,
  "counters under the runner's equality": `
    const counted = (...names) => {
      const context = m.mockContext();
      for (const name of names) context.getCounter(name, name).increment(name === "zero" ? 0 : 1);
      return context.getCounters();
    };
    test("compare as their totals", () => {
      for (const [other, isEqual] of [
        [{ a: { a: 1 }, b: { b: 1 } }, true], [counted("b", "zero", "a"), true], [{}, false], [counted("a", "b", "b"), false],
      ]) {
        (isEqual ? assert.deepStrictEqual : assert.notDeepStrictEqual)(counted("a", "b"), other);
        if (!expect) continue;
        const claim = isEqual ? expect(counted("a", "b")) : expect(counted("a", "b")).not;
        claim.toEqual(other);
        claim.toStrictEqual(other);
      }
      expect?.(counted("a").findCounter("a", "a")).not.toEqual(counted("a", "a").findCounter("a", "a"));
    });`,
  "awaited arguments and drivers": `
    test("argument", async () => { m.verify(used()).write(await wait().then(() => "a"), 1); });
    test("awaited", async () => { await slowDriver(1).runTest(); });
    test("returned", () => slowDriver(1).runTest());
    test("awaited late", async () => { const run = slowDriver(1).runTest(); await wait(40); await run; });
    test("rejected", () => assert.rejects(slowDriver(2).runTest(), m.VerificationError));`,
  "fake timers": `
    test("faked", async () => {
      fakeTimers();
      m.verify(used()).write(await "a", 1);
      await new m.MapDriver(async (k, v, context) => context.write(k, v)).withInput(1, 1).run();
    });`,
  "waiting under fake timers": `
    test("waits", async () => {
      fakeTimers();
      const context = m.mockContext();
      realTimeout(() => context.write("a", 1), 5);
      await m.verify(context).timeout(60000).write("a", 1);
      await m.verify(context).after(5).never().write("b", 1);
    });`,
  "concurrent tests": `
    concurrently({
      slow: async () => { m.verify(used()).write(await wait(80).then(() => "a"), 1); },
      driver: () => slowDriver(1).runTest(),
      quick: async () => {},
    });
    test("after them", () => {});`,
};

const unfinished = /unfinished verification at \S+\.test\.[cm]js:\d+/;
const notAwaited = /runTest\(\) at \S+ is async, and the test did not await it/;

const faulty = {
  "a wrong count": [
    `test("t", () => { m.verify(used()).times(2).write("a", 1); });`,
    /2 times, but it was called 1 time/,
  ],
  "a wrong bigint in a cycle": [
    `test("t", () => {
      const [context, value] = [m.mockContext(), { n: 1n }];
      context.write("a", Object.assign(value, { value }));
      m.verify(context).write("a", { n: 2n });
    });`,
    /at n is 1n, but 2n was wanted/,
  ],
  "wrong counters": [
    `const counted = () => { const context = m.mockContext(); context.getCounter("Log", "BAD").increment(); return context; };
     const equal = (a, b) => (expect ? expect(a).toEqual(b) : assert.deepStrictEqual(a, b));
     test("all", () => equal(counted().getCounters(), { Log: { BAD: 2 } }));
     test("one", () => equal(counted().getCounter("Log", "BAD"), {}));
     concurrently({ a: () => wait(), b: () => wait() });`,
    /BAD/,
  ],
  "verify alone": [`test("t", () => { m.verify(used()); }); test("next", () => {});`, unfinished],
  "a mode on the last line": [
    `test("t", () => {}); test("last", async () => { await wait(); m.verify(used()).times(3); });`,
    unfinished,
  ],
  "unfinished outside a test": [`m.verify(used()); test("t", () => {});`, unfinished],
  "unfinished in afterEach": [
    `afterEach(() => { m.verify(used()); }); test("t", () => {});`,
    unfinished,
  ],
  "unfinished under fake timers": [
    `test("t", () => { fakeTimers(); m.verify(used()); });`,
    unfinished,
  ],
  "unfinished among concurrent tests": [
    `concurrently({ a: async () => { m.verify(used()); }, b: () => wait() });`,
    unfinished,
  ],
  "expectations that run() does not check": [
    `test("t", () => { new m.MapDriver(m.Mapper).withInput("a", 1).withOutput("wrong", 1).run(); });`,
    /were never checked/,
  ],
  "a late write that the job catches": [
    `const late = (k, v, context) => [k].forEach(async (x) => { await 0; try { context.write(x, v); } catch {} });
     test("t", () => { new m.MapDriver(late).withInput("a", 1).runTest(); });`,
    /after its task had ended/,
  ],
  "a callback of each() whose error the script catches": [
    `const summarize = ({ output }) => { try { output.iterator().each(() => {}); } catch {} };
     test("t", () => { summarize(netSuite.mockSummary({ output: [["a", 1]] })); });`,
    /At \S+\.test\.[cm]js:\d+, The callback of each\(\) returned undefined/,
  ],
  "a waiting verification not awaited": [
    `test("t", () => { m.verify(used()).timeout(50).write("a", 1); });`,
    /timeout\(\) at \S+ is async, and the test did not await it/,
  ],
  "a passing run not awaited": [`test("t", () => { slowDriver(1).runTest(); });`, notAwaited],
  "a failing run not awaited": [
    `test("t", async () => { slowDriver(2).runTest(); await wait(40); });`,
    notAwaited,
  ],
};

const lateValid = {
  "first loaded in a test": `test("t", async () => { m = await load(); m.verify(used()).write("a", 1); }); test("u", () => {});`,
  "first loaded in a hook": `before(async () => { m = await load(); }); test("t", () => { m.verify(used()).write("a", 1); });`,
};

const lateFaulty = {
  "unfinished and first loaded in a test": [
    `test("t", async () => { m = await load(); m.verify(used()); });`,
    unfinished,
  ],
};

const SHARED = `const emit = m.mockEmit(), context = m.mockContext();
  const refused = (check) => assert.throws(check, { name: "UsageError", message: /earlier test.*beforeEach.*clearInvocations/ });`;

/** One mock in several tests, whose runner clears its own mocks. Each of these files passes. */
const sharing = {
  "refuses the calls of an earlier test": `
    beforeEach(() => { clearAllMocks(); });
    test("emits", () => { emit("a", 1); m.verify(emit).emit("a", 1); });
    test.skip("skipped", () => {});
    describe("later", () => {
      test("only verifies", () => refused(() => m.verify(emit).emit("a", 1)));
      test("emits too", () => { emit("b", 1); refused(() => m.verify(emit).emit("b", 1)); });
    });`,
  "refuses the calls of an earlier beforeEach": `
    beforeEach(() => { emit("a", 1); });
    test("first", () => { m.verify(emit).emit("a", 1); });
    test("second", () => refused(() => m.verify(emit).atLeastOnce().emit("a", 1)));`,
  "refuses the calls of an earlier try": `
    let tries = 0;
    retried(() => {
      if (++tries > 1) return refused(() => m.verify(emit).emit("a", 1));
      emit("a", 1);
      throw new Error("The first try fails.");
    });`,
  "refuses them in a file with concurrent tests": `
    concurrently({ a: () => wait(30), b: () => wait() });
    test("emits", () => { emit("a", 1); });
    test("only verifies", () => refused(() => m.verify(emit).emit("a", 1)));`,
  "refuses them in a concurrent test": `
    test("emits", () => { emit("a", 1); });
    concurrently({
      quick: async () => {},
      slow: async () => { await wait(300); refused(() => m.verify(emit).emit("a", 1)); },
    });`,
  "allows one run in beforeAll": `
    test.skip("skipped", () => {});
    test.todo("to do");
    describe("a run", () => {
      before(() => { emit("a", 1); });
      test("first", () => { m.verify(emit).emit("a", 1); });
      test("second", () => { m.verify(emit).emit("a", 1); });
    });`,
  "keeps the calls of every beforeAll": `
    for (const count of [1, 2]) describe("run " + count, () => {
      before(() => { emit("a", 1); });
      test("sees all runs so far", () => { m.verify(emit).times(count).emit("a", 1); });
    });`,
  "allows afterAll": `
    test("first", () => { emit("a", 1); });
    test("second", () => { emit("a", 1); });
    test.skip("skipped", () => {});
    afterAll(() => { m.verify(emit).times(2).emit("a", 1); });`,
  "allows concurrent tests": `
    const own = (ms) => async () => {
      const mine = m.mockEmit();
      mine("a", 1); await wait(ms); mine("a", 1); emit(ms, 1); await wait(ms);
      m.verify(mine).times(2).emit("a", 1);
      m.verify(emit).emit(ms, 1);
    };
    test("before them", () => wait(15));
    test("also before them", () => wait(15));
    concurrently({ a: own(5), b: own(20), c: own(40) });
    test("after them", () => { m.verify(emit).emit(5, 1); });`,
  "allows during and clearInvocations": `
    beforeEach(() => { m.clearInvocations(context); });
    for (const name of ["a", "b"]) test(name, () => {
      m.verify(m.during(emit, () => emit(name, 1))).only().emit(name, 1);
      context.write(name, 1);
      m.verify(context).only().write(name, 1);
    });`,
};

const together = `const concurrently = (tests) => Object.entries(tests).forEach(([name, body]) => test.concurrent(name, body));`;

const jestRunner = (core) => ({
  prelude: (
    take,
  ) => `${take("{ afterAll, afterEach, beforeAll: before, beforeEach, describe, expect, jest: timers, test }", "@jest/globals")}
    const fakeTimers = () => timers.useFakeTimers(), clearAllMocks = () => timers.clearAllMocks(), resetModules = () => timers.resetModules(); ${together}
    const retried = (body) => { timers.retryTimes(1); test("retried", body); };`,
  run: (project) =>
    reports(
      runJest(project, core, { transform: {}, testRegex: "\\.test\\.[cm]js$", clearMocks: true }),
    ),
});

/** Each runner returns, for each test file, whether it passed and what it printed. */
const runners = {
  jest: jestRunner("@jest/core"),
  "jest 29": jestRunner("jest-core-29"),
  vitest: {
    // Vitest itself cannot be required, but a test file may require everything else.
    prelude:
      () => `const { afterAll, afterEach, beforeAll: before, beforeEach, describe, expect, test, vi } = await import("vitest");
      const fakeTimers = () => vi.useFakeTimers(), clearAllMocks = () => vi.clearAllMocks(), resetModules = () => vi.resetModules(); ${together}
      const retried = (body) => test("retried", { retry: 1 }, body);`,
    run({ run, save }) {
      save("vitest.config.mjs", "export default { test: { clearMocks: true } };");
      return reports(run("vitest run --reporter=json"));
    },
  },
  "node:test": {
    prelude: (take) => `${take("{ afterEach, before, describe, mock, test }", "node:test")}
      const expect = undefined, fakeTimers = () => mock.timers.enable(), resetModules = () => {};
      const concurrently = (tests) => describe("together", { concurrency: true },
        () => Object.entries(tests).forEach(([name, body]) => test(name, body)));`,
    run: ({ run }, files) =>
      Object.fromEntries(
        files.map((file) => {
          const { status, stdout } = run(`node --test ${file}`);
          return [file, { passed: status === 0, text: stdout }];
        }),
      ),
  },
};

function reports({ stdout }) {
  return Object.fromEntries(
    JSON.parse(stdout).testResults.map(({ name, status, message, assertionResults }) => [
      basename(name),
      {
        // Jest calls a file that has skipped tests "focused".
        passed: status !== "failed",
        text: [message, ...assertionResults.flatMap((test) => test.failureMessages)].join("\n"),
        statuses: assertionResults.map((test) => test.status),
      },
    ]),
  );
}

const systems = {
  cjs: { take: (names, from) => `const ${names} = require("${from}");`, load: `require("mrmock")` },
  mjs: {
    take: (names, from) => `import ${names.replace(/: /g, " as ")} from "${from}";`,
    load: `import("mrmock")`,
  },
};

describe.each(
  Object.keys(runners).flatMap((runner) => ["cjs", "mjs"].map((system) => [runner, system])),
)("%s, from %s", (runner, system) => {
  const fileOf = (name) => `${name.replace(/\W+/g, "-")}.test.${system}`;
  const knowsTests = runner !== "node:test";
  let results;

  beforeAll(() => {
    const { take, load } = systems[system];
    const file = (body, isLate) => `${runners[runner].prelude(take)}
        ${take("assert", "node:assert")} ${take("sinon", "sinon")}
        ${isLate ? "let m;" : take(system === "cjs" ? "m" : "* as m", "mrmock")}
        ${body.includes("netSuite.") ? take(system === "cjs" ? "netSuite" : "* as netSuite", "mrmock/netsuite") : ""}
        const load = async () => ${load}, realTimeout = setTimeout; ${HELP} ${body}`;
    const shared = Object.entries(knowsTests ? sharing : {}).map(([name, body]) => [
      name,
      SHARED + body,
    ]);
    const files = Object.fromEntries(
      [...Object.entries({ ...valid, ...faulty, ...lateValid, ...lateFaulty }), ...shared].map(
        ([name, entry]) => [fileOf(name), file([entry].flat()[0], name.includes("first loaded"))],
      ),
    );
    results = runners[runner].run(
      consumer(`${runner.replace(/\W/, "-")}-${system}`, files),
      Object.keys(files),
    );
  });

  test.each(Object.keys({ ...valid, ...lateValid }))("raises no alarm for %s", (name) => {
    const { passed, text } = results[fileOf(name)];
    expect(passed || text).toBe(true);
  });

  test.each(Object.entries({ ...faulty, ...lateFaulty }))("fails %s", (name, [, message]) => {
    expect(results[fileOf(name)]).toMatchObject({
      passed: false,
      text: expect.stringMatching(message),
    });
  });

  if (knowsTests) {
    test.each(Object.keys(sharing))("with a shared mock, it %s", (name) => {
      const { passed, text } = results[fileOf(name)];
      expect(passed || text).toBe(true);
    });

    test("reports a failed comparison of counters as that of any value", () => {
      const { statuses, text } = results[fileOf("wrong counters")];
      expect(statuses).toEqual(["failed", "failed", "passed", "passed"]);
      expect(text).not.toContain("UsageError");
    });

    test("blames the test that left the verification open, and no other", () => {
      expect(results[fileOf("verify alone")].statuses).toEqual(["failed", "passed"]);
      expect(results[fileOf("unfinished among concurrent tests")].statuses).toEqual([
        "passed",
        "passed",
      ]);
    });
  }
});

describe.each(
  ["@jest/core", "jest-core-29"].flatMap((core) =>
    ["mrmock", "mrmock/netsuite"].map((entry) => [core, entry]),
  ),
)("under %s, with setupFiles that load %s", (core, entry) => {
  test("unfinished work and a shared mock still fail their test", () => {
    const file = (body) => `const m = require("mrmock"); ${HELP} ${body}`;
    const project = consumer(`setup-${core}-${entry}`.replace(/\W/g, "-"), {
      "setup.cjs": `require("${entry}"); globalThis.shared = require("mrmock").mockContext();`,
      "shared.test.cjs": file(
        `test("a", () => { shared.write("a", 1); }); test("b", () => { m.verify(shared).write("a", 1); });`,
      ),
      "valid.test.cjs": file(`test("t", () => { m.verify(used()).write("a", 1); });`),
      "verify.test.cjs": file(faulty["verify alone"][0]),
      "driver.test.cjs": file(faulty["expectations that run() does not check"][0]),
    });
    const config = { transform: {}, testRegex: "\\.test\\.cjs$", setupFiles: ["./setup.cjs"] };
    expect(reports(runJest(project, core, config))).toMatchObject({
      "valid.test.cjs": { passed: true },
      "shared.test.cjs": { statuses: ["passed", "failed"] },
      "verify.test.cjs": {
        statuses: ["failed", "passed"],
        text: expect.stringMatching(unfinished),
      },
      "driver.test.cjs": { statuses: ["failed"], text: expect.stringMatching(/never checked/) },
    });
  });
});

test("a Vitest fixture with the scope of a file counts as part of its first test", () => {
  const { run } = consumer("vitest-fixture", {
    "a.test.mjs": `import { test as base } from "vitest"; import * as m from "mrmock";
      const filled = async ({}, use) => { const emit = m.mockEmit(); emit("a", 1); await use(emit); };
      const test = base.extend({ emit: [filled, { scope: "file" }] });
      for (const name of ["first", "second"]) test(name, ({ emit }) => { m.verify(emit).emit("a", 1); });`,
  });
  expect(reports(run("vitest run --reporter=json"))["a.test.mjs"]).toMatchObject({
    statuses: ["passed", "failed"],
    text: expect.stringMatching(/earlier test, "first"/),
  });
});
