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

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, rank: random(2 ** 24) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
