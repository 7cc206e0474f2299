/** A fault that needs thousands of items cannot be cut down, so the search must end by itself. */
const MAX_TRIES = 400;

/** All tries together hold at most this many times the items, besides those that are quick anyway. */
const MAX_PASSES = 12;
const QUICK_ITEMS = 3000;

/** Drops runs of items, first long ones and then single ones, for as long as what is left has a fault. */
export async function shrink<Item, Fault>(
  failing: { items: readonly Item[]; fault: Fault },
  faultIn: (items: readonly Item[]) => Promise<Fault | undefined>,
): Promise<typeof failing> {
  let { items, fault } = failing;
  let [tries, budget] = [MAX_TRIES, MAX_PASSES * items.length + QUICK_ITEMS];
  for (let [length, hasShrunk] = [items.length, true]; length > 1 || hasShrunk;) {
    length = Math.ceil(Math.min(length, items.length) / 2);
    hasShrunk = false;
    for (let start = 0; start < items.length && length < items.length;) {
      const rest = items.toSpliced(start, length);
      if (tries-- <= 0 || (budget -= rest.length) < 0) return { items, fault };
      const found = await faultIn(rest);
      if (found) [items, fault, hasShrunk] = [rest, found, true];
      else start += length;
    }
  }
  return { items, fault };
}
