import type { Expected } from "../matchers/expected";

// The types of verify(mock).times(2).write(key, value).

/** Exists in types only: the methods of a mock that can be verified, each with its arguments. */
export declare const CALLS: unique symbol;

/** Any mock. `Calls` has the arguments of each of its methods. */
export interface Mock<Calls = unknown> {
  readonly [CALLS]: Calls;
}

/** For each argument, what may stand for it in a verification. */
export type ExpectedArgs<Args> = Args extends unknown[]
  ? { [I in keyof Args]: Expected<Args[I]> }
  : never;

/** The methods of a mock. Calling one verifies it. */
export type Verifier<Calls, Result = void> = {
  readonly [Name in keyof Calls]: (...args: ExpectedArgs<Calls[Name]>) => Result;
};

/** The name of a verification mode. */
export type ModeName =
  | ("times" | "never" | "atLeast" | "atLeastOnce" | "atMost" | "atMostOnce" | "only" | "calls")
  | ("timeout" | "after" | "description");

/** The modes that can be chained after `verify(mock)`. `Left` names those that are still open. */
export interface ChainedModes<Calls, Left extends ModeName = never, Result = void> {
  /** Exactly `count` matching calls. */
  times(count: number): Counted<Calls, Left, Result>;
  /** No matching call. */
  never(): Counted<Calls, Left, Result>;
  /** `count` matching calls or more. */
  atLeast(count: number): Counted<Calls, Left, Result>;
  /** One matching call or more. */
  atLeastOnce(): Counted<Calls, Left, Result>;
  /** At most `count` matching calls; zero calls also pass. */
  atMost(count: number): Counted<Calls, Left, Result>;
  /** One matching call, or none. */
  atMostOnce(): Counted<Calls, Left, Result>;
  /** One matching call, and no other call on the mock apart from queries. */
  only(): Counted<Calls, Left, Result>;
  /** In order only: the next `count` matching calls, whatever follows them. */
  calls(count: number): Counted<Calls, Left, Result>;
  /** Waits up to `ms` of real time, and passes as soon as the check would. */
  timeout(
    ms: number,
  ): Chain<Calls, Exclude<Left, "timeout" | "after" | "never" | `atMost${string}`>, Promise<void>>;
  /** Waits `ms` of real time, and then checks. */
  after(ms: number): Chain<Calls, Exclude<Left, "timeout" | "after">, Promise<void>>;
  /** Puts these words first in the failure. */
  description(words: string): Chain<Calls, Exclude<Left, "description">, Result>;
}

/** A Verifier on which these modes may be chosen first. */
export type Chain<Calls, Names extends ModeName, Result = void> = Verifier<Calls, Result> &
  Pick<ChainedModes<Calls, Names, Result>, Names>;

/** A Chain whose count has been chosen. */
export type Counted<Calls, Names extends ModeName, Result> = Chain<
  Calls,
  Names & ("timeout" | "after" | "description"),
  Result
>;
