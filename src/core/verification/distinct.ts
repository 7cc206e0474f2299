import { entryOf } from "../../support/lists";
import { same } from "../values/compare";
import { keyOfAll } from "../values/lookup/key";
import type { Snapshot } from "../values/tree";

/** Splits things into lists of those whose snapshots are the same, in first-seen order. */
export function distinct<T>(things: Iterable<T>, cellsOf: (it: T) => readonly Snapshot[]): T[][] {
  const groups: T[][] = [];
  const byKey = new Map<string, T[][]>();
  for (const thing of things) {
    const cells = cellsOf(thing);
    const rivals = entryOf(byKey, keyOfAll(cells), () => []);
    let group = rivals.find(([first]) => cellsOf(first).every((cell, c) => same(cell, cells[c])));
    if (!group) groups.push((group = rivals[rivals.length] = []));
    group.push(thing);
  }
  return groups;
}
