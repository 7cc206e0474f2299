import { Reused } from "../task/reused";
import { Snapshotter } from "../values/snapshot";

/**
 * A reducer's values as Hadoop gives them: for one pass, and read into one reused Writable. A
 * reducer that loops twice, or keeps values without copying them, then fails here as it would there.
 * @example reducer.reduce(key, reducerValues([new IntWritable(1), new IntWritable(2)]), context);
 */
export function reducerValues<V>(values: Iterable<V>): IterableIterator<V> {
  const snapshotter = new Snapshotter();
  const rest = Array.from(values, (value) =>
    snapshotter.copyArgument(value, "reducerValues", "value"),
  ).values();
  const reused = new Reused();
  return {
    next() {
      const step = rest.next();
      return step.done ? step : { done: false, value: reused.load(step.value) as V };
    },
    [Symbol.iterator]() {
      return this;
    },
  };
}
