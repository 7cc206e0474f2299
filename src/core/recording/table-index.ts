import { mix } from "../lookup/hash";
import { type Bucket, mergeRows, RowIndex } from "../lookup/row-index";
import { Encoded } from "../values/encoded";
import { isPlainlySame } from "../values/equality";
import { FLOAT_LIMIT, Hasher, quickHash } from "../values/hash";
import { hashUnder, type Mask, maskName, maskOf } from "./mask";

/** How deep inside an expected value the fields beside a matcher are still indexed. */
const MASK_DEPTH = 3;

/** Each index costs as much as all rows. Past this many, an argument with a matcher is left out whole. */
const MAX_INDEXES = 32;

/** Narrows a search of a table to the rows that may match. It keeps an index for each shape of search. */
export class TableIndex {
  readonly hasher: Hasher;
  private readonly roundingHasher: Hasher;
  private readonly indexes = new Map<string, MaskedIndex>();

  constructor(
    private readonly columns: Columns,
    type = Hasher,
  ) {
    this.hasher = new type(FLOAT_LIMIT);
    this.roundingHasher = new type(Infinity);
  }

  /** Among these is every row that matches. `areEqual` speaks of the columns whose expected value has no matcher. */
  candidates(expected: readonly unknown[], rows: number): Bucket {
    if (rows === 0) return EMPTY_INDEX.find(expected);
    const wanted = expected.map((cell, c) => {
      const sample = this.columns[c]?.[0];
      return sample instanceof Encoded ? sample.searchKeyFor(cell) : cell;
    });
    const index = this.indexFor(wanted, MASK_DEPTH) ?? this.indexFor(wanted, 0)!;
    return index.update(rows).find(wanted);
  }

  private indexFor(wanted: readonly unknown[], depth: number): MaskedIndex | undefined {
    const masks = wanted.map((cell) => maskOf(cell, depth));
    const name = masks.map(maskName).join();
    if (!this.indexes.has(name) && (depth === 0 || this.indexes.size < MAX_INDEXES)) {
      this.indexes.set(
        name,
        new MaskedIndex(this.columns, masks, this.hasher, this.roundingHasher),
      );
    }
    return this.indexes.get(name);
  }
}

type Columns = readonly (readonly unknown[] | undefined)[];

/** An index of some parts of each row. */
class MaskedIndex extends RowIndex {
  private readonly isUsualHash: boolean;
  private hasLargeFloats = false;

  /** A row that holds a large float, which many plain numbers match, is hashed by `roundingHasher`. */
  constructor(
    private readonly columns: Columns,
    private readonly masks: readonly Mask[],
    private readonly hasher: Hasher,
    private readonly roundingHasher: Hasher,
  ) {
    super();
    this.isUsualHash = hasher.constructor === Hasher;
  }

  find(wanted: readonly unknown[]): Bucket {
    const exact = this.get(hashCells(this.masks, wanted, this.hasher));
    if (!this.hasLargeFloats) return exact;
    const rounded = this.get(hashCells(this.masks, wanted, this.roundingHasher));
    if (rounded === exact || rounded.rows.length === 0) return exact;
    return exact.rows.length === 0
      ? rounded
      : { rows: mergeRows(exact.rows, rounded.rows), areEqual: false };
  }

  protected hashOf(row: number): number {
    const { masks, columns } = this;
    let hash = 0;
    for (let c = 0; c < masks.length; c++) {
      const part =
        masks[c] === "nothing"
          ? 0
          : masks[c] === "whole" && this.isUsualHash
            ? quickHash(columns[c]?.[row])
            : undefined;
      if (part === undefined) return this.fullHashOf(row);
      hash = mix(hash, part);
    }
    return hash;
  }

  protected override isSame(first: number, row: number): boolean {
    const { masks, columns } = this;
    for (let c = 0; c < masks.length; c++) {
      if (masks[c] === "whole" && !isPlainlySame(columns[c]?.[first], columns[c]?.[row]))
        return false;
    }
    return true;
  }

  private fullHashOf(row: number): number {
    const { masks, hasher } = this;
    const cells = masks.map((_, c) => this.columns[c]?.[row]);
    hasher.hasMetLargeFloat = false;
    const hash = hashCells(masks, cells, hasher);
    if (!hasher.hasMetLargeFloat) return hash;
    this.hasLargeFloats = true;
    return hashCells(masks, cells, this.roundingHasher);
  }
}

function hashCells(masks: readonly Mask[], cells: readonly unknown[], hasher: Hasher): number {
  return masks.reduce((hash, mask, c) => mix(hash, hashUnder(mask, cells[c], hasher)), 0);
}

/**
 * Serves every table that has no rows. It also keeps the code that V8 has optimized for indexes, which
 * goes with the last instance: the first search after a full collection takes a third less time.
 */
const EMPTY_INDEX = new MaskedIndex([], [], new Hasher(FLOAT_LIMIT), new Hasher(Infinity));
