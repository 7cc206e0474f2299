import { isObject } from "../../../support/is";
import type { Table } from "../../recording/call-table";
import { isMatch, sideBySide } from "../../values/compare";
import { isMatcher, throughAspect } from "../../values/matcher";
import { textIn, unwrap } from "../../values/plain";
import type { Snapshot } from "../../values/tree";
import { isOtherClass } from "./difference";
import { commonStart } from "./text-difference";

// A distance runs from 0, a match, to 1. A difference that is easy to overlook stays under 0.5.
const OVERLOOKED = 0.1;
const PLAIN_TO_SEE = 0.5;

/** A longer stretch of two texts is not searched for a small cause, such as their case. */
const LONGEST_OVERLOOKED = 10_000;

const { abs, max, min } = Math;

/** Of these rows, the first that comes closest to the wanted arguments without matching them. */
export function nearestRow(
  table: Table,
  wanted: readonly Snapshot[],
  rows: Iterable<number> = Array<void>(table.list.length).keys(),
): number | undefined {
  let nearest: number | undefined;
  let least = Infinity;
  for (const row of rows) {
    const cells = table.row(row);
    const width = cells.length;
    let sum = Math.abs(wanted.length - width) * PLAIN_TO_SEE;
    // The key counts for more than the value.
    for (let c = 0; c < wanted.length && c < width && sum < least; c++) {
      sum += (c === 0 ? 2.5 : 1) * distance(wanted[c], cells[c]);
    }
    if (sum > 0 && sum < least) [nearest, least] = [row, sum];
  }
  return nearest;
}

export function distance(given: Snapshot, found: Snapshot, depth = 0): number {
  try {
    if (isMatch(given, found)) return 0;
    return distanceOfMiss(...throughAspect(given, found), depth);
  } catch {
    // A predicate may throw on a call that the verification itself never showed it.
    return 1;
  }
}

function distanceOfMiss(wanted: Snapshot, actual: Snapshot, depth: number): number {
  if (isMatcher(wanted)) return 0.75;
  const wantedText = textIn(wanted);
  const actualText = textIn(actual);
  if (wantedText !== undefined && actualText !== undefined) {
    return textDistance(wantedText, actualText);
  }
  return (
    primitiveDistance(unwrap(wanted), unwrap(actual)) ?? structureDistance(wanted, actual, depth)
  );
}

function primitiveDistance(wanted: Snapshot, actual: Snapshot): number | undefined {
  // 1 and "1", or one number in two wrappers.
  if (!isObject(wanted) && !isObject(actual) && String(wanted) === String(actual)) {
    return OVERLOOKED;
  }
  if (typeof wanted !== "number" || typeof actual !== "number") return undefined;
  // NaN and Infinity are as far from a number as can be.
  return plainToSee(abs(wanted - actual) / (abs(wanted) + abs(actual)) || 1);
}

function structureDistance(wanted: Snapshot, actual: Snapshot, depth: number): number {
  const aligned = depth > 3 ? undefined : sideBySide(wanted, actual);
  if (!aligned) return isOtherClass(wanted, actual) ? 1 : 0.9;
  const parts = aligned.slice(0, 20).map((part) => distance(part.expected, part.actual, depth + 1));
  const sum = parts.reduce((total, part) => total + part, 0);
  const isOverlooked = sum > 0 && sum < PLAIN_TO_SEE;
  return isOverlooked ? sum : plainToSee(sum / (parts.length || 1));
}

function plainToSee(share: number): number {
  return PLAIN_TO_SEE + (1 - PLAIN_TO_SEE) * share;
}

function textDistance(a: string, b: string): number {
  const start = commonStart(a, b);
  let end = 0;
  while (end < min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const share = 1 - (start + end) / (max(a.length, b.length) || 1);
  if (max(a.length, b.length) - start - end > LONGEST_OVERLOOKED) return plainToSee(share);
  // The character before the difference may combine with it, as e does with an accent.
  const middleOf = (text: string): string =>
    withoutSubtleties(text.slice(max(0, start - 1), text.length - end));
  return middleOf(a) === middleOf(b) ? OVERLOOKED * (1 + share) : plainToSee(share);
}

function withoutSubtleties(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\p{C}\p{Z}\p{DI}]/gu, "")
    .toLowerCase();
}
