import { isObject } from "../../../support/options";
import type { Table } from "../../recording/table";
import { matches } from "../../values/equality";
import { isMatcher } from "../../values/matcher";
import { originalOf } from "../../values/originals";
import { alignParts } from "../../values/parts";
import { textIn, unwrap } from "../../values/plain";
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
  wanted: readonly unknown[],
  rows: Iterable<number> = Array<void>(table.length).keys(),
): number | undefined {
  let nearest: number | undefined;
  let least = Infinity;
  for (const row of rows) {
    const width = table.widthOf(row);
    let sum = Math.abs(wanted.length - width) * PLAIN_TO_SEE;
    // The key counts for more than the value.
    for (let c = 0; c < wanted.length && c < width && sum < least; c++) {
      sum += (c === 0 ? 2.5 : 1) * distance(wanted[c], table.columns[c][row]);
    }
    if (sum > 0 && sum < least && !isKnownMatch(table, wanted, row)) [nearest, least] = [row, sum];
  }
  return nearest;
}

/** An argument may differ, and yet match because it is the very object that was passed. */
function isKnownMatch(table: Table, wanted: readonly unknown[], row: number): boolean {
  return wanted.some(originalOf) && table.isMatch(wanted, row);
}

export function distance(wanted: unknown, actual: unknown, depth = 0): number {
  try {
    if (matches(wanted, actual)) return 0;
  } catch {
    // A predicate may throw on a call that the verification itself never showed it.
    return 1;
  }
  if (isMatcher(wanted) && !wanted.fields) return 0.75;
  const [a, b] = [textIn(wanted), textIn(actual)];
  if (a !== undefined && b !== undefined) return textDistance(a, b);
  const [x, y] = [unwrap(wanted), unwrap(actual)];
  if (!isObject(x) && !isObject(y) && String(x) === String(y)) return OVERLOOKED;
  if (typeof x === "number" && typeof y === "number") {
    return plainToSee(abs(x - y) / (abs(x) + abs(y)) || 1);
  }
  const aligned = depth > 3 ? undefined : alignParts(wanted, actual, 20);
  if (!aligned) return isOtherClass(wanted, actual) ? 1 : 0.9;
  const parts = aligned.slice(0, 20).map((part) => distance(part.expected, part.actual, depth + 1));
  const sum = parts.reduce((total, part) => total + part, 0);
  return sum > 0 && sum < PLAIN_TO_SEE ? sum : plainToSee(sum / (parts.length || 1));
}

function plainToSee(share: number): number {
  return PLAIN_TO_SEE + (1 - PLAIN_TO_SEE) * share;
}

function textDistance(a: string, b: string): number {
  const start = commonStart(a, b);
  let end = 0;
  while (
    end < min(a.length, b.length) - start &&
    a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)
  )
    end++;
  const share = 1 - (start + end) / (max(a.length, b.length) || 1);
  if (max(a.length, b.length) - start - end > LONGEST_OVERLOOKED) return plainToSee(share);
  const [restA, restB] = [a, b].map((text) =>
    bare(text.slice(max(0, start - 1), text.length - end)),
  );
  return restA === restB ? OVERLOOKED * (1 + share) : plainToSee(share);
}

function bare(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\p{C}\p{Z}\p{DI}]/gu, "")
    .toLowerCase();
}
