import type { Pair } from "../../hadoop/context";
import { INSPECT } from "../../hadoop/io/writable";
import type { Snapshot } from "./tree";

/** Exists in types only. */
export declare const ACCEPTS: unique symbol;

/** Stands in for an expected value of type T, at any depth. */
export interface Matcher<T = unknown> {
  [ACCEPTS](actual: T): void;
  /** Lets Jest's and Vitest's own assertions take this matcher. */
  asymmetricMatch(actual: unknown): boolean;
}

/**
 * What a matcher looks at. Where a value is recorded as text, as on NetSuite, this decides what it
 * is given.
 */
export type Reads =
  /** The text as it is: matches(), or any(), which takes anything. */
  | "text"
  /** The number, the fields or the items that the text encodes: closeTo(), having(). */
  | "data"
  /** Whatever a function of the user's looks at: argThat(). */
  | "predicate"
  /** Whatever each of its arguments does: anyOf(). */
  | "arguments"
  /** Another library's matcher, which must accept either form, or if it is negated both. */
  | "either"
  | "both";

/** What makes one matcher. */
export interface MatcherDefinition {
  /** That of the function which makes it. */
  readonly name: string;
  readonly reads: Reads;
  /** All that it was made from. Two matchers of one name with the same arguments are the same. */
  readonly args: readonly Snapshot[];
  readonly test: (actual: Snapshot) => boolean;
  /** How it prints. By default that is as a call with its arguments. */
  readonly describe?: () => string;
  /**
   * Whether a value matches, or would but for a technicality. Without this it has no look-alikes.
   */
  readonly resembles?: (actual: Snapshot) => boolean;
  /** What to write for a look-alike, unless the matcher's arguments show that. */
  readonly remedy?: string;
  /** Receives the argument of each call that a passing verification matched. */
  readonly capture?: (actual: Snapshot) => void;
  readonly aspect?: Aspect;
  /** For a matcher that holds expected values: the same matcher, with each of them converted. */
  readonly convert?: (to: (expected: Snapshot) => Snapshot) => BaseMatcher;
}

/** What every Matcher is inside. It works on snapshots. */
export type BaseMatcher = MatcherObject & MatcherDefinition & { readonly describe: () => string };

/** The class by which a matcher is known. rawMatcher() adds a definition to it. */
export abstract class MatcherObject implements Matcher {
  private static made = 0;
  declare [ACCEPTS]: (actual: unknown) => void;

  /** Tells matchers apart in a key. */
  readonly id = MatcherObject.made++;

  abstract asymmetricMatch(actual: unknown): boolean;

  [INSPECT](this: BaseMatcher): string {
    return this.describe();
  }
}

/**
 * The side of a value that a matcher compares: for having({ page }) its field page, and for
 * inAnyOrder() its items as a set.
 */
export interface Aspect {
  /** Two aspects with one id must read the same from every value, since they share an index. */
  readonly id: string;
  /** What that side must be. */
  readonly expected: Snapshot;
  /** That aspect of a value, or undefined if it has none. */
  readonly of: (actual: Snapshot) => Snapshot;
}

export function isMatcher(value: unknown): value is BaseMatcher {
  return value instanceof MatcherObject;
}

export function isAny(snapshot: Snapshot): boolean {
  return isMatcher(snapshot) && snapshot.name === "any" && snapshot.args.length === 0;
}

export function isCaptor(snapshot: Snapshot): boolean {
  return isMatcher(snapshot) && snapshot.name === "capture";
}

/** What is really compared, where the expected side is a matcher with an aspect. */
export function throughAspect(expected: Snapshot, actual: Snapshot): Pair<Snapshot, Snapshot> {
  const aspect = isMatcher(expected) ? expected.aspect : undefined;
  const seen = aspect?.of(actual);
  return aspect && seen !== undefined ? throughAspect(aspect.expected, seen) : [expected, actual];
}
