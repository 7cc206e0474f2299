import { same } from "../../core/values/compare";
import { listOf } from "../../core/values/kinds/structures";
import { distinct } from "../../core/values/lookup/distinct";
import type { KeyValue } from "../../core/values/pairs";
import type { Pair } from "../../hadoop/context";
import { compareKeys } from "../task/key-order";
import { Outline } from "./outline";
import type { NumberPair } from "./rounding";

/** A record, and the name of the output that it went to. */
export interface Written extends KeyValue {
  readonly output: string;
}

/** Whether two numbers count as the same. */
type Closeness = (pair: NumberPair) => boolean;

/** Of the records that only one of two outputs has, one that rounding does not explain. */
export function findDifference(outputs: Written[][], areClose: Closeness): Written | undefined {
  const [onlyPlain, onlyVaried] = outputs.map(outlined);
  const isTaken = new Uint8Array(onlyVaried.length);
  // Both lists are sorted, so a record's partner is nearly always the first one that is left.
  let firstLeft = 0;
  for (const plain of onlyPlain) {
    const isPartner = (at: number): boolean =>
      !isTaken[at] && differByRoundingOnly(plain, onlyVaried[at], areClose);
    let at = firstLeft;
    while (at < onlyVaried.length && !isPartner(at)) at++;
    if (at === onlyVaried.length) return plain.record;
    isTaken[at] = 1;
    while (isTaken[firstLeft]) firstLeft++;
  }
  return onlyVaried.at(firstLeft)?.record;
}

interface Outlined {
  readonly record: Written;
  /** Of the output's name and the key together. */
  readonly key: Outline;
  readonly value: Outline;
}

function differByRoundingOnly(plain: Outlined, varied: Outlined, areClose: Closeness): boolean {
  return (["key", "value"] as const).every((side) => {
    const { shape, numbers, others } = plain[side];
    const other = varied[side];
    // The shape has a mark for each number, so equal shapes have equally many.
    if (shape !== other.shape) return false;
    if (!others.every((part, at) => same(part, other.others[at]))) return false;
    return numbers.every((number, at) => {
      const place = side === "value" ? { shape, at } : undefined;
      return areClose({ key: plain.record.key, plain: number, varied: other.numbers[at], place });
    });
  });
}

/** What is left of two outputs without the records that both have, in any order. */
export function withoutCommon(plain: Written[], varied: Written[]): Pair<Written[], Written[]> {
  const ofPlain = new Set(plain);
  const onlyPlain: Written[] = [];
  const onlyVaried: Written[] = [];
  for (const equal of distinct([...plain, ...varied], ({ output, key, value }) => [
    output,
    key,
    value,
  ])) {
    const inPlain = equal.filter((record) => ofPlain.has(record));
    const inVaried = equal.slice(inPlain.length);
    for (const record of inPlain.slice(inVaried.length)) onlyPlain.push(record);
    for (const record of inVaried.slice(inPlain.length)) onlyVaried.push(record);
  }
  return [onlyPlain, onlyVaried];
}

/**
 * Sorted by their shapes and their numbers, so that records which differ by rounding get the same
 * place.
 */
function outlined(records: readonly Written[]): Outlined[] {
  const all = records.map((record) => {
    const key = new Outline(listOf([record.output, record.key]));
    const value = new Outline(record.value);
    const rank = [key, value].flatMap(({ shape, numbers }) => [
      shape,
      ...numbers.map((it) => it.value),
    ]);
    return { record, key, value, rank };
  });
  return all.sort((a, b) => compareKeys(a.rank, b.rank));
}
