// The runners here are stand-ins. The tests of the packed package use the real ones.

const realGlobal = globalThis as any;

afterEach(() => jest.restoreAllMocks());

/** Loads a new copy of the watcher, which takes `globals` for the global object. */
function watch(globals) {
  let runners, pending;
  jest.isolateModules(() => {
    runners = require("../../../src/core/verification/runners");
    pending = require("../../../src/core/verification/pending");
  });
  const exitListeners: any[] = [];
  const start = () => {
    const on = jest.spyOn(process, "on").mockImplementation((event, listener) => {
      if (event === "exit") exitListeners.push(listener);
      return process;
    });
    realGlobal.globalThis = globals;
    try {
      runners.watchRunner();
    } finally {
      realGlobal.globalThis = realGlobal;
      on.mockRestore();
    }
  };
  start();
  /** Begins something, and returns the function that finishes it. */
  const open = (name) => {
    const work = { site: {}, complaint: () => name };
    pending.begin(work);
    return () => pending.finish(work);
  };
  return { open, start, exitListeners };
}

const messages = (errors) => errors.map((error) => error.message);

function messagesOfHooks(hooks) {
  return hooks.flatMap((hook) => {
    try {
      hook();
      return [];
    } catch (error) {
      return [(error as Error).message];
    }
  });
}

// Each runner's test() and endFile() return the messages of the errors that it would report.

function jest30() {
  const handlers: any[] = [];
  const state = { unhandledErrors: [] };
  const send = (name, test?) => handlers.forEach((handler) => handler({ name, test }, state));
  return {
    handlers,
    globals: { [Symbol.for("EVENT_HANDLERS")]: handlers },
    test(body, { concurrent = false, fails = false } = {}) {
      const test = { concurrent, errors: fails ? [new Error("its own")] : [] };
      send("test_start", test);
      body(() => (send("hook_start"), send("test_fn_success", test)));
      send("test_done", test);
      return messages(test.errors);
    },
    endFile: () => (send("run_finish"), messages(state.unhandledErrors)),
  };
}

function jest29(children: any[] = [{ children: [{ concurrent: false }] }]) {
  const state: any = {
    unhandledErrors: [],
    currentlyRunningTest: null,
    rootDescribeBlock: { children },
  };
  return {
    state,
    globals: { [Symbol("other")]: {}, [Symbol("JEST_STATE_SYMBOL")]: state },
    test(body, { concurrent = false, fails = false } = {}) {
      const test = { concurrent, errors: fails ? [new Error("its own")] : [] };
      state.currentlyRunningTest = test;
      body(() => state.currentlyRunningTest);
      state.currentlyRunningTest = null;
      return messages(test.errors);
    },
    endFile: () => messages(state.unhandledErrors),
  };
}

function vitest() {
  const testHooks: any[] = [];
  const fileHooks: any[] = [];
  const worker: any = {};
  function run(task, body) {
    worker.current = task;
    body(() => {});
    // Vitest runs these hooks last to first.
    const errors = messagesOfHooks(testHooks.splice(0).reverse());
    worker.current = undefined;
    return errors;
  }
  return {
    run,
    testHooks,
    globals: {
      __vitest_worker__: worker,
      __vitest_index__: {
        afterAll: (hook) => fileHooks.push(hook),
        onTestFinished: (hook) => testHooks.push(hook),
      },
    },
    test(body, { concurrent = false, fails = false } = {}) {
      const result = { state: fails ? "fail" : "pass" };
      const errors = run({ type: "test", concurrent, suite: { type: "suite" }, result }, body);
      return fails ? ["its own", ...errors] : errors;
    },
    endFile: () => messagesOfHooks(fileHooks),
  };
}

describe.each<[string, () => any]>([
  ["Jest 30", jest30],
  ["Jest 29", jest29],
  ["Vitest", vitest],
])("under %s", (_, makeRunner) => {
  let runner, open, exitListeners;
  beforeEach(() => {
    runner = makeRunner();
    ({ open, exitListeners } = watch(runner.globals));
  });

  test("a test fails for all that it left open, and nothing else fails for it", () => {
    expect(runner.test(() => (open("a"), open("b")))).toEqual(["a\nb"]);
    expect(runner.test(() => {})).toEqual([]);
    expect(runner.test(() => open("c"))).toEqual(["c"]);
    expect(runner.endFile()).toEqual([]);
  });

  test("a test passes if it finishes in the end, whatever the runner does in between", () => {
    const body = (letRunnerWork) => {
      const finish = open("a");
      letRunnerWork();
      finish();
    };
    expect(runner.test(body)).toEqual([]);
    expect(runner.endFile()).toEqual([]);
  });

  test("a test that has failed keeps its own error alone", () => {
    expect(runner.test(() => open("a"), { fails: true })).toEqual(["its own"]);
    expect(runner.endFile()).toEqual([]);
  });

  test("what was left open outside the tests fails the file", () => {
    open("before");
    expect(runner.test(() => open("inside"))).toEqual(["inside"]);
    open("after");
    expect(runner.endFile()).toEqual(["before\nafter"]);
  });

  test("what a concurrent test left open fails the file", () => {
    expect(runner.test(() => open("a"), { concurrent: true })).toEqual([]);
    expect(runner.endFile()).toEqual(["a"]);
  });

  test("the process gets no exit listener", () => {
    expect(exitListeners).toEqual([]);
  });
});

test("a second entry point adds no second handler", () => {
  const runner = jest30();
  watch(runner.globals).start();
  expect(runner.handlers).toHaveLength(1);
});

describe("Jest 29", () => {
  test.each([
    ["at the top", [{ concurrent: false }, { concurrent: true }]],
    ["in a nested block", [{ children: [{ children: [{ concurrent: true }] }] }]],
  ])("blames no single test in a file with a concurrent test %s", (_, children) => {
    const runner = jest29(children);
    const { open } = watch(runner.globals);
    expect(runner.test(() => open("a"))).toEqual([]);
    expect(runner.endFile()).toEqual(["a"]);
  });

  test("may clear its running test when there is none", () => {
    const runner = jest29();
    watch(runner.globals).open("a");
    runner.state.currentlyRunningTest = null;
    expect(runner.state.currentlyRunningTest).toBeNull();
    expect(runner.endFile()).toEqual(["a"]);
  });

  test("is watched by each copy of the package", () => {
    const runner = jest29();
    const copies = [watch(runner.globals), watch(runner.globals)];
    expect(runner.test(() => copies[0].open("a"))).toEqual(["a"]);
    expect(runner.test(() => copies[1].open("b"))).toEqual(["b"]);
    copies.forEach((copy, i) => copy.open(`outside ${i}`));
    expect(runner.endFile().sort()).toEqual(["outside 0", "outside 1"]);
  });
});

describe("Vitest", () => {
  test.each([
    ["a hook of a suite", { type: "suite" }],
    ["a test of a concurrent suite", { type: "test", suite: { concurrent: true } }],
    ["a test deep in a concurrent suite", { type: "test", suite: { suite: { concurrent: true } } }],
  ])("fails the file for what %s left open", (_, task) => {
    const runner = vitest();
    const { open } = watch(runner.globals);
    expect(runner.run(task, () => open("a"))).toEqual([]);
    expect(runner.endFile()).toEqual(["a"]);
  });

  test("gets one hook for a test, and another when it retries that test", () => {
    const runner = vitest();
    const { open } = watch(runner.globals);
    const task = { type: "test" };
    const body = () => {
      open("a")();
      open("b");
      expect(runner.testHooks).toHaveLength(1);
    };
    expect(runner.run(task, body)).toEqual(["b"]);
    expect(runner.run(task, body)).toEqual(["b"]);
  });
});

test("a Jest that arrives after the setup files is found, and watched once", () => {
  const globals = {};
  const { open } = watch(globals);
  open("in a setup file")();
  const runner = jest30();
  Object.assign(globals, runner.globals);
  expect(runner.test(() => (open("a"), open("b")))).toEqual(["a\nb"]);
  expect(runner.handlers).toHaveLength(1);
});

describe("under another runner", () => {
  test.each(["afterAll", "after"])("its global %s() checks the file", (name) => {
    const hooks: any[] = [];
    const { open } = watch({ [name]: (hook) => hooks.push(hook) });
    expect(messagesOfHooks(hooks)).toEqual([]);
    open("a");
    expect(messagesOfHooks(hooks)).toEqual(["a"]);
  });

  test.each([
    ["succeeds if all is finished", [], 0, 0],
    ["fails if something is open", ["a"], 0, 1],
    ["keeps the code of an earlier failure", ["a"], 7, 7],
  ])("the process %s", (_, names, codeBefore, codeAfter) => {
    const { open, exitListeners } = watch({});
    names.forEach(open);
    const printed = jest.spyOn(console, "error").mockImplementation(() => {});
    const realProcess = process;
    const exiting = { exitCode: codeBefore };
    realGlobal.process = exiting;
    try {
      exitListeners.forEach((listener) => listener());
    } finally {
      realGlobal.process = realProcess;
    }
    expect(exiting.exitCode).toBe(codeAfter);
    expect(printed.mock.calls).toEqual(names.map((name) => [`UsageError: ${name}`]));
  });
});
