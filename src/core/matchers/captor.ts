import { UsageError } from "../../support/usage";
import type { Matcher } from "../values/matcher";
import { restore } from "../values/restore";
import type { Snapshot } from "../values/tree";
import { rawMatcher } from "./matcher-of";

/** Collects the arguments of the calls that a verification matches. */
export interface Captor<T> {
  /** Matches any value, and keeps it once the verification has passed. */
  capture(): Matcher<T>;
  /** The last value captured. */
  getValue(): T;
  /** Every value captured, in call order. */
  getAllValues(): T[];
}

/**
 * Collects arguments for further assertions.
 * @example
 * const words = captor<Text>();
 * verify(context).times(2).write(words.capture(), 1);
 * words.getAllValues();
 */
export function captor<T = unknown>(): Captor<T> {
  const values: Snapshot[] = [];
  const matcher = rawMatcher({
    name: "capture",
    reads: "text",
    args: [],
    test: () => true,
    capture: (actual) => void values.push(actual),
  });
  return {
    capture: () => matcher,
    getValue() {
      if (values.length > 0) return restore(values[values.length - 1]) as T;
      throw new UsageError(
        "The captor has no value yet. It gets one when a verification with it matches a call: " +
          "verify(context).write(keys.capture(), any())",
      );
    },
    getAllValues: () => values.map((value) => restore(value)) as T[],
  };
}
