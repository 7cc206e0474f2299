import type { Pair } from "../../hadoop/context";
import { feedCaptors, isMatch, looksAlike } from "../values/compare";
import { LookAlikeError } from "../values/look-alike";
import type { Aspect, BaseMatcher, MatcherDefinition } from "../values/matcher";
import { holdsCaptor, type Snapshot } from "../values/tree";
import { rawMatcher } from "./matcher-of";

/** An expected value, and the part of a recorded one that it is compared with. */
type Sides = Pair<Snapshot, Snapshot>;

/** A matcher that holds expected values. It says only what it compares with what. */
export interface HolderDefinition extends Partial<
  Pick<MatcherDefinition, "args" | "describe" | "resembles" | "aspect">
> {
  readonly name: string;
  /**
   * "arguments" if it compares each expected value with the whole recorded one, and otherwise
   * "data".
   */
  readonly reads: "arguments" | "data";
  /** It is undefined for a value that has no such parts, which then does not match. */
  readonly compares: (actual: Snapshot) => readonly Sides[] | undefined;
  /** How many of those must match. */
  readonly needs: "all" | "some" | "none";
}

/**
 * Makes a matcher such as anyOf(a, b). Captors in it capture, its look-alikes are found, and a
 * platform can convert its values. For that it calls `define` again, which must use only the values
 * that it is given.
 */
export function holderOf(
  expected: readonly Snapshot[],
  define: (expected: readonly Snapshot[]) => HolderDefinition,
): BaseMatcher {
  const { compares, needs, ...own } = define(expected);
  const { test, resembles, capture } = RULES[needs];
  const judge = (rule: (all: readonly Sides[]) => boolean) => (actual: Snapshot) => {
    const comparisons = compares(actual);
    return comparisons !== undefined && rule(comparisons);
  };
  return rawMatcher({
    args: expected,
    test: judge(test),
    resembles: judge(resembles),
    capture: expected.some(holdsCaptor) ? (actual) => capture(compares(actual) ?? []) : undefined,
    convert: (to) =>
      holderOf(
        expected.map((value) => to(value)),
        define,
      ),
    ...own,
  });
}

/** For a matcher that compares one aspect of a value. An index can look such a matcher up. */
export function byAspect(aspect: Aspect): Omit<HolderDefinition, "name"> {
  function compares(actual: Snapshot): Sides[] | undefined {
    const seen = aspect.of(actual);
    return seen === undefined ? undefined : [[aspect.expected, seen]];
  }
  return { reads: "data", needs: "all", args: [aspect.expected], aspect, compares };
}

interface Rule {
  readonly test: (all: readonly Sides[]) => boolean;
  readonly resembles: (all: readonly Sides[]) => boolean;
  /** For a value that has passed the test. */
  readonly capture: (all: readonly Sides[]) => void;
}

const matches = (sides: Sides): boolean => isMatch(...sides);
const isAlike = (sides: Sides): boolean => looksAlike(...sides);
const feed = (sides: Sides): void => feedCaptors(...sides);

const RULES: Record<HolderDefinition["needs"], Rule> = {
  all: {
    test: (all) => all.every(matches),
    resembles: (all) => all.every(isAlike),
    capture: (all) => all.forEach(feed),
  },
  some: {
    test: (all) => all.some(matches),
    resembles: (all) => all.some(isAlike),
    // The test has stopped at the first match, and a predicate need not be ready for the rest.
    capture: (all) => all.filter((sides) => holdsCaptor(sides[0]) && matches(sides)).forEach(feed),
  },
  none: {
    test(all) {
      if (all.some(matches)) return false;
      // No negative claim passes on a technicality.
      const alike = all.find(isAlike);
      if (alike) throw new LookAlikeError(...alike);
      return true;
    },
    resembles: (all) => !all.some(matches),
    capture() {},
  },
};
