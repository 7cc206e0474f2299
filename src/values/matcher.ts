import { INSPECT } from "../hadoop/io/built-in";

let made = 0;

/** Stands in for an expected value, at any depth. */
export abstract class Matcher<T = unknown> {
  /** Tells matchers apart in a hash table. */
  readonly id = made++;

  /** True if the verdict on a value can never change, so that it may be remembered. */
  readonly isPure: boolean = false;

  /** `actual` is the recorded copy itself: it must not reach users' code. */
  abstract test(actual: T): boolean;

  abstract describe(): string;

  /** Receives the argument of each call that a passing verification took. */
  capture?(actual: T): void;

  /** Lets Jest's and Vitest's own assertions take this matcher. */
  asymmetricMatch(actual: unknown): boolean {
    return this.test(actual as T);
  }

  [INSPECT](): string {
    return this.describe();
  }
}

export function isMatcher(value: unknown): value is Matcher {
  return value instanceof Matcher;
}
