import type { Pair } from "../../hadoop/context";
import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import type { MapWritable } from "../../hadoop/io/map-writable";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Scalar } from "../../hadoop/io/scalar";
import { INSPECT } from "../../hadoop/io/writable";
import { expectation, type Expected } from "../matchers/expected";
import { any } from "../matchers/matchers";
import type { CallLog } from "../recording/call-log";
import type { Plain } from "../values/plain";
import { restore, restorePlain } from "../values/restore";
import type { Snapshot } from "../values/tree";
import {
  checkNoRejectedMatch,
  checkNothingRejected,
  rejectFalseZero,
} from "../verification/false-passes";
import { journalOf } from "../verification/journal-of";
import { KeyCounts } from "../verification/key-counts";
import { frequencyTable } from "../verification/messages/frequency-table";
import { outputLog, type OutputMock } from "../verification/output-log";
import { encodeExpected } from "../verification/wanted";

/**
 * T with each built-in Writable as the plain value that it holds, also inside arrays and plain
 * objects.
 */
export type DeepPlain<T> = T extends Scalar | NullWritable
  ? Plain<T>
  : T extends BytesWritable
    ? Uint8Array
    : T extends ArrayWritable<infer Item>
      ? DeepPlain<Item>[]
      : T extends MapWritable<infer K, infer V>
        ? Map<DeepPlain<K>, DeepPlain<V>>
        : T extends Map<infer K, infer V>
          ? Map<DeepPlain<K>, DeepPlain<V>>
          : T extends Set<infer Member>
            ? Set<DeepPlain<Member>>
            : T extends readonly unknown[] | Record<string, unknown>
              ? { [P in keyof T]: DeepPlain<T[P]> }
              : T;

/**
 * What a mock has been given to write, up to the moment of each call. All of it comes as copies.
 */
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
  /** A frequency table with bars. `console.log` prints it too. */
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
  const rowsOf = (args: unknown[], caller: string): readonly number[] =>
    matchingRows(outputLog(journal), args, caller);
  const plain = (): Pair<DeepPlain<K>, DeepPlain<V>>[] => pairsOf(whole(), restorePlain);
  const table = (): string => frequencyTable(whole(), Infinity).join("\n");
  const reader: Emissions<K, V> = {
    pairs: () => pairsOf(whole()),
    plain,
    toJSON: plain,
    keys: () => rowsIn(whole()).map(([key]) => restore(key) as K),
    values(...key) {
      const { pairs } = outputLog(journal);
      return rowsOf(key, "values()").map((row) => restore(pairs.row(row)[1]) as V);
    },
    count: (...args) => (args.length > 0 ? rowsOf(args, "count()") : whole()).length,
    countByKey() {
      const counts = new KeyCounts(whole());
      return new Map(counts.all.map((it) => [counts.shown(it.key) as Plain<K>, it.rows.length]));
    },
    toString: table,
  };
  return Object.defineProperty(reader, INSPECT, { value: table });
}

export function pairsOf<K, V>(log: CallLog, copy = restore): Pair<K, V>[] {
  return rowsIn(log).map(([key, value]) => [copy(key) as K, copy(value) as V]);
}

export function rowsIn({ calls, pairs }: CallLog): (readonly Snapshot[])[] {
  return calls.map((_, row) => pairs.row(row));
}

/** A key may be skipped to give a value. Any other undefined is a mistake, and would match all. */
function matchingRows(log: CallLog, args: unknown[], caller: string): readonly number[] {
  const [key, value] = args;
  const skipsKey = args.length === 0 || (key === undefined && value !== undefined);
  const sides = [skipsKey ? any() : key, args.length < 2 ? any() : value];
  const wanted = encodeExpected(log.signature, sides.map(expectation));
  checkNoRejectedMatch(log, wanted);
  const rows = log.pairs.find(wanted);
  if (rows.length === 0) rejectFalseZero(log, wanted, caller);
  return rows;
}
