/** V8 stores a number of 30 bits unboxed. */
const LOW_BITS = 0x3fffffff;

const NO_ROWS: readonly number[] = [];

/** Finds rows by their hash. It hashes a row only when a search first reaches it. */
export class RowIndex {
  private readonly buckets = new Map<number, number[]>();
  private indexed = 0;

  /** `onJoin` hears of each row that joins others with its hash. */
  constructor(
    private readonly hashOf: (row: number) => number,
    private readonly onJoin?: (bucket: readonly number[], row: number) => void,
  ) {}

  /** Takes in the rows from 0 to below `count`. */
  update(count: number): this {
    for (; this.indexed < count; this.indexed++) {
      const hash = this.hashOf(this.indexed) & LOW_BITS;
      const bucket = this.buckets.get(hash);
      if (bucket) {
        this.onJoin?.(bucket, this.indexed);
        bucket.push(this.indexed);
      } else this.buckets.set(hash, [this.indexed]);
    }
    return this;
  }

  /** Ascending row numbers. Later rows with this hash are added to the same array. */
  get(hash: number): readonly number[] {
    return this.buckets.get(hash & LOW_BITS) ?? NO_ROWS;
  }

  allBuckets(): Iterable<readonly number[]> {
    return this.buckets.values();
  }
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
