import { isPlainObject } from "../core/values/kinds/classify";
import { show } from "../support/usage";

// CouchDB's built-in reduces. We run none of them, and only check what they are given.

/** CouchDB knows all but the last two by their start, so `_stats;` works. */
const NAME = /^_(sum|count|stats|approx_count_distinct|first|last|(top|bottom)_\d+$)/;

/** The name of the built-in reduce that this is, if it is one. */
export function builtInName(reduce: unknown): string | undefined {
  return typeof reduce === "string" ? NAME.exec(reduce)?.[0] : undefined;
}

interface Demand {
  readonly takes: (value: unknown) => boolean;
  readonly inWords: string;
}

const DEMANDS: Partial<Record<string, Demand>> = {
  _sum: {
    takes: isSummable,
    inWords: "a number, an array of numbers, or an object whose fields are any of these",
  },
  _stats: {
    takes: (value) => [value].flat().every((it) => isNumber(it) || isStatsResult(it)),
    inWords: "a number, an array of numbers, or an object with sum, count, min, max and sumsqr",
  },
};

/**
 * Throws for a value, as JSON has it, for which a query would give an error in place of the result.
 */
export function checkTakes(name: string, value: unknown, document: string): void {
  const demand = DEMANDS[name];
  if (!demand || demand.takes(value)) return;
  const reason =
    value === null ? " A missing field, NaN and a value that is left out become null." : "";
  throw new Error(
    `The view's map emitted the value ${show(value)} for the document ${document}, but ${name} takes only ${demand.inWords}.${reason}`,
  );
}

function isNumber(value: unknown): boolean {
  return typeof value === "number";
}

function isSummable(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isNumber);
  return isPlainObject(value) ? Object.values(value).every(isSummable) : isNumber(value);
}

function isStatsResult(value: unknown): boolean {
  const figures = ["sum", "count", "min", "max", "sumsqr"];
  return isPlainObject(value) && figures.every((name) => isNumber(value[name]));
}
