import { plural } from "../../support/text";
import { show, UsageError } from "../../support/usage";
import { misuse } from "../matchers/matcher-of";
import type { ModeName } from "./chain-types";

/** How many matching calls a verification wants. */
export interface Count {
  /**
   * Mockito has rules of its own for each of these. A mode with a new name gets none: it counts
   * every match.
   */
  readonly name: "times" | "atLeast" | "atMost" | "only" | "calls";
  readonly min: number;
  readonly max: number;
  /** Completes `Wanted write("a", 1) ...`. */
  readonly wording: string;
}

/** How long a verification waits for calls. */
export interface Wait {
  readonly name: "timeout" | "after";
  readonly ms: number;
}

/** What a test has chosen for a verification. It may choose each of these once. */
export interface Choices {
  readonly count?: Count;
  readonly wait?: Wait;
  readonly description?: string;
}

/**
 * How many matching calls a verification wants, and how long it waits. `Result` is what it returns.
 */
export class Mode<Result = void> {
  declare protected readonly result: Result;
  /** @internal */
  readonly choices: Choices;

  /** @internal */
  constructor(choices: Choices) {
    this.choices = choices;
  }

  /** Puts these words first in the failure. */
  description(words: string): Mode<Result> {
    return new Mode(together(this.choices, description(words).choices));
  }
}

/** What `after()` returns. It wants one matching call, unless a count follows. */
export class WaitingMode extends Mode<Promise<void>> {
  /** Exactly `count` matching calls. */
  readonly times = (count: number): Mode<Promise<void>> => this.with(times(count));
  /** No matching call. */
  readonly never = (): Mode<Promise<void>> => this.with(never());
  /** `count` matching calls or more. */
  readonly atLeast = (count: number): Mode<Promise<void>> => this.with(atLeast(count));
  /** One matching call or more. */
  readonly atLeastOnce = (): Mode<Promise<void>> => this.with(atLeastOnce());
  /** At most `count` matching calls. */
  readonly atMost = (count: number): Mode<Promise<void>> => this.with(atMost(count));
  /** One matching call, or none. */
  readonly atMostOnce = (): Mode<Promise<void>> => this.with(atMostOnce());
  /** One matching call, and no other call on the mock apart from queries. */
  readonly only = (): Mode<Promise<void>> => this.with(only());

  private with(count: Mode): Mode<Promise<void>> {
    return new Mode(together(this.choices, count.choices));
  }
}

export function together(first: Choices, second: Choices): Choices {
  if (Object.keys(second).some((choice) => choice in first)) {
    throw new UsageError(
      "A verification takes one count, one time to wait and one description, but was given two modes of one sort. " +
        "Usage: verify(context).times(2).write(key, value) or verify(context, times(2)).write(key, value)",
    );
  }
  const both = { ...first, ...second };
  if (both.wait?.name !== "timeout" || both.count?.min !== 0 || both.count.max === Infinity) {
    return both;
  }
  throw new UsageError(
    "timeout() passes as soon as it can, so with never() or atMost() it would pass at once. " +
      `To wait the whole time, write after(${both.wait.ms}) in its place.`,
  );
}

function counted(count: Count): Mode {
  return new Mode({ count });
}

/**
 * Exactly `count` matching calls. Without a mode, a verification wants exactly one.
 * @example verify(context, times(3)).write("a", 1);
 */
export function times(count: number): Mode {
  checkCount(count, "times()");
  return counted({ name: "times", min: count, max: count, wording: plural(count, "time") });
}

/**
 * No matching call.
 * @example verify(context, never()).write("cc", any());
 */
export function never(): Mode {
  return times(0);
}

/**
 * `count` matching calls or more.
 * @example verify(context, atLeast(2)).write("a", 1);
 */
export function atLeast(count: number): Mode {
  const min = checkCount(count, "atLeast()");
  return counted({
    name: "atLeast",
    min,
    max: Infinity,
    wording: `at least ${plural(min, "time")}`,
  });
}

/**
 * One matching call or more.
 * @example verify(context, atLeastOnce()).progress();
 */
export function atLeastOnce(): Mode {
  return atLeast(1);
}

/**
 * At most `count` matching calls; zero calls also pass.
 * @example verify(context, atMost(10)).write(any(), any());
 */
export function atMost(count: number): Mode {
  const max = checkCount(count, "atMost()");
  return counted({ name: "atMost", min: 0, max, wording: `at most ${plural(max, "time")}` });
}

/**
 * One matching call, or none.
 * @example verify(context, atMostOnce()).write("a", any());
 */
export function atMostOnce(): Mode {
  return atMost(1);
}

/**
 * One matching call, and no other call on the mock apart from queries.
 * @example verify(context, only()).write("a", 1);
 */
export function only(): Mode {
  return counted({ name: "only", min: 1, max: 1, wording: "1 time" });
}

/**
 * In order only: takes the next `count` matching calls, and does not mind further ones.
 * @example order.verify(context, calls(2)).write("a", 1);
 */
export function calls(count: number): Mode {
  const min = checkCount(count, "calls()", 1);
  return counted({ name: "calls", min, max: Infinity, wording: `at least ${plural(min, "time")}` });
}

/**
 * Waits up to `ms` of real time, and passes as soon as the check would. Await the verification.
 * @example await verify(emit, timeout(200).times(2)).emit("a", 1);
 */
export function timeout(
  ms: number,
): Mode<Promise<void>> & Pick<WaitingMode, "times" | "atLeast" | "atLeastOnce" | "only"> {
  return waiting("timeout", ms);
}

/**
 * Waits `ms` of real time, and then checks. Await the verification.
 * @example await verify(emit, after(50).never()).emit("error", any());
 */
export function after(ms: number): WaitingMode {
  return waiting("after", ms);
}

function waiting(name: "timeout" | "after", ms: number): WaitingMode {
  // Node's timers hold no more than 31 bits.
  if (typeof ms === "number" && ms >= 0 && ms < 2 ** 31) {
    return new WaitingMode({ wait: { name, ms } });
  }
  throw misuse(name, "milliseconds from 0 to 2,147,483,647", ms, `${name}(200)`);
}

/**
 * Puts these words first in the failure.
 * @example verify(context, description("row 17")).write("a", 1);
 */
export function description(words: string): Mode {
  if (typeof words === "string") return new Mode({ description: words });
  throw misuse("description", "a string", words, 'description("row 17")');
}

export function checkCount(count: unknown, owner: string, least = 0): number {
  if (typeof count === "number" && Number.isSafeInteger(count) && count >= least) return count;
  throw new UsageError(
    `${owner} takes a count that is a whole number from ${least} up, not ${show(count)}. ` +
      "For instance: verify(context).times(2).write(key, value)",
  );
}

/** Every mode, by the name under which it is chained. */
export const MODES = {
  times,
  never,
  atLeast,
  atLeastOnce,
  atMost,
  atMostOnce,
  only,
  calls,
  timeout,
  after,
  description,
} satisfies Record<ModeName, (...args: never[]) => Mode<unknown>>;
