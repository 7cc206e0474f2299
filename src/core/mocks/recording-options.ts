import type { OptionChecks } from "../../support/arguments";
import { isAnything, isFunction } from "../../support/is";
import { Limits } from "../../support/limits";
import type { StubSource } from "../../support/sinon";
import type { Options } from "../recording/journal";

/** The options that every mock has. */
export interface RecordingOptions {
  /**
   * sinon or a sandbox. The stubs are then made at once, so that sinon can tell the order of their
   * calls.
   */
  sinon?: StubSource;
  /** The most calls that the mock takes: 5,000,000 unless given. */
  maxCalls?: number;
  /**
   * The most memory that its record takes, by an estimate: half of Node's `--max-old-space-size`
   * unless given.
   */
  maxBytes?: number;
}

export const RECORDING_OPTIONS: OptionChecks<RecordingOptions> = {
  sinon: (value) => isFunction((value as Partial<StubSource> | null)?.stub),
  maxCalls: isAnything,
  maxBytes: isAnything,
};

export function journalOptions({ sinon, maxCalls, maxBytes }: RecordingOptions): Options {
  const limits = new Limits();
  if (maxCalls !== undefined) limits.set("maxCalls", maxCalls);
  if (maxBytes !== undefined) limits.set("maxBytes", maxBytes);
  return { sinon, limits };
}
