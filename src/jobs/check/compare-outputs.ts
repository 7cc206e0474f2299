import type { KeyValue } from "../../core/mocks/reused";
import { same } from "../../core/values/compare";
import { listOf } from "../../core/values/kinds/structures";
import { distinct } from "../../core/verification/distinct";
import { compareKeys } from "../task/key-order";
import { Outline } from "./outline";
import type { Closeness } from "./rounding";

/** A record, and the name of the output that it went to. */
export interface Written extends KeyValue {
  readonly output: string;
}

/** A record that only one of two outputs has, in any order and allowing for rounding. */
export function findDifference(
  a: readonly Written[],
  b: readonly Written[],
  areClose: Closeness,
): Written | undefined {
  const [onlyA, onlyB] = withoutCommon(a, b).map(outlined);
  // Both lists are sorted, so a record's partner is nearly always the first one that is left.
  const taken = new Uint8Array(onlyB.length);
  let firstLeft = 0;
  for (const own of onlyA) {
    let at = firstLeft;
    while (at < onlyB.length && (taken[at] || !differByRoundingOnly(own, onlyB[at], areClose)))
      at++;
    if (at === onlyB.length) return own.record;
    taken[at] = 1;
    while (taken[firstLeft]) firstLeft++;
  }
  return onlyB.at(firstLeft)?.record;
}

interface Outlined {
  readonly record: Written;
  /** Of the output with the key, and of the value. */
  readonly outlines: readonly Outline[];
}

function differByRoundingOnly(a: Outlined, b: Outlined, areClose: Closeness): boolean {
  return a.outlines.every(({ shape, numbers, others }, side) => {
    const other = b.outlines[side];
    return (
      shape === other.shape &&
      numbers.length === other.numbers.length &&
      others.every((part, at) => same(part, other.others[at])) &&
      numbers.every((number, at) =>
        areClose(a.record.key, number, other.numbers[at], side === 1 ? { shape, at } : undefined),
      )
    );
  });
}

function withoutCommon(a: readonly Written[], b: readonly Written[]): Written[][] {
  const ofA = new Set(a);
  const [onlyA, onlyB]: Written[][] = [[], []];
  for (const equal of distinct([...a, ...b], ({ output, key, value }) => [output, key, value])) {
    const surplus = 2 * equal.filter((record) => ofA.has(record)).length - equal.length;
    for (let i = 0; i < Math.abs(surplus); i++) (surplus > 0 ? onlyA : onlyB).push(equal[0]);
  }
  return [onlyA, onlyB];
}

function outlined(records: readonly Written[]): Outlined[] {
  return records
    .map((record) => {
      const outlines = [
        new Outline(listOf([record.output, record.key])),
        new Outline(record.value),
      ];
      const rank = outlines.flatMap(({ shape, numbers }) => [
        shape,
        ...numbers.map(({ value }) => value),
      ]);
      return { record, outlines, rank };
    })
    .sort((x, y) => compareKeys(x.rank, y.rank));
}
