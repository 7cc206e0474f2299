import { UsageError } from "../../support/usage";
import { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import type { Mock } from "./chain-types";
import { located } from "./messages/calls";

/** Exists in types only. */
export declare const PAIR: unique symbol;

/** A mock with an output, which takes keys of type K and values of type V. */
export interface OutputMock<K = unknown, V = unknown> extends Mock {
  readonly [PAIR]: [key: K, value: V];
}

/** The output of a mock: the calls of that method that did not throw, each of which is a pair. */
export function outputLog(journal: Journal): CallLog {
  journal.checkReadable();
  const output = [...journal.blueprint.methods.values()].find(({ role }) => role === "output");
  if (!output) {
    throw new UsageError(
      `There is no output on ${journal.name}. Pass a context or an output collector; ` +
        'for a spy, name the method that takes the pairs: spy(object, { output: "send" }).',
    );
  }
  const log = withoutFailures(journal.log(output.name));
  const row = log.rowWithoutPair;
  if (row === undefined) return log;
  throw new UsageError(
    `The call ${located({ log, row })} is not a pair. A pair is ${output.name}(key, value) or ` +
      `${output.name}({ key, value }). Check any other call with verify().`,
  );
}

/**
 * For each log that has failures, its other calls. The selection counts the failures that it has
 * left out.
 */
const selections = new WeakMap<CallLog, CallLog>();

function withoutFailures(whole: CallLog): CallLog {
  if (whole.failures === 0) return whole;
  const last = selections.get(whole);
  if (last && catchUp(last, whole).failures === whole.failures) return last;

  // This is the first selection, or the promise of a call in the last one has been rejected since.
  const log = Object.assign(new CallLog(whole.signature, whole), { rejected: whole.rejected });
  selections.set(whole, log);
  return catchUp(log, whole);
}

function catchUp(selection: CallLog, whole: CallLog): CallLog {
  for (const call of whole.calls.slice(selection.length + selection.failures)) {
    if (call.failure) selection.failures++;
    else selection.add(call);
  }
  return selection;
}

/** After a check of the whole output. A write that threw is no part of it, and stays unverified. */
export function markOutputVerified(log: CallLog): void {
  (log.whole ?? log).markVerified(log.calls.map((_, row) => log.numberOf(row) - 1));
}
