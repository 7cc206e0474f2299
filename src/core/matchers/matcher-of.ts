import { show, UsageError } from "../../support/usage";
import { type BaseMatcher, type MatcherDefinition, MatcherObject } from "../values/matcher";
import { printCall } from "../values/print";
import { snapshotOf } from "../values/snapshotter";
import type { Leaf } from "../values/tree";

class DefinedMatcher extends MatcherObject {
  asymmetricMatch(this: BaseMatcher, actual: unknown): boolean {
    return this.test(snapshotOf(actual));
  }
}

/** A matcher that holds no expected value. */
interface SimpleDefinition extends Pick<
  MatcherDefinition,
  "name" | "test" | "describe" | "resembles" | "remedy"
> {
  readonly reads: "text" | "data" | "predicate";
  /** All that it was made from. For an expected value, which does not fit here, use holderOf(). */
  readonly args: readonly (Leaf | RegExp)[];
}

/** Makes a matcher such as matches(/a/) or greaterThan(0). */
export function matcherOf(definition: SimpleDefinition): BaseMatcher {
  return rawMatcher({ ...definition, args: definition.args.map((arg) => snapshotOf(arg)) });
}

/** It derives nothing. A new matcher comes from matcherOf() or holderOf(). */
export function rawMatcher(definition: MatcherDefinition): BaseMatcher {
  const describe = (): string => printCall(definition.name, definition.args);
  return Object.assign(new DefinedMatcher(), { describe }, definition);
}

/** The error for a wrong argument: "closeTo() takes a number, not ...". */
export function misuse(name: string, wanted: string, given: unknown, usage: string): UsageError {
  return new UsageError(`${name}() takes ${wanted}, not ${show(given)}. For instance: ${usage}`);
}
