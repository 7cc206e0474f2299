import { types } from "node:util";
import type { Scalar } from "../../hadoop/io/scalar";
import { isThenable } from "../../support/is";
import { entryOf } from "../../support/lists";
import { show, UsageError } from "../../support/usage";
import type { Matcher } from "../values/matcher";
import { isInstance, unwrap } from "../values/plain";
import { restore } from "../values/restore";
import type { AnyFunction, Snapshot } from "../values/tree";
import { matcherOf, misuse } from "./matcher-of";
import type { Numeric } from "./numbers";

const ANYTHING = matcherOf({ name: "any", reads: "text", args: [], test: () => true });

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
  // Equal expectations are paired with writes all at once, which they are only if they hold one
  // matcher.
  return entryOf(instanceMatchers, type, () => instanceMatcher(type as AnyFunction));
}

function instanceMatcher(type: AnyFunction): Matcher {
  return matcherOf({
    name: "any",
    reads: type.name === "String" ? "text" : "data",
    args: [type],
    test: (actual) => isInstance(actual, type),
    describe: () => `any(${type.name})`,
  });
}

/**
 * A value for which the predicate holds. The predicate is given a copy.
 * @example
 * verify(context).never().write(argThat((word) => word.getLength() === 0, "empty"), any());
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
  return matcherOf({
    name: "argThat",
    reads: "predicate",
    test,
    args: [predicate],
    describe: () => `argThat(${label})`,
  });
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
    const isCondition = result === true || (!result && result !== undefined);
    if (isCondition) {
      throw new UsageError(
        `The function of assertArg() returned ${show(result)}, but only an error that it throws can fail the check. For a condition, write argThat((value) => value > 0).`,
      );
    }
    if (!isThenable(result)) return true;
    // The error below is the one to report.
    result.then(undefined, () => {});
    throw new UsageError(
      "The function of assertArg() returned a promise. Capture the value, and await your assertion.",
    );
  };
  return matcherOf({
    name: "assertArg",
    reads: "predicate",
    test,
    args: [assertion],
    describe: () => "assertArg(...)",
  });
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
  return matcherOf({ name: "matches", reads: "text", test, args: [pattern] });
}
