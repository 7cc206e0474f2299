import { same } from "../values/compare";
import { Hasher, mix } from "./hash";

/** Equal rows: where the first of them is, and how many there are. */
export interface Group {
  readonly first: number;
  count: number;
}

/** Groups rows by class and content, in first-seen order. */
export function distinct(columns: readonly (readonly unknown[])[]): Group[] {
  const hasher = new Hasher();
  const buckets = new Map<number, Group[]>();
  const groups: Group[] = [];
  for (let row = 0; row < columns[0].length; row++) {
    let hash = 0;
    for (const column of columns) hash = mix(hash, hasher.hash(column[row])) & 0x3fffffff;
    const bucket = buckets.get(hash);
    const equal = bucket?.find(({ first }) => columns.every((of) => same(of[first], of[row])));
    if (equal) {
      equal.count++;
      continue;
    }
    const group = { first: row, count: 1 };
    groups.push(group);
    if (bucket) bucket.push(group);
    else buckets.set(hash, [group]);
  }
  return groups;
}
