import { same } from "../../core/values/compare";
import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { Shuffle } from "../task/shuffle";
import type { Run, Sample } from "./run";

// A tie is two different keys that the job's order calls equal, as "apple" and "Apple" may be.

/** Names the keys of a tie among those that the map wrote, if there is one. */
export function findTie({ job }: Sample, plain: Run): string | undefined {
  return firstTie(new Shuffle(job, 1), plain, (a, b) => !same(a.key, b.key));
}

/** The same for a tie that the hash sends to two of so many reducers. */
export function findTornTie({ job }: Sample, plain: Run, reducers: number): string | undefined {
  // A partitioner may part them on purpose, as with [shop, day] that is ordered by day alone.
  if (job.partitioner || reducers < 2) return undefined;
  const shuffle = new Shuffle(job, reducers);
  return firstTie(shuffle, plain, (a, b) => shuffle.partitionOf(a) !== shuffle.partitionOf(b));
}

function firstTie(
  shuffle: Shuffle,
  { mapOutput }: Run,
  differ: (a: KeyValue, b: KeyValue) => boolean,
): string | undefined {
  const sorted = shuffle.sort(mapOutput.flat());
  const tiesWithNext = (record: KeyValue, at: number): boolean =>
    shuffle.order(record, sorted[at + 1]) === 0 && differ(record, sorted[at + 1]);
  const at = sorted.slice(0, -1).findIndex(tiesWithNext);
  return at < 0 ? undefined : `${print(sorted[at].key)} and ${print(sorted[at + 1].key)}`;
}
