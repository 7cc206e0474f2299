/** Returns a whole number from 0 to below its argument. */
export type Random = (bound: number) => number;

export function generator(seed: number): Random {
  let state = seed | 0;
  return (bound) => {
    // A counter, with its bits mixed by MurmurHash3's finalizer.
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  };
}

/** A copy in random order, by Fisher and Yates's method. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const copy = [...items];
  for (let last = copy.length - 1; last > 0; last--) {
    const picked = random(last + 1);
    const item = copy[picked];
    copy[picked] = copy[last];
    copy[last] = item;
  }
  return copy;
}
