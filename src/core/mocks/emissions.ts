import type { Pair } from "../../hadoop/context";
import { expectation, type Expected } from "../matchers/expected";
import { any } from "../matchers/matchers";
import type { CallLog } from "../recording/call-log";
import { journalOf } from "../recording/journal";
import type { DeepPlain, Plain } from "../values/plain";
import { restore, restorePlain } from "../values/restore";
import { KeyCounts } from "../verification/key-counts";
import { frequencyTable } from "../verification/messages/table";
import { outputLog, type OutputMock } from "../verification/output";
import { checkNoRejectedMatch, checkNothingRejected } from "../verification/technicalities";

/** What a mock has been given to write, up to the moment of each call. All of it comes as copies. */
export interface Emissions<K, V> {
  /** The key and the value of each write, in order. */
  pairs(): Pair<K, V>[];
  /** The same, with each built-in Writable as its plain value, for `toEqual`. */
  plain(): Pair<DeepPlain<K>, DeepPlain<V>>[];
  /** The same as `plain()`, so that a snapshot holds the pairs. */
  toJSON(): Pair<DeepPlain<K>, DeepPlain<V>>[];
  /** The key of each write, repeats included. */
  keys(): K[];
  /** The value of each write, or of each write of this key. */
  values(key?: Expected<K>): V[];
  /** The number of writes: of all, of this key, or of this key and value. */
  count(key?: Expected<K>, value?: Expected<V>): number;
  /** Writes per key, in first-seen order. A built-in Writable appears as its plain value. */
  countByKey(): Map<Plain<K>, number>;
  /** A frequency table with bars. */
  toString(): string;
}

/**
 * Reads the output of a mock, without verifying it.
 * @example emissions(context).countByKey(); // Map { "a" => 3, "b" => 2 }
 */
export function emissions<K, V>(mock: OutputMock<K, V>): Emissions<K, V> {
  const journal = journalOf(mock, "emissions(context).countByKey()");
  outputLog(journal);
  const whole = (): CallLog => {
    const log = outputLog(journal);
    checkNothingRejected([log]);
    return log;
  };
  const keys = (): unknown[] => whole().pairs.columns[0];
  const rowsOf = (args: unknown[]): readonly number[] => matchingRows(outputLog(journal), args);
  const plain = (): Pair<DeepPlain<K>, DeepPlain<V>>[] => pairsOf(whole(), restorePlain);
  return {
    pairs: () => pairsOf(whole()),
    plain,
    toJSON: plain,
    keys: () => keys().map(restore) as K[],
    values(...key) {
      const [, values] = outputLog(journal).pairs.columns;
      return rowsOf(key).map((row) => restore(values[row]) as V);
    },
    count: (...args) => (args.length > 0 ? rowsOf(args) : keys()).length,
    countByKey() {
      const counts = new KeyCounts(keys());
      return new Map(
        counts.all.map(({ key, rows }) => [counts.shown(key) as Plain<K>, rows.length]),
      );
    },
    toString: () => frequencyTable(whole(), Infinity).join("\n"),
  };
}

export function pairsOf<K, V>(log: CallLog, copy = restore): Pair<K, V>[] {
  const [keys, values] = log.pairs.columns;
  return keys.map((key, row) => [copy(key) as K, copy(values[row]) as V]);
}

/** A key may be skipped to give a value. Any other undefined is a mistake, and would match all. */
function matchingRows(log: CallLog, args: unknown[]): readonly number[] {
  const [key, value] = args;
  const wanted = [
    args.length === 0 || (key === undefined && value !== undefined) ? any() : expectation(key),
    args.length < 2 ? any() : expectation(value),
  ];
  checkNoRejectedMatch(log, wanted);
  return log.pairs.find(wanted);
}
