import { isAnything, isFunction } from "../../support/is";
import { Limits } from "../../support/limits";
import type { StubSource } from "../../support/sinon";
import type { OptionChecks } from "../../support/usage";
import { Journal, methodsOf, type MockMethod, type Options } from "../recording/journal";
import { methodOf } from "./method";

export const WRITE: MockMethod = { name: "write", role: "output", parameters: ["key", "value"] };

/** A query without arguments. */
export function getter(name: string, defaultBehaviour: (journal: Journal) => unknown): MockMethod {
  return { name, role: "query", parameters: [], defaultBehaviour };
}

/** The methods are read-only: one that a test replaced would record nothing, and never() would pass. */
export function assemble(journal: Journal): object {
  const mock = {};
  for (const name of journal.blueprint.methods.keys()) {
    const value = methodOf(journal, name).callable;
    Object.defineProperty(mock, name, { value, enumerable: true });
  }
  return mock;
}

/** The journal of a mock that belongs to no other. */
export function rootJournal(
  name: string,
  signatures: readonly MockMethod[],
  options: Options,
  build = assemble,
): Journal {
  const methods = methodsOf(signatures);
  return new Journal({ name, sort: "root", label: [], methods, build }, options);
}

/** The options that every mock has. */
export interface RecordingOptions {
  /** sinon or a sandbox. The stubs are then made at once, so that sinon can tell the order of their calls. */
  sinon?: StubSource;
  /** The most calls that the mock takes: 5,000,000 unless given. */
  maxCalls?: number;
  /** The most memory that its record takes, by an estimate: half of Node's `--max-old-space-size` unless given. */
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
