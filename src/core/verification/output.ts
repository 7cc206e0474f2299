import { UsageError } from "../../support/usage-error";
import type { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import type { Mock } from "./chain";
import { located } from "./messages/calls";

/** Exists in types only. */
export declare const PAIR: unique symbol;

/** A mock with an output, which takes keys of type K and values of type V. */
export interface OutputMock<K = unknown, V = unknown> extends Mock {
  readonly [PAIR]: [key: K, value: V];
}

/** The calls of a mock's output, each of which is a pair. */
export function outputLog(journal: Journal): CallLog {
  journal.checkSettled();
  const output = [...journal.blueprint.methods.values()].find(({ role }) => role === "output");
  if (!output) {
    throw new UsageError(
      `There is no output on ${journal.name}. Pass a context or an output collector; ` +
        'for a spy, name the method that takes the pairs: spy(object, { output: "send" }).',
    );
  }
  const log = journal.log(output.name);
  const row = log.rowWithoutPair;
  if (row === undefined) return log;
  throw new UsageError(
    `The call ${located({ log, row })} is not a pair. A pair is ${output.name}(key, value) or ` +
      `${output.name}({ key, value }). Check any other call with verify().`,
  );
}
