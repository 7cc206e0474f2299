import { isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import { lastCallTime } from "../recording/clock";
import { same } from "../values/compare";
import { field } from "../values/kinds/reflect";
import { copiedRecords, type KeyValue } from "../values/pairs";
import { Snapshotter } from "../values/snapshotter";
import { addReducerNote } from "../verification/notes";
import { ChangingKey, onePass, Reused, secondPassNote } from "./reused";

/**
 * A reducer's values as Hadoop gives them: for one pass, and read into one reused Writable. A
 * reducer that loops twice, or keeps values without copying them, then fails here as it would
 * there.
 * @example reducer.reduce(key, reducerValues([new IntWritable(1), new IntWritable(2)]), context);
 */
export function reducerValues<V>(values: Iterable<V>): IterableIterator<V> {
  const snapshotter = new Snapshotter();
  const records = Array.from(values, (value) => snapshotter.pair(null, value, "reducerValues"));
  return valuesFrom(records) as IterableIterator<V>;
}

/**
 * One group of a secondary sort, for a direct call of its reducer. As in Hadoop's new API, the key
 * is one object, which changes to each pair's key as the values are read.
 * @example
 * const { key, values } = reducerGroup([
 *   [new YearTemperature(1950, 22), nothing],
 *   [new YearTemperature(1950, 0), nothing],
 * ]);
 * reducer.reduce(key, values, context);
 */
export function reducerGroup<K, V>(
  pairs: Iterable<readonly [key: K, value: V]>,
): {
  /** One object, which changes as the values are read. */
  key: K;
  /** They can be read once. */
  values: IterableIterator<V>;
} {
  const records = copiedRecords(pairs, "reducerGroup([[key, value], [key, value]])");
  if (records.length === 0) throw new UsageError("reducerGroup() needs at least one pair.");
  const key = new ChangingKey(new Reused(), records[0].key);
  return { key: key.handedOut as K, values: valuesFrom(records, key) as IterableIterator<V> };
}

function valuesFrom(records: readonly KeyValue[], key?: ChangingKey): IterableIterator<unknown> {
  const reused = new Reused();
  let last: unknown;
  let isReused = false;
  let since: number | undefined;
  const note = (text: string): void => addReducerNote(text, since!);
  const load = (record: KeyValue): unknown => {
    since ??= lastCallTime();
    key?.moveTo(record.key);
    const value = reused.load(record.value);
    isReused ||= isObject(value) && value === last && !same(records[0].value, record.value);
    return (last = value);
  };
  const onSecondPass = (): unknown => records.length > 0 && note(secondPassNote());
  const onEnd = (): unknown => isReused && onRead(last as object, () => note(KEPT_NOTE));
  return onePass(records.values(), load, onSecondPass, onEnd);
}

const KEPT_NOTE =
  "Note: the reducer used one of its values after the loop had moved on. As on a cluster, all values " +
  "come in one reused object, which then holds the last one. Copy each value that you keep.";

/** A reducer that reads the reused object after its loop has ended must have kept it. */
function onRead(holder: object, listener: () => void): void {
  for (const key of Object.keys(holder)) {
    let value = field(holder, key);
    Reflect.defineProperty(holder, key, {
      get() {
        listener();
        return value;
      },
      set: (to: unknown) => void (value = to),
    });
  }
}
