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
  const symbols = Object.getOwnPropertySymbols(globals);
  const stateKey = symbols.find((key) => key.description === "JEST_STATE_SYMBOL");
  if (handlers) handlers.push(jestHandler());
  else if (stateKey) watchJest29(Reflect.get(globals, stateKey) as JestState);
  return handlers !== undefined || stateKey !== undefined;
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

interface JestTest {
  concurrent: boolean;
  errors: unknown[];
}

interface JestBlock {
  concurrent?: boolean;
  children?: JestBlock[];
}

interface JestState {
  unhandledErrors: unknown[];
  currentlyRunningTest: JestTest | null;
  rootDescribeBlock: JestBlock;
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
 * Jest 29 keeps its event handlers to itself, and takes no hook once the tests run. But it notes each
 * test's start and end in its state, and reads the unhandled errors when the file ends.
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
