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

/** What every Matcher is inside. It works on snapshots. */
export abstract class BaseMatcher implements Matcher {
  private static made = 0;
  declare [ACCEPTS]: (actual: unknown) => void;

  /** Tells matchers apart in a key. */
  readonly id = BaseMatcher.made++;
  /** That of the function which made it. It is "any" for any() without a class only. */
  declare readonly name: string;
  declare readonly describe: () => string;
  /** What it was made from. Two matchers of one name with the same arguments are the same. */
  declare readonly args: readonly Snapshot[];
  declare readonly test: (actual: Snapshot) => boolean;
  /** Whether a value matches, or would but for a technicality. Without this it has no look-alikes. */
  declare readonly resembles?: (actual: Snapshot) => boolean;
  /** What to write for a look-alike, unless the matcher's arguments show that. */
  declare readonly remedy?: string;
  /** Receives the argument of each call that a passing verification matched. */
  declare readonly capture?: (actual: Snapshot) => void;
  declare readonly aspect?: Aspect;
  /** For a matcher that holds expected values: the same matcher, with each of them converted. */
  declare readonly convert?: (to: (expected: Snapshot) => Snapshot) => BaseMatcher;

  abstract asymmetricMatch(actual: unknown): boolean;

  [INSPECT](): string {
    return this.describe();
  }
}

/**
 * For a matcher that compares one aspect of a value, such as some of its fields, with an expected
 * one. It lets messages, captors and the index see inside the matcher.
 */
export interface Aspect {
  /** Two aspects with one id must show the same aspect. */
  readonly id: string;
  readonly expected: Snapshot;
  /** That aspect of a value, or undefined if it has none. */
  readonly of: (actual: Snapshot) => Snapshot;
}

export function isMatcher(value: unknown): value is BaseMatcher {
  return value instanceof BaseMatcher;
}

export function isAny(snapshot: Snapshot): boolean {
  return isMatcher(snapshot) && snapshot.name === "any";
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
