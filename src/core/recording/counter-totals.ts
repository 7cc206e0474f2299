import { checkAmount } from "../../hadoop/counters";
import type { Journal } from "./journal";

const totals = new WeakMap<Journal, number>();

/** A counter that nothing has touched is 0. */
export function totalOf(counter: Journal | undefined): number {
  return (counter && totals.get(counter)) ?? 0;
}

/** Adds to a counter, and to its mirror in each `during` that is under way. */
export function addTo(counter: Journal, amount: number): void {
  totals.set(counter, checkAmount(totalOf(counter) + amount));
  for (const mirror of counter.mirrors()) totals.set(mirror, totalOf(mirror) + amount);
}
