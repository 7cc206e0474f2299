import { isObject } from "../support/options";
import { secondPassNote } from "../task/inputs";
import { Reused } from "../task/reused";
import { field } from "../values/content";
import { same } from "../values/equality";
import { Snapshotter } from "../values/snapshot";
import { addNoteForAll } from "../verification/notes";

/**
 * A reducer's values as Hadoop gives them: for one pass, and read into one reused Writable. A
 * reducer that loops twice, or keeps values without copying them, then fails here as it would there.
 * @example reducer.reduce(key, reducerValues([new IntWritable(1), new IntWritable(2)]), context);
 */
export function reducerValues<V>(values: Iterable<V>): IterableIterator<V> {
  const snapshotter = new Snapshotter();
  const snapshots = Array.from(values, (value) =>
    snapshotter.copyArgument(value, "reducerValues", "value"),
  );
  const reused = new Reused();
  let read = 0;
  let [last, isReused, isExhausted] = [undefined as unknown, false, false];
  return {
    next() {
      if (read < snapshots.length) {
        const value = reused.load(snapshots[read++]);
        isReused ||=
          isObject(value) && value === last && !same(snapshots[read - 2], snapshots[read - 1]);
        return { done: false, value: (last = value) as V };
      }
      if (isReused && !isExhausted) noteLaterReads(last as object);
      isExhausted = true;
      return { done: true, value: undefined };
    },
    [Symbol.iterator]() {
      if (isExhausted && read > 0) addNoteForAll("second pass", secondPassNote());
      return this;
    },
  };
}

const KEPT_NOTE =
  "Note: the reducer used one of its values after the loop had moved on. As on a cluster, all values " +
  "come in one reused object, which then holds the last one. Copy each value that you keep.";

/** A reducer that reads the reused object after its loop has ended must have kept it. */
function noteLaterReads(holder: object): void {
  for (const key of Object.keys(holder)) {
    let value = field(holder, key);
    Reflect.defineProperty(holder, key, {
      get: () => (addNoteForAll("kept value", KEPT_NOTE), value),
      set: (to: unknown) => void (value = to),
    });
  }
}
