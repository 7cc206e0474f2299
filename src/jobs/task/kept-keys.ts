import { same } from "../../core/values/compare";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { snapshotOf } from "../../core/values/snapshotter";
import { isWritableNode, type Snapshot } from "../../core/values/tree";
import { bytesWrittenBy } from "../../core/values/writables/round-trip";
import { DataOutputBuffer } from "../../hadoop/io/data-output";
import type { Writable } from "../../hadoop/io/writable";
import { isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import type { Comparator } from "./key-order";

/**
 * A record that keeps one copy of its key, since a copy for each comparison would triple a sort's
 * time.
 */
export interface SortableRecord extends KeyValue {
  sortKey?: unknown;
}

export function sortKey(record: SortableRecord): unknown {
  return (record.sortKey ??= restore(record.key));
}

/** Checks that the comparators which are given the kept keys do them no harm. */
export class KeptKeys {
  private readonly borrowers: Comparator[] = [];

  lendTo(comparator: Comparator): void {
    this.borrowers.push(comparator);
  }

  /**
   * For a record that this shuffle will not compare again. It returns the error, if there is one.
   */
  complaintAbout(record: SortableRecord): UsageError | undefined {
    if (this.borrowers.length === 0 || isUnchanged(record)) return undefined;
    const changed = snapshotOf(record.sortKey);
    // checkJob sorts the same records again.
    record.sortKey = undefined;
    if (this.borrowers.some((it) => onlyTidies(it, record.key, changed))) return undefined;
    return new UsageError(
      `A comparator has changed the key ${print(record.key)} to ${print(changed)}, so keys may be in the wrong order or group. ` +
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

/**
 * sort() and setHours() leave a key alone that needs no tidying, as the watched ones may all have
 * been. They do no harm: the key still compares as equal, and a second call changes nothing more.
 */
function onlyTidies(comparator: Comparator, original: Snapshot, changed: Snapshot): boolean {
  const once = restore(original);
  const twice = restore(changed);
  try {
    // It may change only its first argument, or its second.
    if (comparator(once, twice) !== 0 || comparator(twice, once) !== 0) return false;
  } catch {
    return false;
  }
  return same(snapshotOf(once), changed) && same(snapshotOf(twice), changed);
}
