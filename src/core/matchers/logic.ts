import { UsageError } from "../../support/usage";
import type { BaseMatcher, Matcher } from "../values/matcher";
import type { Snapshot } from "../values/tree";
import { expectation, type Expected, expectedPart } from "./expected";
import { type HolderDefinition, holderOf } from "./holder-of";

/**
 * The same as passing the value itself, for tests ported from Mockito.
 * @example verify(context).write(eq("a"), any());
 */
export function eq<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  // For a field, the test can write undefined itself.
  return combine("eq", "all", [
    expected === undefined ? expectation(expected) : expectedPart(expected),
  ]);
}

/**
 * Any value that `expected` does not match. One that only looks like it is a UsageError.
 * @example verify(context).never().write(any(), not(1));
 */
export function not<T>(expected: NoInfer<Expected<T>>): Matcher<T>;
/** For a field that must be there, and have a value. */
export function not(expected: undefined): Matcher;
export function not(expected: unknown): Matcher {
  return combine("not", "none", [expectedPart(expected)]);
}

/**
 * A value that matches at least one of these.
 * @example verify(context).times(5).write(anyOf("a", "b"), 1);
 */
export function anyOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("anyOf", "some", expected.map(expectedPart));
}

/**
 * A value that matches all of these.
 * @example verify(context).write("a", allOf(greaterThan(0), lessThan(9)));
 */
export function allOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("allOf", "all", expected.map(expectedPart));
}

/** A matcher that compares each of these with the whole value. */
function combine(name: string, needs: HolderDefinition["needs"], values: Snapshot[]): BaseMatcher {
  if (values.length === 0) throw new UsageError(`${name}() needs a value or a matcher.`);
  return holderOf(values, (expected) => ({
    name,
    reads: "arguments",
    compares: (actual) => expected.map((value) => [value, actual]),
    needs,
  }));
}
