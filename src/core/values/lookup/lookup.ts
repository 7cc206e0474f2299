import { entryOf } from "../../../support/lists";
import type { Snapshot } from "../tree";
import { keyOfAll } from "./key";
import { KeyTable } from "./key-table";
import type { Place, Row } from "./places";

/** The rows that may have what was looked for. */
export interface Found {
  /** Their numbers, ascending. */
  readonly rows: readonly number[];
  /** They have one length, and the same in each place that was looked up. */
  readonly areSame: boolean;
}

/** What was found for one key among the first `searched` rows. */
interface Bucket extends Found {
  readonly rows: number[];
  areSame: boolean;
  searched: number;
}

/** Finds rows by the key of what they have in some places. */
export class Lookup {
  private readonly keys = new KeyTable();
  /** Only for the keys that were looked for, so that the next search reads just the new rows. */
  private readonly buckets = new Map<string, Bucket>();
  /** The rows that are not the same as the last one before them with their key. */
  private readonly oddRows = new Set<number>();
  private hasLargeFloats = false;

  constructor(
    private readonly row: (number: number) => Row,
    private readonly places: readonly Place[],
    private readonly isSame: (a: Snapshot, b: Snapshot) => boolean,
  ) {}

  extendTo(count: number): void {
    while (this.keys.size < count) this.add(this.keys.size);
  }

  find(parts: Row): Found {
    const exact = this.bucketOf(keyOfAll(parts));
    const rounded = this.hasLargeFloats ? this.bucketOf(roundedKey(parts)).rows : [];
    if (rounded.length === 0) return exact;
    const rows = [...new Set([...exact.rows, ...rounded])].sort((a, b) => a - b);
    return { rows, areSame: false };
  }

  private add(number: number): void {
    const row = this.row(number);
    const parts = this.places.map(({ read }) => read(row));
    let hasLargeFloat = false;
    const key = keyOfAll(parts, { onLargeFloat: () => (hasLargeFloat = true) });
    this.hasLargeFloats ||= hasLargeFloat;
    const before = this.keys.add(hasLargeFloat ? roundedKey(parts) : key);
    if (before === undefined) return;

    // The row is still in the processor's cache, so comparing it now is much faster than in a
    // search.
    const other = this.row(before);
    const isSameAt = ({ read }: Place, at: number): boolean => this.isSame(parts[at], read(other));
    if (row.length !== other.length || !this.places.every(isSameAt)) this.oddRows.add(number);
  }

  private bucketOf(key: string): Bucket {
    const bucket = entryOf(this.buckets, key, () => ({ rows: [], areSame: true, searched: 0 }));
    for (const number of this.keys.find(key, bucket.searched)) {
      bucket.rows.push(number);
      if (this.oddRows.has(number)) bucket.areSame = false;
    }
    bucket.searched = this.keys.size;
    return bucket;
  }
}

/**
 * Many plain numbers match FloatWritable(1.7e12). Only when they are rounded as it is do they have
 * its key.
 */
function roundedKey(parts: Row): string {
  return `rounded ${keyOfAll(parts, { roundsAll: true })}`;
}
