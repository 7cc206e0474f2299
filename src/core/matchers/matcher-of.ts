import { show, UsageError } from "../../support/usage";
import { feedCaptors, isMatch, looksAlike } from "../values/compare";
import {
  type Aspect,
  type BaseMatcher,
  type MatcherDefinition,
  MatcherObject,
} from "../values/matcher";
import { printCall } from "../values/print";
import { snapshotOf } from "../values/snapshotter";
import { hasMatcher, type Snapshot } from "../values/tree";

class DefinedMatcher extends MatcherObject {
  asymmetricMatch(this: BaseMatcher, actual: unknown): boolean {
    return this.test(snapshotOf(actual));
  }
}

/** Every matcher is made by this. */
export function matcherOf(definition: MatcherDefinition): BaseMatcher {
  const describe = (): string => printCall(definition.name, definition.args);
  return Object.assign(new DefinedMatcher(), { describe }, definition);
}

/** A matcher that accepts a value if one aspect of it is as expected. */
export function aspectMatcher(
  name: string,
  aspect: Aspect,
  more: Partial<MatcherDefinition>,
): BaseMatcher {
  const { expected, of } = aspect;
  const testBy = (fits: typeof isMatch) => (actual: Snapshot) => {
    const seen = of(actual);
    return seen !== undefined && fits(expected, seen);
  };
  const capture = (actual: Snapshot): void => feedCaptors(expected, of(actual));
  return matcherOf({
    name,
    reads: "data",
    args: [expected],
    test: testBy(isMatch),
    resembles: testBy(looksAlike),
    capture: hasMatcher(expected) ? capture : undefined,
    aspect,
    ...more,
  });
}

/** The error for a wrong argument: "closeTo() takes a number, not ...". */
export function misuse(name: string, wanted: string, given: unknown, usage: string): UsageError {
  return new UsageError(`${name}() takes ${wanted}, not ${show(given)}. For instance: ${usage}`);
}
