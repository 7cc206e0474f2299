import type { Snapshot } from "../../core/values/tree";
import { isWhole, MapNumbers, MapNumbersByKey, type Sum } from "./map-numbers";
import type { FoundNumber } from "./number-finder";

// The order of a floating-point sum changes its last digits: 0.1 + 0.2 + 0.3 is not 0.3 + 0.2 +
// 0.1.
// That is no fault of the job. This file decides whether it explains a difference between two runs.

/** How far apart two numbers may be. */
export type Allowance =
  /** The user's tolerance, relative to their size. */
  | number
  /** As far as adding up the map's numbers in another order can move them. */
  | "sum"
  /** As far as any formula might. A failure within this is reported as one that may be rounding. */
  | "generous";

/** The numbers that two runs wrote in the same place of one record. */
export interface NumberPair {
  /** The key of that record. */
  readonly key: Snapshot;
  readonly plain: FoundNumber;
  readonly varied: FoundNumber;
  /**
   * The shape of the record's value, and which of its numbers these are. Numbers in the key have
   * none.
   */
  readonly place?: { readonly shape: string; readonly at: number };
}

/** What the map wrote in the plain run, and in the run with a task for each record. */
export interface MapOutputs {
  readonly plain: MapNumbersByKey;
  readonly finest: MapNumbersByKey;
}

/** Whether the two numbers count as the same. */
export function areClose(pair: NumberPair, map: MapOutputs, allowance: Allowance): boolean {
  const { plain, varied } = pair;
  // Rounding can give a zero its sign.
  if (plain.value === 0 && varied.value === 0) return true;
  // One number in two spellings, such as "1.10" and "1.1", is a real change.
  if (Object.is(plain.value, varied.value)) return plain.text === varied.text;
  if (werePicked(pair, map.plain)) return false;

  const gap = Math.abs(plain.value - varied.value);
  // One of them is NaN or infinite.
  if (!Number.isFinite(gap)) return false;
  if (typeof allowance === "number") return gap <= allowance * magnitudeOf(pair);

  const terms = termsOf(pair.key, map);
  const numbers = { ...pair, mayComeFromFloats: mayComeFromFloats(pair, terms, allowance) };
  // Sums of whole numbers are exact.
  if (areBothWhole(pair) && terms.areWhole && !numbers.mayComeFromFloats) return false;
  return gap <= (allowance === "sum" ? errorOfSum : errorOfAnyFormula)(numbers, terms);
}

/** Two numbers, and whether the map's floats may have rounded them. */
interface Results extends NumberPair {
  readonly mayComeFromFloats: boolean;
}

function areBothWhole({ plain, varied }: NumberPair): boolean {
  return isWhole(plain) && isWhole(varied);
}

/**
 * Whether the map itself wrote both. Then the reducer has picked another value, as one that takes
 * the first does.
 */
function werePicked({ key, plain, varied }: NumberPair, map: MapNumbersByKey): boolean {
  const areBothIn = (numbers?: MapNumbers): boolean =>
    [plain, varied].every(({ value }) => numbers?.written.has(value));
  if (areBothIn(map.of(key))) return true;
  // Whole numbers may be ids, so they are looked for under all keys. Fractions could coincide by
  // chance.
  return isWhole(plain) && isWhole(varied) && areBothIn(map.all);
}

/** From here on, every float is a whole number. */
const WHOLE_FLOATS = 2 ** 23;

/** A price beside a timestamp has not rounded that timestamp. */
function mayComeFromFloats(pair: NumberPair, terms: MapNumbers, allowance: Allowance): boolean {
  const { floatSize, largestInteger } = terms;
  if (floatSize === 0) return false;
  if (floatSize >= WHOLE_FLOATS) return true;
  // They may be sums of the floats. One of 5,000,000 goes in steps of a half, so two runs may well
  // give two whole numbers.
  if (magnitudeOf(pair) <= 2 * floatSize) return true;
  if (areBothWhole(pair) && allowance === "sum") return false;
  // They may be such sums in another unit, unless they are far larger and the map wrote an integer
  // that is so too.
  return magnitudeOf(pair) <= 1000 * floatSize || magnitudeOf(pair) > largestInteger;
}

function magnitudeOf({ plain, varied }: NumberPair): number {
  return Math.max(Math.abs(plain.value), Math.abs(varied.value));
}

/**
 * The numbers that went into the result for a key. If the reducer has made up the key, any may
 * have.
 */
function termsOf(key: Snapshot, { plain, finest }: MapOutputs): MapNumbers {
  const ofPlain = plain.of(key) ?? plain.all;
  const ofFinest = finest.of(key) ?? finest.all;
  // A mapper that adds up in memory writes one total. Only with a task for each record does it show
  // the terms.
  return ofFinest.count > ofPlain.count ? ofFinest : ofPlain;
}

function errorOfSum(pair: Results, terms: MapNumbers): number {
  const { place } = pair;
  // Where the map writes [x, y] and so does the reducer, a large x does not excuse an error in y.
  const isBuiltLikeTerms = place !== undefined && place.shape === terms.shape;
  return errorOfAdding(pair, terms, isBuiltLikeTerms ? [terms.sums[place.at]] : terms.sums);
}

function errorOfAnyFormula(pair: Results, terms: MapNumbers): number {
  // Any difference within 0.1% may be rounding.
  const thousandth = magnitudeOf(pair) / 1000;
  // Two ids are not, however large the timestamp beside them is.
  if (areBothWhole(pair)) return thousandth;
  // A variance adds up the squares of its terms.
  const ofSquares = relativeError(pair, terms, terms.sums) * terms.largest ** 2;
  return Math.max(errorOfAdding(pair, terms, terms.sums), ofSquares, thousandth);
}

/** How far off a result may be that comes from these sums, which are some of those of `terms`. */
function errorOfAdding(pair: Results, terms: MapNumbers, sums: readonly Sum[]): number {
  // Where terms cancel out, the result is small and its error is not: 1e9 + 0.1 - 1e9 is
  // 0.10000002.
  // So the error is taken of the size that the result would have if all terms had one sign.
  let size = magnitudeOf(pair);
  for (const sum of sums) size = Math.max(size, sizeWithoutCancelling(magnitudeOf(pair), sum));

  // Terms that cancel out also leave an absolute error, however small the result is.
  let cancelled = 0;
  for (const sum of sums) cancelled += sum.size - Math.abs(sum.total);
  return (
    relativeError(pair, terms, sums) * size + errorGrowth(terms.count) * Number.EPSILON * cancelled
  );
}

/**
 * A mean of 5 and -3 is 1. Without their signs they add up to four times their total, so without
 * cancelling it would be 4.
 */
function sizeWithoutCancelling(resultSize: number, { total, size }: Sum): number {
  // No sum or mean is larger than `size`. For a result and a total of 0 this is NaN, which counts
  // as 0.
  return Math.min(size, resultSize * (size / Math.abs(total))) || 0;
}

/** What one step of arithmetic may be off by, relative to its result, with room to spare. */
const PRECISION = { double: 2 ** -46, float: 2 ** -21 };

function relativeError(pair: Results, terms: MapNumbers, sums: readonly Sum[]): number {
  const hasFloats =
    pair.plain.isFloat || (sums.some((sum) => sum.hasFloats) && pair.mayComeFromFloats);
  return errorGrowth(terms.count) * (hasFloats ? PRECISION.float : PRECISION.double);
}

/** The errors of the single steps go both ways, so 100 of them add up to about 10. */
function errorGrowth(count: number): number {
  return Math.sqrt(count + 1);
}
