import { countUpTo, mergeRows } from "../lookup/row-index";
import { isPlainObject } from "../values/classes";
import { hasMatcher, holds } from "../values/content";
import { matches, same } from "../values/equality";
import { FieldHasher, looksAlike } from "../values/look-alike";
import { isMatcher } from "../values/matcher";
import { TableIndex } from "./table-index";

/** Rows of snapshots, kept in columns: an object for each row would double the cost of recording. */
export class Table {
  readonly columns: unknown[][];
  length = 0;
  private index: TableIndex | undefined;
  private fieldIndex: TableIndex | undefined;
  /** For a list of candidates, how many of its first rows are known to be equal. */
  private equalRows: WeakMap<readonly number[], number> | undefined;

  constructor(width: number) {
    this.columns = Array.from({ length: width }, () => []);
  }

  add(cells: readonly unknown[]): void {
    const { columns } = this;
    for (let c = 0; c < columns.length; c++) columns[c].push(cells[c]);
    this.length++;
  }

  row(row: number): unknown[] {
    return this.columns.map((column) => column[row]);
  }

  isMatch(wanted: readonly unknown[], row: number): boolean {
    for (let c = 0; c < wanted.length; c++) {
      if (!matches(wanted[c], this.columns[c][row])) return false;
    }
    return true;
  }

  /** Ascending row numbers, among them every row that matches. */
  candidates(wanted: readonly unknown[]): readonly number[] {
    return (this.index ??= new TableIndex(this.columns)).candidates(wanted, this.length);
  }

  /** The rows that match. The array may grow as rows are added. */
  find(wanted: readonly unknown[]): readonly number[] {
    const candidates = this.candidates(wanted);
    if (candidates.length > 1 && this.areAllEqual(candidates, wanted)) {
      return this.isMatch(wanted, candidates[0]) ? candidates : [];
    }
    return candidates.filter((row) => this.isMatch(wanted, row));
  }

  /** The first row from `from` on that does not match, but only by a technicality. */
  findLookAlike(wanted: readonly unknown[], from: number): number | undefined {
    if (wanted.every(isMatcher)) return undefined;
    let rows = this.candidates(wanted);
    // The usual index has a Writable under its bytes, where no literal would find it.
    if (this.index!.hasher.hasMetPlainObject || holds(wanted, isPlainObject)) {
      this.fieldIndex ??= new TableIndex(this.columns, FieldHasher);
      rows = mergeRows(rows, this.fieldIndex.candidates(wanted, this.length));
    } else if (rows.length > 1 && this.find(wanted) === rows) return undefined;
    return rows
      .slice(countUpTo(rows, from - 1))
      .find(
        (row) =>
          wanted.every((cell, c) => looksAlike(cell, this.columns[c][row])) &&
          !this.isMatch(wanted, row),
      );
  }

  /** If so, one row answers for all, and a search that is repeated looks only at the new rows. */
  private areAllEqual(candidates: readonly number[], wanted: readonly unknown[]): boolean {
    const compared = [...wanted.keys()].filter(
      (c) => !(isMatcher(wanted[c]) && wanted[c].acceptsAll),
    );
    if (compared.some((c) => hasMatcher(wanted[c]))) return false;
    const columns = compared.map((c) => this.columns[c]);
    const [first] = candidates;
    let count = (this.equalRows ??= new WeakMap()).get(candidates) ?? 1;
    for (; count < candidates.length; count++) {
      const row = candidates[count];
      if (!columns.every((column) => same(column[first], column[row]))) break;
    }
    this.equalRows.set(candidates, count);
    return count === candidates.length;
  }
}
