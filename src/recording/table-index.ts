import { mix } from "../lookup/hash";
import { mergeRows, RowIndex } from "../lookup/row-index";
import { Encoded } from "../values/encoded";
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
    return this.hasLargeFloats ? mergeRows(exact, bucket(this.roundingHasher)) : exact;
  }

  private indexFor(masks: readonly Mask[]): RowIndex {
    const name = masks.map(maskName).join();
    let index = this.indexes.get(name);
    if (index) return index;
    const { hasher } = this;
    index = new RowIndex((row) => {
      hasher.hasMetLargeFloat = false;
      const hash = this.hashRow(masks, row, hasher);
      if (!hasher.hasMetLargeFloat) return hash;
      this.hasLargeFloats = true;
      return this.hashRow(masks, row, this.roundingHasher);
    });
    this.indexes.set(name, index);
    return index;
  }

  private hashRow(masks: readonly Mask[], row: number, hasher: Hasher): number {
    let hash = 0;
    for (let c = 0; c < masks.length; c++) {
      hash = mix(hash, hashUnder(masks[c], this.columns[c]?.[row], hasher));
    }
    return hash;
  }
}
