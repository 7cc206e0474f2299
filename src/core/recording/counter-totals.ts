import { checkAmount } from "../../hadoop/counters";
import { entryOf } from "../../support/lists";
import { show, UsageError } from "../../support/usage";
import type { Journal } from "./journal";
import { isEarlierTest, soleTest, type TestRun } from "./running-test";

interface Total {
  value: number;
  /** The first test that added to it since it was last 0. */
  firstAdder?: TestRun;
}

const totals = new WeakMap<Journal, Total>();

/** A counter that nothing has touched is 0. */
export function totalOf(counter: Journal | undefined): number {
  return (counter && totals.get(counter)?.value) ?? 0;
}

/** Adds to a counter, and to its mirror in each `during` that is under way. */
export function addTo(counter: Journal, amount: number): void {
  checkAmount(totalOf(counter) + amount);
  addToOne(counter, amount);
  for (const mirror of counter.mirrors()) addToOne(mirror, amount);
}

function addToOne(counter: Journal, amount: number): void {
  const total = entryOf(totals, counter, () => ({ value: 0 }));
  total.value += amount;
  total.firstAdder = total.value === 0 ? undefined : (total.firstAdder ?? soleTest());
}

/**
 * clearInvocations() keeps a total, so it would let a test pass on what the one before it counted.
 */
export function checkNoEarlierCounts(counter: Journal | undefined): void {
  const firstAdder = counter && totals.get(counter)?.firstAdder;
  if (!isEarlierTest(firstAdder)) return;
  throw new UsageError(
    `This test cannot verify or read ${counter!.name}: its total has calls from an earlier test in it, ${show(firstAdder.test.name)}. ` +
      "Make a new mock in beforeEach, or verify the mock that during() returns. clearInvocations() keeps a counter's total.",
  );
}
