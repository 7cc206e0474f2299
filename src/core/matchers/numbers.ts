import type { Scalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/is";
import { plural } from "../../support/text";
import { UsageError } from "../../support/usage";
import { ownText } from "../values/kinds/reflect";
import type { BaseMatcher, Matcher } from "../values/matcher";
import { holdsFloat, isNumeric, unwrap } from "../values/plain";
import { printCall } from "../values/print";
import { restore } from "../values/restore";
import { isValueNode, type Snapshot } from "../values/tree";
import { matcherOf, misuse } from "./matcher-of";

/** A number, a bigint, or a built-in Writable that holds one. */
export type Numeric = number | bigint | Scalar<number> | Scalar<bigint>;

/**
 * A number no further than `distance` from `target`. The default allows for rounding only. A whole
 * number from 1 to 15 must be written as `{ within: 2 }`, since Jest would read it as digits.
 * @example verify(context).write("mean", closeTo(0.3, 0.001));
 */
export function closeTo(
  target: number,
  distance?:
    | number
    | {
        /** Any tolerance, such as a computed one. */
        within: number;
      },
): Matcher<Numeric> {
  if (typeof target !== "number" || Number.isNaN(target)) {
    throw misuse("closeTo", "a number", target, USAGE);
  }
  const tolerance = distance === undefined ? undefined : toleranceIn(distance, target);
  const accepts = (number: number | bigint, isFloat: boolean): boolean => {
    if (Number(number) === (isFloat ? Math.fround(target) : target)) return true;
    const allowed = tolerance ?? roundingOf(target, isFloat);
    return Number.isFinite(target) && Math.abs(Number(number) - target) <= allowed;
  };
  return numberMatcher(
    "closeTo",
    tolerance === undefined ? [target] : [target, tolerance],
    `Math.abs(Number(value) - ${target}) <= ${tolerance ?? roundingOf(target, false)}`,
    accepts,
    isLikeDigits(tolerance) ? withinCall(target, tolerance) : undefined,
  );
}

const USAGE = "closeTo(0.3, 0.001) or closeTo(300, { within: 2 })";

function toleranceIn(distance: unknown, target: number): number {
  if (isLikeDigits(distance)) {
    throw new UsageError(
      `closeTo(${target}, ${distance}) is ambiguous: its second argument is a distance, but Jest's matcher of that name takes digits. ` +
        `For ${plural(distance, "digit")}, write closeTo(${target}, ${Number(`5e-${distance + 1}`)}). ` +
        `For a distance of ${distance}, write ${withinCall(target, distance)}.`,
    );
  }
  const tolerance = isObject(distance) && "within" in distance ? distance.within : distance;
  if (typeof tolerance === "number" && tolerance >= 0) return tolerance;
  throw misuse("closeTo", "a tolerance of 0 or more", distance, USAGE);
}

/** A double has no more than 15 digits that can be trusted. */
function isLikeDigits(distance: unknown): distance is number {
  return Number.isInteger(distance) && (distance as number) >= 1 && (distance as number) <= 15;
}

function withinCall(target: number, tolerance: number): string {
  return `closeTo(${target}, { within: ${tolerance} })`;
}

/**
 * How far rounding may move a result that should be `target`: 1e-9, or 1e-14 of it if that is more,
 * but at most a millionth of it. A float, which has seven digits, gets that millionth.
 */
function roundingOf(target: number, isFloat: boolean): number {
  const size = Math.abs(target);
  // A sum of ordinary numbers that should be 0 is off by less than this.
  const floor = 1e-9;
  if (size === 0) return floor;
  // So 0 is not close to a tiny probability.
  const most = size * 1e-6;
  return isFloat ? most : Math.min(most, Math.max(floor, size * 1e-14));
}

/**
 * A number that is greater than `bound`.
 * @example verify(context).write("a", greaterThan(0));
 */
export function greaterThan(bound: number | bigint): Matcher<Numeric> {
  return bounded("greaterThan", bound);
}

/**
 * A number that is less than `bound`.
 * @example verify(context).never().write(any(), lessThan(0));
 */
export function lessThan(bound: number | bigint): Matcher<Numeric> {
  return bounded("lessThan", bound);
}

function bounded(name: "greaterThan" | "lessThan", bound: number | bigint): Matcher {
  if (!isNumeric(bound) || Number.isNaN(bound)) throw misuse(name, "a number", bound, `${name}(0)`);
  return numberMatcher(
    name,
    [bound],
    `Number(value) ${name === "lessThan" ? "<" : ">"} ${bound}`,
    (number, isFloat) => {
      // FloatWritable(0.1) holds a little more than 0.1, yet it is not greater than 0.1.
      const limit = isFloat ? Math.fround(Number(bound)) : bound;
      return name === "lessThan" ? number < limit : number > limit;
    },
  );
}

/** `condition` is the same test in JavaScript, for the remedy. `call` is how a test writes it. */
function numberMatcher(
  name: string,
  args: (number | bigint)[],
  condition: string,
  accepts: (number: number | bigint, isFloat: boolean) => boolean,
  call = printCall(name, args),
): BaseMatcher {
  const test = (actual: Snapshot): boolean => {
    const number = unwrap(actual);
    return isNumeric(number) && accepts(number, holdsFloat(actual));
  };
  const resembles = (actual: Snapshot): boolean => {
    const printed = printedNumber(actual);
    return printed === undefined ? test(actual) : accepts(printed, false);
  };
  const type = typeof args[0] === "bigint" ? "BigInt" : "Number";
  const remedy =
    `${name}() matches numbers only. For a text or a decimal, convert it: argThat((value) => ${condition}). ` +
    `To leave those out, write allOf(any(${type}), ${call}).`;
  return matcherOf({ name, reads: "data", args, test, resembles, remedy, describe: () => call });
}

/** The number that a text or a value type prints as: -5 for "-5.00", and NaN for "n/a". */
function printedNumber(actual: Snapshot): number | undefined {
  const text = isValueNode(actual) ? ownText(restore(actual)) : unwrap(actual);
  // Number("") is 0.
  return typeof text === "string" && text.trim() !== "" ? Number(text) : undefined;
}
