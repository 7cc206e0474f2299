import { types } from "node:util";
import type { Scalar } from "../../hadoop/io/scalar";
import { isThenable } from "../../support/is";
import { entryOf } from "../../support/lists";
import { UsageError } from "../../support/usage";
import { feedCaptors, isMatch, looksAlike } from "../values/compare";
import { ownText } from "../values/kinds/reflect";
import { LookAlikeError } from "../values/look-alike";
import type { BaseMatcher, Matcher } from "../values/matcher";
import { holdsFloat, isInstance, isNumeric, unwrap } from "../values/plain";
import { restore } from "../values/restore";
import { snapshotOf } from "../values/snapshotter";
import { type AnyFunction, isValueNode, type Snapshot } from "../values/tree";
import { expectation, type Expected } from "./expected";
import { matcherOf, misuse } from "./matcher-of";

/** A number, a bigint, or a built-in Writable that holds one. */
export type Numeric = number | bigint | Scalar<number> | Scalar<bigint>;

const ANYTHING = matcherOf("any", () => true);

const instanceMatchers = new WeakMap<object, Matcher>();

/**
 * Any value, null too; or any instance of a class, which null is not.
 * @example verify(context).never().write(any(Text), any());
 */
export function any(): Matcher;
export function any(type: StringConstructor): Matcher<string | Scalar<string>>;
export function any(type: NumberConstructor | BigIntConstructor): Matcher<Numeric>;
export function any(type: BooleanConstructor): Matcher<boolean | Scalar<boolean>>;
export function any<T>(type: abstract new (...args: never[]) => T): Matcher<T>;
export function any(...args: { name: string; prototype?: unknown }[]): Matcher {
  if (args.length === 0) return ANYTHING;
  const [type] = args;
  if (typeof type !== "function" || !(type as { prototype?: unknown }).prototype) {
    throw misuse("any", "a class or nothing", type, "any(Text)");
  }
  const name = `any(${args[0].name})`;
  const test = (actual: Snapshot): boolean => isInstance(actual, type);
  // Equal expectations are paired with writes all at once, and a matcher equals only itself.
  return entryOf(instanceMatchers, type, () =>
    matcherOf(name, test, { args: [type as AnyFunction], describe: () => name }),
  );
}

/**
 * The same as passing the value itself, for tests ported from Mockito.
 * @example verify(context).write(eq("a"), any());
 */
export function eq<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  return combine("eq", [expectation(expected)]);
}

/**
 * A value for which the predicate holds. The predicate is given a copy.
 * @example verify(context).never().write(argThat((word) => word.getLength() === 0, "empty"), any());
 */
export function argThat<T>(predicate: (actual: T) => boolean, description?: string): Matcher<T> {
  if (typeof predicate !== "function") {
    throw misuse("argThat", "a function", predicate, "argThat((value) => value.get() > 0)");
  }
  const test = (actual: Snapshot): boolean => {
    const verdict: unknown = predicate(restore(actual) as T);
    if (verdict !== undefined && !isThenable(verdict)) return Boolean(verdict);
    throw new UsageError(
      `The predicate of argThat() returned ${verdict ? "a promise" : "undefined"}. It must return true or false.`,
    );
  };
  const label = description ?? (predicate.name || String(predicate).replace(/\s+/g, " "));
  return matcherOf("argThat", test, { args: [predicate], describe: () => `argThat(${label})` });
}

/**
 * A value on which the function returns. An error that it throws comes through. It is given a copy.
 * @example verify(context).write("ann", assertArg((visit) => expect(visit.page).toBe("/")));
 */
export function assertArg<T>(assertion: (actual: T) => unknown): Matcher<T> {
  const usage = "assertArg((value) => expect(value).toBe(1))";
  if (typeof assertion !== "function") throw misuse("assertArg", "a function", assertion, usage);
  const test = (actual: Snapshot): boolean => {
    const result = assertion(restore(actual) as T);
    if (result === false) {
      throw new UsageError(
        "The function of assertArg() returned false, but only an error that it throws can fail the check. For a condition, write argThat((value) => value > 0).",
      );
    }
    if (!isThenable(result)) return true;
    // The error below is the one to report.
    result.then(undefined, () => {});
    throw new UsageError(
      "The function of assertArg() returned a promise. Capture the value, and await your assertion.",
    );
  };
  return matcherOf("assertArg", test, { args: [assertion], describe: () => "assertArg(...)" });
}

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

/**
 * A string or Text in which the regular expression or the substring is found.
 * @example verify(context).never().write(matches(/\s/), any());
 */
export function matches(pattern: RegExp | string): Matcher<string | Scalar<string>> {
  if (typeof pattern !== "string" && !types.isRegExp(pattern)) {
    throw misuse("matches", "a regular expression or a string", pattern, "matches(/^a/)");
  }
  const test = (actual: Snapshot): boolean => {
    const text = unwrap(actual);
    if (typeof text !== "string") return false;
    // Unlike test(), search() keeps no position between calls with the g or y flag.
    return typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
  };
  return matcherOf("matches", test, { args: [snapshotOf(pattern)] });
}

/**
 * Any value that `expected` does not match. One that only looks like it is a UsageError.
 * @example verify(context).never().write(any(), not(1));
 */
export function not<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  return negation(expectation(expected));
}

/**
 * A value that matches at least one of these.
 * @example verify(context).times(5).write(anyOf("a", "b"), 1);
 */
export function anyOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("anyOf", expected.map(expectation));
}

/**
 * A value that matches all of these.
 * @example verify(context).write("a", allOf(greaterThan(0), lessThan(9)));
 */
export function allOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("allOf", expected.map(expectation));
}

function combine(name: "eq" | "anyOf" | "allOf", args: Snapshot[]): BaseMatcher {
  if (args.length === 0) throw new UsageError(`${name}() needs a value or a matcher.`);
  const testBy = (fits: typeof isMatch) => (actual: Snapshot) =>
    name === "anyOf"
      ? args.some((part) => fits(part, actual))
      : args.every((part) => fits(part, actual));
  const capture = (actual: Snapshot): void => {
    for (const part of args) if (isMatch(part, actual)) feedCaptors(part, actual);
  };
  return matcherOf(name, testBy(isMatch), {
    args,
    resembles: testBy(looksAlike),
    capture,
    convert: (to) => combine(name, args.map(to)),
  });
}

function negation(ruledOut: Snapshot): BaseMatcher {
  const differs = (actual: Snapshot): boolean => !isMatch(ruledOut, actual);
  const test = (actual: Snapshot): boolean => {
    if (!differs(actual)) return false;
    if (looksAlike(ruledOut, actual)) throw new LookAlikeError(ruledOut, actual);
    return true;
  };
  return matcherOf("not", test, {
    args: [ruledOut],
    resembles: differs,
    convert: (to) => negation(to(ruledOut)),
  });
}

function bounded(name: "greaterThan" | "lessThan", bound: number | bigint): Matcher {
  if (!isNumeric(bound) || Number.isNaN(bound)) throw misuse(name, "a number", bound, `${name}(0)`);
  return numberMatcher(name, [bound], (number, isFloat) => {
    // FloatWritable(0.1) holds a little more than 0.1, yet it is not greater than 0.1.
    const limit = isFloat ? Math.fround(Number(bound)) : bound;
    return name === "lessThan" ? number < limit : number > limit;
  });
}

function numberMatcher(
  name: string,
  args: Snapshot[],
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
  const remedy = `${name}() matches numbers only. For a text or a decimal, convert it: argThat((value) => Number(value) < 0).`;
  return matcherOf(name, test, { args, resembles, remedy });
}

/** The number that a text or a value type prints as: -5 for "-5.00", and NaN for "n/a". */
function printedNumber(actual: Snapshot): number | undefined {
  const text = isValueNode(actual) ? ownText(restore(actual)) : unwrap(actual);
  // Number("") is 0.
  return typeof text === "string" && text.trim() !== "" ? Number(text) : undefined;
}
