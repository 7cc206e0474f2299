import { beforeEachBegin, now, takeComplaint, validateUsage } from "./pending";

// A test answers for what it left open. Concurrent tests overlap, and one of them may be awaiting
// an argument when another ends, so what they leave open fails the file instead.

/** Makes the test runner fail a test, or at least the run, that leaves something unfinished. */
export function watchRunner(): void {
  const globals = globalThis as Globals;
  const jestHandlers = globals[JEST_HANDLERS];
  if (jestHandlers) return void jestHandlers.push(jestHandler());
  if (globals.__vitest_index__) return watchVitest(globals.__vitest_index__, globals);
  if (!hasOlderJestStarted()) (globals.afterAll ?? globals.after)?.(() => validateUsage());
  process.on("exit", () => {
    const error = takeComplaint();
    if (!error) return;
    console.error(error.stack);
    process.exitCode ||= 1;
  });
}

/** Jest 30 shares its event handlers by this symbol. Unlike a hook, one may be added at any time. */
const JEST_HANDLERS: unique symbol = Symbol.for("EVENT_HANDLERS");

interface Globals {
  [JEST_HANDLERS]?: JestHandler[];
  /** Vitest's API. CommonJS cannot import it, but Vitest keeps it here for import.meta.vitest. */
  __vitest_index__?: Vitest;
  __vitest_worker__?: { current?: VitestTask };
  afterAll?: (hook: () => void) => void;
  after?: (hook: () => void) => void;
}

type JestHandler = (
  event: { name: string; test?: { concurrent: boolean; errors: unknown[] } },
  state: { unhandledErrors: unknown[] },
) => void;

function jestHandler(): JestHandler {
  let start = 0;
  return ({ name, test }, state) => {
    if (name === "run_finish") {
      const error = takeComplaint();
      if (error) state.unhandledErrors.push(error);
    }
    if (!test || test.concurrent) return;
    if (name === "test_start") start = now();
    if (name === "test_done") {
      const error = takeComplaint(start);
      // A test that has failed may have been cut off in the middle of a verification.
      if (error && test.errors.length === 0) test.errors.push(error);
    }
  };
}

/** Jest 29 fails the file if a hook is added once the tests run. */
function hasOlderJestStarted(): boolean {
  return Object.getOwnPropertySymbols(globalThis).some(
    (key) =>
      key.description === "JEST_STATE_SYMBOL" &&
      (Reflect.get(globalThis, key) as { hasStarted: boolean }).hasStarted,
  );
}

interface VitestTask {
  type: string;
  concurrent?: boolean;
  suite?: VitestTask;
  result?: { state: string };
}

interface Vitest {
  afterAll(hook: () => void): void;
  onTestFinished(hook: () => void): void;
}

function watchVitest(vitest: Vitest, globals: Globals): void {
  const isConcurrent = (task?: VitestTask): boolean =>
    task !== undefined && (task.concurrent === true || isConcurrent(task.suite));
  let watched: VitestTask | undefined;
  beforeEachBegin(() => {
    const test = globals.__vitest_worker__?.current;
    if (test === watched || test?.type !== "test" || isConcurrent(test)) return;
    watched = test;
    const start = now();
    vitest.onTestFinished(() => {
      watched = undefined;
      const error = takeComplaint(start);
      if (error && test.result?.state !== "fail") throw error;
    });
  });
  vitest.afterAll(() => validateUsage());
}
