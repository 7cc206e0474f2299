import { entryOf } from "../../../support/lists";
import type { Snapshot } from "../tree";
import { type Found, Lookup } from "./lookup";
import { exactPlaces, type Goal, type Place, type Row } from "./places";

/** How many levels a search descends into a value that holds a wildcard. */
const MAX_DEPTH = 3;

/** Each lookup indexes every row. So past this many, a new search uses whole arguments only. */
const MAX_LOOKUPS = 32;

/**
 * Narrows a search in a list of rows, which may grow. places.ts says by which parts a search can
 * look rows up, key.ts makes a key of those parts, and lookup.ts has the rows for each key.
 */
export class Index {
  /**
   * One for each set of places that a search has used: write("a", 1) and write("b", 2) share one.
   */
  private readonly lookups = new Map<string, Lookup>();

  constructor(
    readonly list: { readonly length: number },
    readonly row: (row: number) => Row,
  ) {}

  /** Ascending row numbers. All rows that the search is for are among them, and maybe others. */
  candidates(wanted: Row, goal: Goal = "matches"): readonly number[] {
    return this.search(wanted, goal).rows;
  }

  protected search(wanted: Row, goal: Goal): Found {
    const places = exactPlaces(wanted, goal, MAX_DEPTH);
    if (this.lookups.size < MAX_LOOKUPS || this.lookups.has(nameOf(places))) {
      return this.lookUp(places);
    }

    // An argument with a wildcard in it is now left out, so the rows may differ there.
    const { rows } = this.lookUp(exactPlaces(wanted, goal, 0));
    return { rows, areSame: false };
  }

  private lookUp(places: readonly Place[]): Found {
    const lookup = entryOf(
      this.lookups,
      nameOf(places),
      () => new Lookup(this.row, places, this.isSame),
    );
    // A row is indexed only when a search needs it, which keeps recording fast.
    lookup.extendTo(this.list.length);
    return lookup.find(places.map(({ expected }) => expected));
  }

  /**
   * `false` is always safe: the caller then compares each row. recording/call-table.ts overrides
   * this with same(), which cannot be imported here, since it uses an Index for large Sets.
   */
  protected isSame(_a: Snapshot, _b: Snapshot): boolean {
    return false;
  }
}

function nameOf(places: readonly Place[]): string {
  return places.map(({ name }) => name).join();
}
