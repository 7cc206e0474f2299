import { isMatch, same } from "../values/compare";
import { Index, isWildcard } from "../values/lookup/row-index";
import { isAny, isMatcher } from "../values/matcher";
import { type Snapshot, somePart } from "../values/tree";

/** Finds the rows of snapshots that match expected ones. */
export class Table extends Index {
  isMatch(wanted: readonly Snapshot[], row: number): boolean {
    const cells = this.row(row);
    return wanted.length === cells.length && wanted.every((cell, c) => isMatch(cell, cells[c]));
  }

  /** The rows that match. The array may grow as rows are added. */
  find(wanted: readonly Snapshot[]): readonly number[] {
    const { rows, areSame } = this.search(wanted);
    // One row then answers for all. So a test can write and verify in turn, thousands of times.
    if (areSame && wanted.every(isExactOrAny)) return this.isMatch(wanted, rows[0]) ? rows : [];
    return rows.filter((row) => this.isMatch(wanted, row));
  }

  protected override isSame(a: Snapshot, b: Snapshot): boolean {
    try {
      return same(a, b);
    } catch {
      // A value that has changed since its call is reported by the search that needs it.
      return false;
    }
  }
}

function isExactOrAny(cell: Snapshot): boolean {
  const compared = isMatcher(cell) ? (cell.view?.expected ?? cell) : cell;
  return isAny(cell) || !somePart(compared, isWildcard);
}
