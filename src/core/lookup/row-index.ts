/** V8 stores a number of 30 bits unboxed. */
const LOW_BITS = 0x3fffffff;

/** The rows that have one hash. */
export interface Bucket {
  /** Ascending row numbers. Later rows with this hash are added to the same array. */
  readonly rows: readonly number[];
  /** True if they are all known to be equal. */
  readonly areEqual: boolean;
}

const EMPTY: Bucket = { rows: [], areEqual: true };

/** Finds rows by their hash. It hashes a row only when a search first reaches it. */
export abstract class RowIndex {
  private readonly buckets = new Map<number, { rows: number[]; areEqual: boolean }>();
  private indexed = 0;

  protected abstract hashOf(row: number): number;

  /** It is asked while the row is still in the processor's cache, which is much faster than later. */
  protected isSame(_first: number, _row: number): boolean {
    return false;
  }

  /** Takes in the rows from 0 to below `count`. */
  update(count: number): this {
    const { buckets } = this;
    for (let row = this.indexed; row < count; this.indexed = ++row) {
      const hash = this.hashOf(row) & LOW_BITS;
      const bucket = buckets.get(hash);
      if (bucket) {
        bucket.areEqual &&= this.isSame(bucket.rows[0], row);
        bucket.rows.push(row);
      } else buckets.set(hash, { rows: [row], areEqual: true });
    }
    return this;
  }

  get(hash: number): Bucket {
    return this.buckets.get(hash & LOW_BITS) ?? EMPTY;
  }

  allBuckets(): Iterable<Bucket> {
    return this.buckets.values();
  }
}

class FunctionIndex extends RowIndex {
  constructor(protected readonly hashOf: (row: number) => number) {
    super();
  }
}

export function rowIndex(hashOf: (row: number) => number): RowIndex {
  return new FunctionIndex(hashOf);
}

/** How many of the ascending numbers are at most `limit`. */
export function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rows of two ascending lists, in one. */
export function mergeRows(a: readonly number[], b: readonly number[]): readonly number[] {
  if (a === b || b.length === 0) return a;
  return a.length === 0 ? b : [...new Set([...a, ...b])].sort((x, y) => x - y);
}
