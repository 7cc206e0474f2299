import { checkOptions, type OptionChecks } from "../../support/arguments";
import { isBoolean } from "../../support/is";
import type { Journal, MockMethod } from "../recording/journal";
import type { Mock } from "../verification/chain-types";
import type { OutputMock } from "../verification/output-log";
import { rootJournal } from "./assemble";
import { methodOf } from "./method";
import { journalOptions, RECORDING_OPTIONS, type RecordingOptions } from "./recording-options";
import type { MethodStub } from "./types";

/**
 * A function `(key, value) => Result` that is a mock, and a sinon stub. Verify it with
 * `verify(mock).emit(...)`.
 */
export type MockEmit<K = unknown, V = unknown, Result = void> = MethodStub<
  [key: K, value: V],
  Result
> &
  Mock<{
    /** The name under which its calls are verified. */
    emit: [key: K, value: V];
  }> &
  OutputMock<K, V>;

const EMIT: MockMethod = { name: "emit", role: "output" };
const ASYNC_EMIT: MockMethod = { ...EMIT, defaultBehaviour: () => Promise.resolve() };

/** The options of `mockEmit`. */
export interface EmitOptions extends RecordingOptions {
  /** Whether each call returns a promise, for a job that awaits its `emit`. */
  async?: boolean;
}

const OPTIONS: OptionChecks<EmitOptions> = { async: isBoolean, ...RECORDING_OPTIONS };

/**
 * An `emit` callback that records every pair, as a copy.
 * @example
 * const emit = mockEmit<string, number>();
 * countWords("a b a", emit);
 * verify(emit).times(2).emit("a", 1);
 */
export function mockEmit<K = unknown, V = unknown>(
  options: EmitOptions & { async: true },
): MockEmit<K, V, Promise<void>>;
export function mockEmit<K = unknown, V = unknown>(options?: EmitOptions): MockEmit<K, V>;
export function mockEmit(given: EmitOptions = {}): unknown {
  const options = checkOptions("mockEmit()", given, OPTIONS);
  const emit = options.async ? ASYNC_EMIT : EMIT;
  const build = (journal: Journal): object => methodOf(journal, "emit").callable;
  return rootJournal("the emit function", [emit], journalOptions(options), build).mock;
}
