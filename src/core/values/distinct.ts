import { groupRows } from "../lookup/distinct";
import { mix } from "../lookup/hash";
import { same } from "./equality";
import { Hasher } from "./hash";

/** Splits the rows of some columns of snapshots into lists of equal rows, in first-seen order. */
export function distinct(columns: readonly (readonly unknown[])[]): number[][] {
  const hasher = new Hasher(0);
  return groupRows(
    columns[0].length,
    (row) => columns.reduce((hash, column) => mix(hash, hasher.hash(column[row])), 0),
    (a, b) => columns.every((column) => same(column[a], column[b])),
  );
}
