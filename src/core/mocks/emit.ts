import { checkOptions } from "../../support/arguments";
import type { Journal, MockMethod } from "../recording/journal";
import type { Mock } from "../verification/chain-types";
import type { OutputMock } from "../verification/output-log";
import { rootJournal } from "./assemble";
import { methodOf } from "./method";
import { journalOptions, RECORDING_OPTIONS, type RecordingOptions } from "./recording-options";
import type { MethodStub } from "./types";

/** A function `(key, value) => void` that is a mock, and a sinon stub. Verify it with `verify(mock).emit(...)`. */
export type MockEmit<K = unknown, V = unknown> = MethodStub<[key: K, value: V], void> &
  Mock<{
    /** The name under which its calls are verified. */
    emit: [key: K, value: V];
  }> &
  OutputMock<K, V>;

const EMIT: MockMethod = { name: "emit", role: "output" };

/**
 * An `emit` callback that records every pair, as a copy.
 * @example
 * const emit = mockEmit<string, number>();
 * countWords("a b a", emit);
 * verify(emit).times(2).emit("a", 1);
 */
export function mockEmit<K = unknown, V = unknown>(options: RecordingOptions = {}): MockEmit<K, V> {
  const checked = journalOptions(checkOptions("mockEmit()", options, RECORDING_OPTIONS));
  const build = (journal: Journal): object => methodOf(journal, "emit").callable;
  return rootJournal("the emit function", [EMIT], checked, build).mock as MockEmit<K, V>;
}
