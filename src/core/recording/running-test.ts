// Asks Jest or Vitest which test is running. Under any other runner, none ever is.

/** One run of a test, with its beforeEach and afterEach hooks. A retry is another. */
export interface TestRun {
  readonly test: { readonly name: string };
  readonly attempt: number;
}

/** The test that is running, unless it is concurrent. In beforeAll and afterAll there is none. */
export function soleTest(): TestRun | undefined {
  if (!HAS_RUNNER) return undefined;
  const task = globals.__vitest_worker__?.current;
  return task ? soleVitestTest(task) : soleJestTest();
}

/** Whether a test is running, and `run` was another one. */
export function isEarlierTest(run: TestRun | undefined): run is TestRun {
  if (!run) return false;
  const now = soleTest();
  return now ? now.test !== run.test || now.attempt !== run.attempt : isInConcurrentTest();
}

function isInConcurrentTest(): boolean {
  const task = globals.__vitest_worker__?.current;
  if (!task) return isInConcurrentJestTest();
  // Once one of several concurrent tests has ended, their suite is the current task.
  return (task.tasks ?? [task]).some((it) => it.type === "test" && it.result?.state === "run");
}

/** Jest keeps the state of its expect() under this symbol. Its setupFiles run before that. */
const JEST_EXPECT: unique symbol = Symbol.for("$$jest-matchers-object");

/** Jest 30 has this symbol, and Jest 29 does not. */
export const JEST_HANDLERS: unique symbol = Symbol.for("EVENT_HANDLERS");

export interface RunnerGlobals {
  [JEST_EXPECT]?: { state: { currentConcurrentTestName?: () => string | undefined } };
  __vitest_worker__?: { current?: VitestTask };
}

const globals = globalThis as RunnerGlobals;

export const IS_VITEST = "__vitest_worker__" in globals;

/**
 * Both are set before any code of a user runs. Without a runner, looking for a test would slow
 * every write by a tenth.
 */
const HAS_RUNNER = process.env.JEST_WORKER_ID !== undefined || IS_VITEST;

// Jest

export interface JestTest {
  name: string;
  concurrent: boolean;
  invocations: number;
  status: string | null;
  errors: unknown[];
}

export interface JestBlock {
  concurrent?: boolean;
  children?: JestBlock[];
}

export interface JestState {
  unhandledErrors: unknown[];
  currentlyRunningTest: JestTest | null;
  rootDescribeBlock: JestBlock;
}

export function jestStateIn(owner: object): JestState | undefined {
  const symbols = Object.getOwnPropertySymbols(owner);
  const key = symbols.find(({ description }) => description === "JEST_STATE_SYMBOL");
  return key && (Reflect.get(owner, key) as JestState);
}

/** A test file has one state, and the search for it is too slow for every call. */
let jestState: JestState | undefined;

function soleJestTest(): TestRun | undefined {
  jestState ??= globals[JEST_EXPECT] && jestStateIn(globals);
  const test = jestState?.currentlyRunningTest;
  // A test that was skipped stays the running one until the next starts.
  if (!test || test.concurrent || test.status === "skip" || test.status === "todo") {
    return undefined;
  }
  // Jest 29 runs all concurrent tests beside the others.
  if (!(JEST_HANDLERS in globals) && isInConcurrentJestTest()) return undefined;
  return { test, attempt: test.invocations };
}

function isInConcurrentJestTest(): boolean {
  if (globals[JEST_EXPECT]?.state.currentConcurrentTestName?.() === undefined) return false;
  if (!(JEST_HANDLERS in globals)) return true;
  // Jest 30 gives that name to any test, and still has it when it copies the values of a failure.
  const isUnderWay = (it: JestBlock & Partial<JestTest>): boolean =>
    it.children?.some(isUnderWay) ?? (!!it.concurrent && !!it.invocations && !it.status);
  return isUnderWay(jestState!.rootDescribeBlock);
}

// Vitest

export interface VitestTask {
  type: string;
  name: string;
  concurrent?: boolean;
  suite?: VitestTask;
  tasks?: VitestTask[];
  result?: { state: string; retryCount?: number; repeatCount?: number };
}

export function isSoleTask(task: VitestTask | undefined): task is VitestTask {
  return task?.type === "test" && !isConcurrent(task);
}

function isConcurrent(task: VitestTask | undefined): boolean {
  return task !== undefined && (task.concurrent === true || isConcurrent(task.suite));
}

function soleVitestTest(task: VitestTask): TestRun | undefined {
  if (!isSoleTask(task)) return undefined;
  const { retryCount = 0, repeatCount = 0 } = task.result ?? {};
  return { test: task, attempt: retryCount + repeatCount };
}
