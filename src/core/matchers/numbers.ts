import type { Scalar } from "../../hadoop/io/scalar";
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
 * A number no further than `tolerance` from `target`. The default allows for rounding only.
 * @example verify(context).write("mean", closeTo(0.3, 0.001));
 */
export function closeTo(target: number, tolerance?: number): Matcher<Numeric> {
  const usage = "closeTo(0.3, 0.001)";
  if (typeof target !== "number" || Number.isNaN(target)) {
    throw misuse("closeTo", "a number", target, usage);
  }
  if (tolerance !== undefined && !(typeof tolerance === "number" && tolerance >= 0)) {
    throw misuse("closeTo", "a tolerance of 0 or more", tolerance, usage);
  }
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
  );
}

/** How far rounding may move a result that should be `target`. */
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

/** `condition` is the same test in JavaScript, for the remedy. */
function numberMatcher(
  name: string,
  args: (number | bigint)[],
  condition: string,
  accepts: (number: number | bigint, isFloat: boolean) => boolean,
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
    `To leave those out, write allOf(any(${type}), ${printCall(name, args)}).`;
  return matcherOf({ name, reads: "data", args, test, resembles, remedy });
}

/** The number that a text or a value type prints as: -5 for "-5.00", and NaN for "n/a". */
function printedNumber(actual: Snapshot): number | undefined {
  const text = isValueNode(actual) ? ownText(restore(actual)) : unwrap(actual);
  // Number("") is 0.
  return typeof text === "string" && text.trim() !== "" ? Number(text) : undefined;
}
