import type { KeyValue } from "../../core/values/pairs";
import type { Snapshot } from "../../core/values/tree";

/** The records for one call of reduce. */
export interface Group {
  readonly key: Snapshot;
  readonly records: Iterator<KeyValue>;
}

/** Cuts sorted records where two neighbours differ. It holds one record, and skips unread ones. */
export function* groupNeighbours<R extends KeyValue>(
  sorted: Iterable<R>,
  belongTogether: (a: R, b: R) => boolean,
  afterLastComparison?: (record: R) => void,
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
      afterLastComparison?.(step.value);
      return step;
    };
    yield { key: ahead.value.key, records: { next } };
    while (!next().done);
  }
}

const DONE = { done: true, value: undefined } as const;
