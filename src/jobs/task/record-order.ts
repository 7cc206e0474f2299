import { same } from "../../core/values/compare";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { snapshotOf } from "../../core/values/snapshotter";
import { isWritableNode } from "../../core/values/tree";
import { bytesWrittenBy } from "../../core/values/writables/round-trip";
import { DataOutputBuffer } from "../../hadoop/io/data-output";
import type { Writable } from "../../hadoop/io/writable";
import { annotate } from "../../support/annotate";
import { isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import { checkOrder, type Comparator, compareKeys } from "./key-order";

/** A record that keeps one copy of its key, since a copy for each comparison would triple a sort's time. */
export interface SortableRecord extends KeyValue {
  sortKey?: unknown;
}

export function sortKey(record: SortableRecord): unknown {
  return (record.sortKey ??= restore(record.key));
}

/** Lends each record's kept key to the job's comparators, and checks that it comes back unchanged. */
export class KeptKeys {
  private areLent = false;

  lend(record: SortableRecord): unknown {
    this.areLent = true;
    return sortKey(record);
  }

  /** For a record that will not be compared again. It returns the error, if there is one. */
  complaintAbout(record: SortableRecord): UsageError | undefined {
    if (!this.areLent || isUnchanged(record)) return undefined;
    return new UsageError(
      `A comparator has changed the key ${print(record.key)} to ${print(snapshotOf(record.sortKey))}, so keys may be in the wrong order or group. ` +
        "It had left its keys alone at first, so it was given the same ones again. Make it work on copies: [...key].pop(), not key.pop().",
    );
  }
}

// Allocating one for each key would take as long as the check.
const out = new DataOutputBuffer();

function isUnchanged(record: SortableRecord): boolean {
  const kept = record.sortKey;
  if (!isObject(kept)) return true;
  const { key } = record;
  if (isWritableNode(key) && bytesWrittenBy(kept as Writable, out) === key.bytes) return true;
  // A copy is compared with a copy, since a Writable's bytes may change on a round trip.
  return same(isWritableNode(key) ? snapshotOf(restore(key)) : key, snapshotOf(kept));
}

/** Orders records by one of the job's comparators, or else by their keys' own order. */
export function byKeys(
  own: Comparator<never> | undefined,
  name: string,
  keptKeys: KeptKeys,
): Comparator<KeyValue> {
  const compare = own ? byComparator(own as Comparator, name, keptKeys) : byOwnOrder;
  return (a, b) => {
    try {
      return compare(a, b);
    } catch (error) {
      const keys = `${print(a.key)} and ${print(b.key)}`;
      throw annotate(error, `Thrown in the shuffle, comparing the keys ${keys}`);
    }
  };
}

function byOwnOrder(a: KeyValue, b: KeyValue): number {
  return compareKeys(sortKey(a), sortKey(b));
}

/** A comparator is trusted with the kept keys once it has left its arguments alone in this many calls. */
const WATCHED_CALLS = 100;

/** Hadoop reads both keys anew for each call, so there a comparator may change them, as `a.shift()` does. */
function byComparator(
  comparator: Comparator,
  name: string,
  keptKeys: KeptKeys,
): Comparator<KeyValue> {
  let calls = 0;
  let changesKeys = false;
  return (a, b) => {
    if (++calls > WATCHED_CALLS && !changesKeys) {
      return checkOrder(comparator(keptKeys.lend(a), keptKeys.lend(b)), name);
    }
    const copyOfA = restore(a.key);
    const copyOfB = restore(b.key);
    const order = checkOrder(comparator(copyOfA, copyOfB), name);
    changesKeys ||= !same(a.key, snapshotOf(copyOfA)) || !same(b.key, snapshotOf(copyOfB));
    return order;
  };
}
