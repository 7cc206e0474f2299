import { UsageError } from "../../support/usage";
import { feedCaptors, isMatch, looksAlike } from "../values/compare";
import { LookAlikeError } from "../values/look-alike";
import type { BaseMatcher, Matcher } from "../values/matcher";
import type { Snapshot } from "../values/tree";
import { expectation, type Expected, expectedPart } from "./expected";
import { matcherOf } from "./matcher-of";

/**
 * The same as passing the value itself, for tests ported from Mockito.
 * @example verify(context).write(eq("a"), any());
 */
export function eq<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  // For a field, the test can write undefined itself.
  return combine("eq", [expected === undefined ? expectation(expected) : expectedPart(expected)]);
}

/**
 * Any value that `expected` does not match. One that only looks like it is a UsageError.
 * @example verify(context).never().write(any(), not(1));
 */
export function not<T>(expected: NoInfer<Expected<T>>): Matcher<T>;
/** For a field that must be there, and have a value. */
export function not(expected: undefined): Matcher;
export function not(expected: unknown): Matcher {
  return negation(expectedPart(expected));
}

/**
 * A value that matches at least one of these.
 * @example verify(context).times(5).write(anyOf("a", "b"), 1);
 */
export function anyOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("anyOf", expected.map(expectedPart));
}

/**
 * A value that matches all of these.
 * @example verify(context).write("a", allOf(greaterThan(0), lessThan(9)));
 */
export function allOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("allOf", expected.map(expectedPart));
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
  return matcherOf({
    name,
    reads: "arguments",
    args,
    test: testBy(isMatch),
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
  return matcherOf({
    name: "not",
    reads: "arguments",
    args: [ruledOut],
    test,
    resembles: differs,
    convert: (to) => negation(to(ruledOut)),
  });
}
