import { show } from "../../support/options";
import { UsageError } from "../../support/usage-error";

/** How many matching calls a verification wants. */
export class Mode {
  constructor(
    readonly name: "times" | "atLeast" | "atMost" | "only" | "calls",
    readonly min: number,
    readonly max: number,
  ) {}
}

/**
 * Exactly `count` matching calls. Without a mode, a verification wants exactly one.
 * @example verify(context, times(3)).write("a", 1);
 */
export function times(count: number): Mode {
  return new Mode("times", checkCount(count, "times()"), count);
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
  return new Mode("atLeast", checkCount(count, "atLeast()"), Infinity);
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
  return new Mode("atMost", 0, checkCount(count, "atMost()"));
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
  return new Mode("only", 1, 1);
}

/**
 * In order only: takes the next `count` matching calls, and does not mind further ones.
 * @example order.verify(context, calls(2)).write("a", 1);
 */
export function calls(count: number): Mode {
  return new Mode("calls", checkCount(count, "calls()", 1), Infinity);
}

export function checkCount(count: unknown, owner: string, least = 0): number {
  if (typeof count === "number" && Number.isSafeInteger(count) && count >= least) return count;
  throw new UsageError(
    `${owner} takes a count that is a whole number from ${least} up, not ${show(count)}. ` +
      "For instance: verify(context).times(2).write(key, value)",
  );
}
