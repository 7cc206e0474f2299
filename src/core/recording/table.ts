import { type Bucket, countUpTo } from "../lookup/row-index";
import { isPlainObject } from "../values/classes";
import { holds } from "../values/content";
import { matches } from "../values/equality";
import { FieldHasher, looksAlike } from "../values/look-alike";
import { isMatcher } from "../values/matcher";
import { originalOf } from "../values/originals";
import { maskOf } from "./mask";
import { TableIndex } from "./table-index";

/** Rows of snapshots, kept in columns: an object for each row would double the cost of recording. */
export class Table {
  readonly columns: unknown[][];
  length = 0;
  private index: TableIndex | undefined;
  private fieldIndex: TableIndex | undefined;

  /** The number of cells in each row, if they differ. */
  private readonly widths: number[] | undefined;

  private hasSeveralWidths = false;

  /** Without a width, each row may have its own. */
  constructor(width?: number) {
    this.columns = Array.from({ length: width ?? 0 }, () => []);
    this.widths = width === undefined ? [] : undefined;
  }

  add(cells: readonly unknown[]): void {
    const { columns } = this;
    if (this.widths) this.addUneven(cells);
    else for (let c = 0; c < columns.length; c++) columns[c].push(cells[c]);
    this.length++;
  }

  private addUneven(cells: readonly unknown[]): void {
    for (let c = 0; c < cells.length; c++) (this.columns[c] ??= [])[this.length] = cells[c];
    this.widths!.push(cells.length);
    this.hasSeveralWidths ||= cells.length !== this.widths![0];
  }

  widthOf(row: number): number {
    return this.widths ? this.widths[row] : this.columns.length;
  }

  row(row: number): unknown[] {
    return this.columns.slice(0, this.widthOf(row)).map((column) => column[row]);
  }

  isMatch(wanted: readonly unknown[], row: number): boolean {
    if (wanted.length !== this.widthOf(row)) return false;
    for (let c = 0; c < wanted.length; c++) {
      const cell = this.columns[c][row];
      if (!matches(wanted[c], cell) && !(this.widths && isSameOriginal(wanted[c], cell)))
        return false;
    }
    return true;
  }

  /** Ascending row numbers, among them every row that matches. */
  candidates(wanted: readonly unknown[]): readonly number[] {
    return this.bucketFor(wanted).rows;
  }

  /** The rows that match. The array may grow as rows are added. */
  find(wanted: readonly unknown[]): readonly number[] {
    const { rows, areEqual } = this.bucketFor(wanted);
    // Then one row answers for all, and a search that is repeated looks only at the new rows.
    if (rows.length > 1 && areEqual && !this.hasSeveralWidths && wanted.every(isIndexedWhole)) {
      return this.isMatch(wanted, rows[0]) ? rows : [];
    }
    return rows.filter((row) => this.isMatch(wanted, row));
  }

  /** The rows from `from` on whose first cells match, or would but for a technicality. It may leave out those in `known`. */
  *lookAlikes(
    wanted: readonly unknown[],
    from: number,
    known: readonly number[] = [],
  ): Generator<number> {
    const lists = [this.candidates(wanted)];
    // The usual index has a Writable under its bytes, where no literal would find it.
    if (this.index!.hasher.hasMetPlainObject || holds(wanted, isPlainObject)) {
      this.fieldIndex ??= new TableIndex(this.columns, FieldHasher);
      lists.push(this.fieldIndex.candidates(wanted, this.length).rows);
    }
    for (const rows of lists) {
      if (rows.length === known.length && rows[0] === known[0]) continue;
      for (let at = countUpTo(rows, from - 1); at < rows.length; at++) {
        const row = rows[at];
        const isAlike = (cell: unknown, c: number): boolean =>
          looksAlike(cell, this.columns[c][row]) || isSameOriginal(cell, this.columns[c][row]);
        if (wanted.length <= this.widthOf(row) && wanted.every(isAlike)) yield row;
      }
    }
  }

  private bucketFor(wanted: readonly unknown[]): Bucket {
    return (this.index ??= new TableIndex(this.columns)).candidates(wanted, this.length);
  }
}

/** True if nothing about the expected value is left for each row to decide. */
function isIndexedWhole(cell: unknown): boolean {
  return isMatcher(cell) ? cell.acceptsAll === true : maskOf(cell, 0) === "whole";
}

function isSameOriginal(wanted: unknown, recorded: unknown): boolean {
  const original = originalOf(wanted);
  return original !== undefined && original === originalOf(recorded);
}
