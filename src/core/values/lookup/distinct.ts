import { same } from "../compare";
import type { Snapshot } from "../tree";
import { keyOfAll } from "./key";
import { KeyTable } from "./key-table";

/** Splits things into lists of those whose snapshots are the same, in first-seen order. */
export function distinct<T>(things: Iterable<T>, cellsOf: (it: T) => readonly Snapshot[]): T[][] {
  const groups: T[][] = [];
  const keys = new KeyTable();
  for (const thing of things) {
    const cells = cellsOf(thing);
    const key = keyOfAll(cells);
    const isSame = (at: number): boolean =>
      cellsOf(groups[at][0]).every((cell, c) => same(cell, cells[c]));
    const found = keys.find(key).find(isSame);
    if (found !== undefined) {
      groups[found].push(thing);
    } else {
      groups.push([thing]);
      keys.add(key);
    }
  }
  return groups;
}
