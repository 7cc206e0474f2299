import { rowIndex } from "./row-index";

/** Splits the rows from 0 to below `count` into lists of equal ones, in first-seen order. */
export function groupRows(
  count: number,
  hashOf: (row: number) => number,
  areEqual: (a: number, b: number) => boolean,
): number[][] {
  const all: number[][] = [];
  for (const { rows } of rowIndex(hashOf).update(count).allBuckets()) {
    const start = all.length;
    for (const row of rows) {
      let at = start;
      while (at < all.length && !areEqual(all[at][0], row)) at++;
      if (at < all.length) all[at].push(row);
      else all.push([row]);
    }
  }
  return all.sort((a, b) => a[0] - b[0]);
}
