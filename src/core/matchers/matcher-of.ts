import { show, UsageError } from "../../support/usage";
import { feedCaptors, isMatch, looksAlike } from "../values/compare";
import { type Aspect, BaseMatcher } from "../values/matcher";
import { printCall } from "../values/print";
import { snapshotOf } from "../values/snapshotter";
import { hasMatcher, type Snapshot } from "../values/tree";

class FunctionMatcher extends BaseMatcher {
  asymmetricMatch(actual: unknown): boolean {
    return this.test(snapshotOf(actual));
  }
}

type More = Partial<
  Pick<BaseMatcher, "args" | "describe" | "resembles" | "remedy" | "capture" | "aspect" | "convert">
>;

/** Every matcher is made by this. Unless `more` says otherwise, it prints as a call with `args`. */
export function matcherOf(name: string, test: BaseMatcher["test"], more: More = {}): BaseMatcher {
  const { args = [] } = more;
  const describe = (): string => printCall(name, args);
  return Object.assign(new FunctionMatcher(), { name, args, test, describe }, more);
}

/** A matcher that accepts a value if its aspect of that value is as expected. */
export function aspectMatcher(name: string, aspect: Aspect, more: More): BaseMatcher {
  const { expected, of } = aspect;
  const testBy = (fits: typeof isMatch) => (actual: Snapshot) => {
    const seen = of(actual);
    return seen !== undefined && fits(expected, seen);
  };
  const capture = hasMatcher(expected)
    ? (it: Snapshot) => feedCaptors(expected, of(it))
    : undefined;
  const resembles = testBy(looksAlike);
  return matcherOf(name, testBy(isMatch), {
    args: [expected],
    resembles,
    aspect,
    capture,
    ...more,
  });
}

export function misuse(name: string, wanted: string, given: unknown, usage: string): UsageError {
  return new UsageError(`${name}() takes ${wanted}, not ${show(given)}. For instance: ${usage}`);
}
