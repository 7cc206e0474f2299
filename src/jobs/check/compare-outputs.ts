import { same } from "../../core/values/compare";
import { listOf } from "../../core/values/kinds/structures";
import { distinct } from "../../core/values/lookup/distinct";
import type { KeyValue } from "../../core/values/pairs";
import type { Pair } from "../../hadoop/context";
import { compareKeys } from "../task/key-order";
import { Outline } from "./outline";
import type { Closeness } from "./rounding";

/** A record, and the name of the output that it went to. */
export interface Written extends KeyValue {
  readonly output: string;
}

/** Of the records that only one of two outputs has, one that rounding does not explain. */
export function findDifference(outputs: Written[][], areClose: Closeness): Written | undefined {
  const [onlyA, onlyB] = outputs.map(outlined);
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

/** What is left of two outputs without the records that both have, in any order. */
export function withoutCommon(a: Written[], b: Written[]): Pair<Written[], Written[]> {
  const ofA = new Set(a);
  const [onlyA, onlyB]: Written[][] = [[], []];
  for (const equal of distinct([...a, ...b], ({ output, key, value }) => [output, key, value])) {
    const inA = equal.filter((record) => ofA.has(record));
    const surplus = 2 * inA.length - equal.length;
    // Those of `a` come first among the equal ones.
    for (let i = 0; i < surplus; i++) onlyA.push(equal[i]);
    for (let i = 0; i < -surplus; i++) onlyB.push(equal[inA.length + i]);
  }
  return [onlyA, onlyB];
}

function outlined(records: readonly Written[]): Outlined[] {
  const all = records.map((record) => {
    const outlines = [new Outline(listOf([record.output, record.key])), new Outline(record.value)];
    const rank = outlines.flatMap((it) => [it.shape, ...it.numbers.map(({ value }) => value)]);
    return { record, outlines, rank };
  });
  return all.sort((x, y) => compareKeys(x.rank, y.rank));
}
