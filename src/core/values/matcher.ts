import { INSPECT } from "../../hadoop/io/built-in";

/** Exists in types only. */
export declare const ACCEPTS: unique symbol;

/** Stands in for an expected value of type T, at any depth. */
export interface Matcher<T = unknown> {
  [ACCEPTS](actual: T): void;
  /** Lets Jest's and Vitest's own assertions take this matcher. */
  asymmetricMatch(actual: unknown): boolean;
}

let made = 0;

/** What every Matcher is made of. Its methods take snapshots, which must not reach users' code. */
export abstract class BaseMatcher implements Matcher {
  declare [ACCEPTS]: (actual: unknown) => void;

  /** Tells matchers apart in a hash table. */
  readonly id = made++;

  abstract test(actual: unknown): boolean;

  abstract describe(): string;

  abstract asymmetricMatch(actual: unknown): boolean;

  /** Receives the argument of each call that a passing verification matched. */
  capture?(actual: unknown): void;

  /** For a matcher of some fields only: what they must be. */
  declare readonly fields?: Readonly<Record<PropertyKey, unknown>>;

  /** For a matcher of some fields only: those of them that a value has. */
  pick?(actual: unknown): Readonly<Record<PropertyKey, unknown>> | undefined;

  /** For a matcher that holds expected values: the same matcher, with each of them converted. */
  convert?(to: (expected: unknown) => unknown): object;

  /** True for any() alone. */
  declare readonly acceptsAll?: boolean;

  [INSPECT](): string {
    return this.describe();
  }
}

export function isMatcher(value: unknown): value is BaseMatcher {
  return value instanceof BaseMatcher;
}
