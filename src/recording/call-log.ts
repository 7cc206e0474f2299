import { matches, same } from "../values/compare";
import { hasMatcher } from "../values/content";
import { isMatcher } from "../values/matcher";
import { RowIndex } from "../lookup/row-index";
import type { Site } from "../support/stack";
import type { Signature } from "./signature";

/** The calls that match some arguments. It is kept, so that asking again costs only the new calls. */
export interface Matches {
  readonly wanted: readonly unknown[];
  readonly rows: number[];
  candidatesSeen: number;
  rowsMarked: number;
}

/** The calls of one method, as flat arrays: an object for each call would double the cost. */
export class CallLog {
  /** Getters can be verified, but are no interaction: they are never left over and break no run. */
  readonly isGetter: boolean;
  /** The copied arguments, a column for each parameter. */
  readonly columns: unknown[][];
  /** When each call was made, on a clock that all mocks share. */
  readonly times: number[] = [];
  /** The remaining arrays have holes where there is nothing to keep. */
  readonly sites: Site[] = [];
  readonly spellings: (readonly unknown[])[] = [];
  readonly outcomes: Outcome[] = [];

  private verified = new Uint8Array(0);
  private verifiedCount = 0;
  private index: RowIndex | undefined;
  private remembered: Map<readonly number[], Matches[]> | undefined;

  constructor(readonly signature: Signature) {
    this.isGetter = signature.name.startsWith("get");
    this.columns = signature.parameters.map(() => []);
  }

  get length(): number {
    return this.times.length;
  }

  get unverifiedCount(): number {
    return this.length - this.verifiedCount;
  }

  add(args: readonly unknown[], time: number, site: Site | undefined): number {
    const { columns } = this;
    for (let c = 0; c < columns.length; c++) columns[c].push(args[c]);
    const row = this.times.push(time) - 1;
    if (site) this.sites[row] = site;
    return row;
  }

  args(row: number): unknown[] {
    return this.columns.map((column) => column[row]);
  }

  /** The arguments in the form in which the job passed them. */
  argsAsSpelled(row: number): readonly unknown[] {
    return this.spellings[row] ?? this.args(row);
  }

  isMatch(wanted: readonly unknown[], row: number): boolean {
    for (let c = 0; c < wanted.length; c++) {
      if (!matches(wanted[c], this.columns[c][row])) return false;
    }
    return true;
  }

  candidates(wanted: readonly unknown[]): readonly number[] {
    return (this.index ??= new RowIndex(this.columns)).candidates(wanted, this.length);
  }

  find(wanted: readonly unknown[]): Matches {
    const candidates = this.candidates(wanted);
    const earlier = this.remembered?.get(candidates) ?? [];
    let found = earlier.find((each) => each.wanted.every((arg, c) => same(arg, wanted[c])));
    if (!found) {
      found = { wanted, rows: [], candidatesSeen: 0, rowsMarked: 0 };
      if (candidates.length > 1 && wanted.every(isPure)) {
        (this.remembered ??= new Map()).set(candidates, [...earlier, found]);
      }
    }
    for (; found.candidatesSeen < candidates.length; found.candidatesSeen++) {
      const row = candidates[found.candidatesSeen];
      if (this.isMatch(wanted, row)) found.rows.push(row);
    }
    return found;
  }

  /** The number of calls made up to and at `time`. */
  countUntil(time: number): number {
    return countUpTo(this.times, time);
  }

  isVerified(row: number): boolean {
    return this.verified[row] === 1;
  }

  mark(row: number): void {
    if (row >= this.verified.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.verified);
      this.verified = larger;
    }
    this.verifiedCount += 1 - this.verified[row];
    this.verified[row] = 1;
  }

  markMatches(found: Matches): void {
    for (; found.rowsMarked < found.rows.length; found.rowsMarked++) {
      this.mark(found.rows[found.rowsMarked]);
    }
  }

  markAll(): void {
    for (let row = 0; row < this.length; row++) this.mark(row);
  }
}

export type Outcome = { type: "return" | "throw"; value: unknown };

function isPure(wanted: unknown): boolean {
  return isMatcher(wanted) ? wanted.isPure : !hasMatcher(wanted);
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
