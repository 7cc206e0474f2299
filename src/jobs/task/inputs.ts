import { ChangingKey, type KeyValue, Reused } from "../../core/mocks/reused";
import { print } from "../../core/values/print";
import type { Snapshot } from "../../core/values/tree";
import type { Input } from "./lifecycle";

/** The records for one call of reduce. */
export interface Group {
  readonly key: Snapshot;
  readonly records: Iterator<KeyValue>;
}

/** Gives a mapper each record in the same two objects. `place` names a record by its number. */
export function mapInput(records: Iterable<KeyValue>, place: (number: number) => string): Input {
  const iterator = records[Symbol.iterator]();
  const [keys, values] = [new Reused(), new Reused()];
  let record: KeyValue | undefined;
  let number = 0;
  return {
    key: null,
    value: null,
    advance() {
      const step = iterator.next();
      if (step.done) return false;
      record = step.value;
      number++;
      this.key = keys.load(record.key);
      this.value = values.load(record.value);
      return true;
    },
    describe: () => `${place(number)}: (${print(record?.key)}, ${print(record?.value)})`,
  };
}

/** Cuts sorted records where two neighbours differ. It holds one record, and skips unread ones. */
export function* groupNeighbours<R extends KeyValue>(
  sorted: Iterable<R>,
  belongTogether: (a: R, b: R) => boolean,
): Generator<Group> {
  const source = sorted[Symbol.iterator]();
  let ahead = source.next();
  while (!ahead.done) {
    let isOver = false;
    const next = (): IteratorResult<R> => {
      if (isOver || ahead.done) return DONE;
      const step = ahead;
      ahead = source.next();
      isOver = ahead.done === true || !belongTogether(step.value, ahead.value);
      return step;
    };
    yield { key: ahead.value.key, records: { next } };
    while (!next().done);
  }
}

const DONE = { done: true, value: undefined } as const;

/**
 * Gives a reducer its key and its values in reused objects, for one pass. In the new API the key
 * is read again with each value, which shows when a group has several keys.
 */
export function reduceInput(
  groups: Iterable<Group>,
  keyFollowsValues: boolean,
  onSecondPass: (key: Snapshot) => void,
): Input {
  const iterator = groups[Symbol.iterator]();
  const [keys, values] = [new Reused(), new Reused()];
  let group: Group | undefined;

  function valuesOf({ key, records }: Group, changing: ChangingKey): IterableIterator<unknown> {
    let isExhausted = false;
    return {
      next() {
        const step = records.next();
        if ((isExhausted = step.done === true)) return DONE;
        const record = step.value;
        if (keyFollowsValues) changing.moveTo(record.key);
        return { done: false, value: values.load(record.value) };
      },
      [Symbol.iterator]() {
        if (isExhausted) onSecondPass(key);
        return this;
      },
    };
  }

  return {
    key: null,
    value: null,
    advance() {
      const step = iterator.next();
      if (step.done) return false;
      group = step.value;
      const key = new ChangingKey(keys, group.key);
      this.key = key.handedOut;
      this.value = valuesOf(group, key);
      return true;
    },
    describe: () => (group ? `the key ${print(group.key)}` : "its first key"),
  };
}
