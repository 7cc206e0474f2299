import { isObject } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import { Snapshotter } from "./snapshotter";
import type { Snapshot } from "./tree";

/** The snapshots of a key and its value. */
export interface KeyValue {
  readonly key: Snapshot;
  readonly value: Snapshot;
}

/** Reads each pair as it comes, since a generator may reuse its objects. */
export function pairsIn<T>(
  pairs: Iterable<unknown>,
  usage: string,
  read: (pair: readonly unknown[]) => T,
): T[] {
  if (!isObject(pairs) || !(Symbol.iterator in pairs)) {
    throw new UsageError(`${show(pairs)} is not a list of pairs. Usage: ${usage}`);
  }
  return Array.from(pairs, (pair) => {
    if (Array.isArray(pair) && pair.length === 2) return read(pair);
    throw new UsageError(`${show(pair)} is not a [key, value] pair. Usage: ${usage}`);
  });
}

export function copiedRecords(pairs: Iterable<unknown>, usage: string): KeyValue[] {
  const method = usage.slice(0, usage.indexOf("("));
  const snapshotter = new Snapshotter();
  return pairsIn(pairs, usage, ([key, value]) => snapshotter.pair(key, value, method));
}
