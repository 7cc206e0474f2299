import { mix } from "../lookup/hash";
import { mergeRows, RowIndex } from "../lookup/row-index";
import { Encoded } from "../values/encoded";
import { isPlainlySame } from "../values/equality";
import { FLOAT_LIMIT, Hasher } from "../values/hash";
import { hashUnder, type Mask, maskName, maskOf } from "./mask";

/** How deep inside an expected value the fields beside a matcher are still indexed. */
const MASK_DEPTH = 3;

/** Each index costs as much as all rows. Past this many, an argument with a matcher is left out whole. */
const MAX_INDEXES = 32;

/** Narrows a search of a table to the rows that may match. It keeps an index for each shape of search. */
export class TableIndex {
  readonly hasher: Hasher;
  /** For the rows that hold a large float, which many plain numbers match. */
  private readonly roundingHasher: Hasher;
  private hasLargeFloats = false;
  /** The lists of candidates whose rows may differ in a column that is indexed whole. */
  private readonly mixed = new WeakSet<readonly number[]>();
  private readonly indexes = new Map<string, RowIndex>();

  constructor(
    private readonly columns: readonly (readonly unknown[])[],
    type = Hasher,
  ) {
    this.hasher = new type(FLOAT_LIMIT);
    this.roundingHasher = new type(Infinity);
  }

  /** Ascending row numbers, among them every row that matches. */
  candidates(expected: readonly unknown[], rows: number): readonly number[] {
    const wanted = expected.map((cell, c) => {
      const sample = this.columns[c]?.[0];
      return sample instanceof Encoded ? sample.searchKeyFor(cell) : cell;
    });
    let masks = wanted.map((cell) => maskOf(cell, MASK_DEPTH));
    if (this.indexes.size >= MAX_INDEXES && !this.indexes.has(masks.map(maskName).join())) {
      masks = wanted.map((cell) => maskOf(cell, 0));
    }
    const index = this.indexFor(masks).update(rows);
    const bucket = (hasher: Hasher): readonly number[] =>
      index.get(masks.reduce((hash, mask, c) => mix(hash, hashUnder(mask, wanted[c], hasher)), 0));
    const exact = bucket(this.hasher);
    if (!this.hasLargeFloats) return exact;
    const rounded = bucket(this.roundingHasher);
    const both = mergeRows(exact, rounded);
    if (both !== exact && both !== rounded) this.mixed.add(both);
    return both;
  }

  /** Whether these candidates are equal in each column whose expected value has no matcher. */
  areAllEqual(candidates: readonly number[]): boolean {
    return !this.mixed.has(candidates);
  }

  private indexFor(masks: readonly Mask[]): RowIndex {
    const name = masks.map(maskName).join();
    let index = this.indexes.get(name);
    if (index) return index;
    const { hasher } = this;
    index = new RowIndex(
      (row) => {
        hasher.hasMetLargeFloat = false;
        const hash = this.hashRow(masks, row, hasher);
        if (!hasher.hasMetLargeFloat) return hash;
        this.hasLargeFloats = true;
        return this.hashRow(masks, row, this.roundingHasher);
      },
      (bucket, row) => {
        // Now, while the row is in the processor's cache.
        for (let c = 0; c < masks.length; c++) {
          const column = this.columns[c];
          if (masks[c] === "whole" && !isPlainlySame(column?.[bucket[0]], column?.[row]))
            return void this.mixed.add(bucket);
        }
      },
    );
    this.indexes.set(name, index);
    return index;
  }

  private hashRow(masks: readonly Mask[], row: number, hasher: Hasher): number {
    let hash = 0;
    for (let c = 0; c < masks.length; c++) {
      const cell = this.columns[c]?.[row];
      hash = mix(
        hash,
        masks[c] === "whole" ? hasher.hash(cell) : hashUnder(masks[c], cell, hasher),
      );
    }
    return hash;
  }
}
