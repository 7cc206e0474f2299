import type { Options } from "../recording/journal";
import type { StubSource } from "../recording/views/sinon";
import { Limits } from "../support/limits";
import { isAnything, isFunction, type OptionChecks } from "../support/options";

/** The options that every mock has. */
export interface RecordingOptions {
  /** sinon or a sandbox. The stubs are then made at once, so that sinon can tell the order of their calls. */
  sinon?: StubSource;
  /** The most calls that the mock takes: 5,000,000 unless given. */
  maxCalls?: number;
}

export const RECORDING_OPTIONS: OptionChecks<RecordingOptions> = {
  sinon: (value) => isFunction((value as Partial<StubSource> | null)?.stub),
  maxCalls: isAnything,
};

export function journalOptions({ sinon, maxCalls }: RecordingOptions): Options {
  const limits = new Limits();
  limits.setMaxCalls(maxCalls);
  return { sinon, limits };
}
