import type { KeyValue } from "../task/inputs";
import { compareKeys } from "../task/key-order";
import { distinct } from "../values/distinct";
import { Outline } from "./outline";
import type { Rounding } from "./rounding";

/** A record, and the name of the output that it went to. */
export interface Written extends KeyValue {
  readonly output: string;
}

/** A record that only one of two outputs has, in any order and allowing for rounding. */
export function findDifference(
  a: readonly Written[],
  b: readonly Written[],
  rounding: Rounding,
): Written | undefined {
  const [onlyA, onlyB] = withoutCommon(a, b).map(outlined);
  // Both lists are sorted, so a record's partner is nearly always the first one that is left.
  const taken = new Uint8Array(onlyB.length);
  let firstLeft = 0;
  for (const { record, outline } of onlyA) {
    let at = firstLeft;
    while (
      at < onlyB.length &&
      (taken[at] || !rounding.explains(record.key, outline, onlyB[at].outline))
    )
      at++;
    if (at === onlyB.length) return record;
    taken[at] = 1;
    while (taken[firstLeft]) firstLeft++;
  }
  return onlyB.at(firstLeft)?.record;
}

function withoutCommon(a: readonly Written[], b: readonly Written[]): Written[][] {
  const all = [...a, ...b];
  const columns = (["output", "key", "value"] as const).map((name) =>
    all.map((record) => record[name]),
  );
  const inA = new Map(
    distinct(columns.map((of) => of.slice(0, a.length))).map((rows) => [rows[0], rows.length]),
  );
  const [onlyA, onlyB]: Written[][] = [[], []];
  for (const { 0: first, length: count } of distinct(columns)) {
    const surplus = 2 * (inA.get(first) ?? 0) - count;
    for (let i = 0; i < Math.abs(surplus); i++) (surplus > 0 ? onlyA : onlyB).push(all[first]);
  }
  return [onlyA, onlyB];
}

function outlined(records: readonly Written[]): { record: Written; outline: Outline }[] {
  return records
    .map((record) => {
      const outline = new Outline([record.output, record.key, record.value]);
      return {
        record,
        outline,
        rank: [outline.shape, ...outline.figures.map(({ value }) => value)],
      };
    })
    .sort((x, y) => compareKeys(x.rank, y.rank));
}
