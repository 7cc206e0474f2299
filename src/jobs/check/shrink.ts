/** A fault that needs thousands of items cannot be cut down, so the search must end by itself. */
const MAX_TRIES = 400;

/**
 * All tries together hold at most this many times the items, besides those that are quick anyway.
 */
const MAX_PASSES = 12;
const QUICK_ITEMS = 3000;

/**
 * Drops runs of items, first long ones and then single ones, for as long as what is left has a
 * fault.
 */
export async function shrink<Item, Fault>(
  failing: { items: readonly Item[]; fault: Fault },
  faultIn: (items: readonly Item[]) => Promise<Fault | undefined>,
): Promise<typeof failing> {
  let { items, fault } = failing;
  let triesLeft = MAX_TRIES;
  let itemsLeft = MAX_PASSES * items.length + QUICK_ITEMS;
  let runLength = items.length;
  let hasShrunk = true;

  // Once the runs are single items, it goes on for as long as a pass drops one.
  while (runLength > 1 || hasShrunk) {
    runLength = Math.ceil(Math.min(runLength, items.length) / 2);
    hasShrunk = false;
    let start = 0;
    while (start < items.length && runLength < items.length) {
      const rest = items.toSpliced(start, runLength);
      triesLeft--;
      itemsLeft -= rest.length;
      if (triesLeft < 0 || itemsLeft < 0) return { items, fault };

      const found = await faultIn(rest);
      if (found) {
        items = rest;
        fault = found;
        hasShrunk = true;
      } else {
        start += runLength;
      }
    }
  }
  return { items, fault };
}
