import { same } from "../../core/values/compare";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { snapshotOf } from "../../core/values/snapshotter";
import { annotate } from "../../support/annotate";
import { type KeptKeys, sortKey } from "./kept-keys";
import { checkOrder, type Comparator, compareKeys } from "./key-order";

/** Orders records by one of the job's comparators, or else by their keys' own order. */
export function byKeys(
  own: Comparator<never> | undefined,
  name: string,
  keptKeys: KeptKeys,
): Comparator<KeyValue> {
  const compare = own ? byComparator(own as Comparator, name, keptKeys) : byOwnOrder;
  return (a, b) => {
    try {
      return compare(a, b);
    } catch (error) {
      const keys = `${print(a.key)} and ${print(b.key)}`;
      throw annotate(error, `Thrown in the shuffle, comparing the keys ${keys}`);
    }
  };
}

function byOwnOrder(a: KeyValue, b: KeyValue): number {
  return compareKeys(sortKey(a), sortKey(b));
}

/**
 * A comparator is trusted with the kept keys once it has left its arguments alone in this many
 * calls.
 */
const WATCHED_CALLS = 100;

/**
 * Hadoop reads both keys anew for each call, so there a comparator may change them, as `a.shift()`
 * does.
 */
function byComparator(
  comparator: Comparator,
  name: string,
  keptKeys: KeptKeys,
): Comparator<KeyValue> {
  let calls = 0;
  let changesKeys = false;
  return (a, b) => {
    if (++calls > WATCHED_CALLS && !changesKeys) {
      if (calls === WATCHED_CALLS + 1) keptKeys.lendTo(comparator);
      return checkOrder(comparator(sortKey(a), sortKey(b)), name);
    }
    const copyOfA = restore(a.key);
    const copyOfB = restore(b.key);
    const order = checkOrder(comparator(copyOfA, copyOfB), name);
    changesKeys ||= !same(a.key, snapshotOf(copyOfA)) || !same(b.key, snapshotOf(copyOfB));
    return order;
  };
}
