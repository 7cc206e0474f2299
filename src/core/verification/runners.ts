import {
  isSoleTask,
  JEST_HANDLERS,
  type JestBlock,
  type JestState,
  jestStateIn,
  type JestTest,
  type RunnerGlobals,
  type VitestTask,
} from "../recording/running-test";
import { beforeEachBegin, now, takeComplaint, validateUsage } from "./pending";

// A test answers for what it left open. Concurrent tests overlap, and one of them may be awaiting
// an argument when another ends, so what they leave open fails the file instead.

let isWatching = false;

/** Makes the test runner fail a test, or at least the run, that leaves something unfinished. */
export function watchRunner(): void {
  if (isWatching) return;
  isWatching = true;
  const globals = globalThis as Globals;
  if (globals.__vitest_index__) return watchVitest(globals.__vitest_index__, globals);
  if (watchJest(globals)) return;
  // Jest's setupFiles run before its test runner is there, so we look again when there is a need.
  beforeEachBegin(() => watchJest(globals) && beforeEachBegin(undefined));
  (globals.afterAll ?? globals.after)?.(() => validateUsage());
  process.on("exit", () => {
    const error = takeComplaint();
    if (!error) return;
    console.error(error.stack);
    process.exitCode ||= 1;
  });
}

/** Returns false if Jest is not there. */
function watchJest(globals: Globals): boolean {
  const handlers = globals[JEST_HANDLERS];
  const state = jestStateIn(globals);
  if (handlers) handlers.push(jestHandler());
  else if (state) watchJest29(state);
  return handlers !== undefined || state !== undefined;
}

interface Globals extends RunnerGlobals {
  /** Jest 30's event handlers. Unlike a hook, one may be added at any time. */
  [JEST_HANDLERS]?: JestHandler[];
  /** Vitest's API. CommonJS cannot import it, but Vitest keeps it here for import.meta.vitest. */
  __vitest_index__?: Vitest;
  afterAll?: (hook: () => void) => void;
  after?: (hook: () => void) => void;
}

type JestHandler = (event: { name: string; test?: JestTest }, state?: Partial<JestState>) => void;

function jestHandler(): JestHandler {
  let start = 0;
  return ({ name, test }, state) => {
    if (name === "run_finish") {
      const error = takeComplaint();
      if (error) state!.unhandledErrors!.push(error);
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

/**
 * Jest 29 keeps its event handlers to itself, and takes no hook once the tests run. But it notes
 * each test's start and end in its state, and reads the unhandled errors when the file ends.
 */
function watchJest29(state: JestState): void {
  const handle = jestHandler();
  const hasConcurrent = (block: JestBlock): boolean =>
    !!block.concurrent || !!block.children?.some(hasConcurrent);
  // It starts all concurrent tests at once, beside the others.
  let overlaps: boolean | undefined;
  onAccess(state, "currentlyRunningTest", (test, next) => {
    if (next === undefined || (overlaps ??= hasConcurrent(state.rootDescribeBlock))) return;
    if (next) handle({ name: "test_start", test: next });
    else if (test) handle({ name: "test_done", test });
  });
  onAccess(state, "unhandledErrors", (unhandledErrors) =>
    handle({ name: "run_finish" }, { unhandledErrors }),
  );
}

/** Calls the listener before each read of a property, and before each write with the next value. */
function onAccess<T, Key extends keyof T>(
  owner: T,
  key: Key,
  listener: (value: T[Key], next?: T[Key]) => void,
): void {
  // After jest.resetModules(), another copy of this package may be listening already.
  const earlier = Object.getOwnPropertyDescriptor(owner, key)!;
  let own = earlier.value as T[Key];
  const read = (): T[Key] => (earlier.get ? (earlier.get() as T[Key]) : own);
  Object.defineProperty(owner, key, {
    get() {
      listener(read());
      return read();
    },
    set(next: T[Key]) {
      listener(read(), next);
      if (earlier.set) earlier.set(next);
      else own = next;
    },
  });
}

interface Vitest {
  afterAll(hook: () => void): void;
  onTestFinished(hook: () => void): void;
}

function watchVitest(vitest: Vitest, globals: Globals): void {
  let watched: VitestTask | undefined;
  beforeEachBegin(() => {
    const test = globals.__vitest_worker__?.current;
    if (test === watched || !isSoleTask(test)) return;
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
