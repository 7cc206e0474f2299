import { annotate } from "../../support/annotate";
import { isMatch, looksAlike, same } from "../values/compare";
import { LookAlikeError } from "../values/look-alike";
import { isWildcard } from "../values/lookup/places";
import { Index } from "../values/lookup/row-index";
import { isAny, isMatcher } from "../values/matcher";
import { type Snapshot, somePart } from "../values/tree";

/** Finds the rows of snapshots that match expected ones. */
export class Table extends Index {
  /** `nameOf` says which call a row is, for the error of a matcher that throws on it. */
  constructor(
    list: Index["list"],
    row: Index["row"],
    private readonly nameOf?: (row: number) => string,
  ) {
    super(list, row);
  }

  isMatch(wanted: readonly Snapshot[], row: number): boolean {
    const cells = this.row(row);
    if (wanted.length !== cells.length) return false;
    try {
      return wanted.every((cell, c) => isMatch(cell, cells[c]));
    } catch (error) {
      // A doubt about one part does not matter if another part rules the row out.
      const isRuledOut = (): boolean => !wanted.every((cell, c) => looksAlike(cell, cells[c]));
      if (error instanceof LookAlikeError && isRuledOut()) return false;
      throw this.nameOf ? annotate(error, `Thrown in matching ${this.nameOf(row)}`) : error;
    }
  }

  /** The rows that match. The array may grow as rows are added. */
  find(wanted: readonly Snapshot[]): readonly number[] {
    const { rows, areSame } = this.search(wanted, "matches");
    if (rows.length === 0) return rows;
    // Where the rows are the same in all that is compared, one answers for all. So a test can write
    // and verify in turn, thousands of times.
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

/**
 * Whether it judges a row only by the places that were looked up. argThat() may look at anything.
 */
function isExactOrAny(cell: Snapshot): boolean {
  const compared = isMatcher(cell) ? (cell.aspect?.expected ?? cell) : cell;
  return isAny(cell) || !somePart(compared, isWildcard);
}
