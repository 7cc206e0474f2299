type Order<T> = (a: T, b: T) => number;

/**
 * Merges sorted runs, and reads each only as far as it must. Of equal items, the earlier run's come
 * first.
 */
export function merge<T>(runs: readonly Iterable<T>[], order: Order<T>): Iterable<T> {
  if (runs.length <= 1) return runs[0] ?? [];
  const half = Math.floor(runs.length / 2);
  return mergeTwo(merge(runs.slice(0, half), order), merge(runs.slice(half), order), order);
}

function* mergeTwo<T>(earlier: Iterable<T>, later: Iterable<T>, order: Order<T>): Generator<T> {
  const rest = later[Symbol.iterator]();
  let next = rest.next();
  for (const item of earlier) {
    while (!next.done && order(item, next.value) > 0) {
      yield next.value;
      next = rest.next();
    }
    yield item;
  }
  for (; !next.done; next = rest.next()) yield next.value;
}
