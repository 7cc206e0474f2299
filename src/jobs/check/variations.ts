import type { KeyValue } from "../../core/mocks/reused";
import type { Job } from "../task/job";
import type { Spill } from "../task/job-run";

export type Cause = "value order" | "splits" | "reducers" | "combiner";

/** One way in which a cluster may run a job. It differs from the plain run in one respect only. */
export interface Variation {
  readonly cause: Cause;
  /** Completes "The output changes ...". */
  readonly how: string;
  /** The number of input records before each map task but the first. */
  readonly cuts?: readonly number[];
  readonly numReduceTasks?: number;
  readonly spill?: Spill;
  readonly reorder?: (records: KeyValue[]) => KeyValue[];
}

const RANDOM_TRIES = 8;
const MAX_SPLITS = 1000;

/**
 * The combiner comes last: it also changes the order of values, and must not be blamed for a
 * reducer that depends on it.
 */
export function* variations(job: Job, records: number, seed: number): Generator<Variation> {
  const random = generator(seed);
  const hasShuffle = job.reducer !== undefined && job.numReduceTasks !== 0;
  if (hasShuffle) yield* valueOrders(random);
  yield* splits(records, random);
  if (hasShuffle && job.numReduceTasks === undefined) {
    for (const count of [2, 3, 5, 7, 11]) {
      yield {
        cause: "reducers",
        how: `with ${count} reducers instead of 1`,
        numReduceTasks: count,
      };
    }
  }
  if (hasShuffle && job.combiner) yield* combinings(random);
}

/** Returns a whole number from 0 to below its argument. */
type Random = (bound: number) => number;

function generator(seed: number): Random {
  let state = seed | 0;
  return (bound) => {
    // A counter, with its bits mixed by MurmurHash3's finalizer.
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  };
}

function* valueOrders(random: Random): Generator<Variation> {
  const reordered = (how: string, reorder: (records: KeyValue[]) => KeyValue[]): Variation => ({
    cause: "value order",
    how,
    reorder,
  });
  yield reordered("when a key's values come in reverse", (records) => records.reverse());
  for (let i = 0; i < RANDOM_TRIES; i++) {
    yield reordered("when a key's values come shuffled", (records) =>
      records
        .map((record) => ({ record, rank: random(2 ** 24) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ record }) => record),
    );
  }
}

function* splits(records: number, random: Random): Generator<Variation> {
  if (records < 2) return;
  const cutAt = (places: number[]): Variation => {
    const cuts = [...new Set(places)].sort((a, b) => a - b);
    return {
      cause: "splits",
      how: `when the input is cut into ${cuts.length + 1} map tasks`,
      cuts,
    };
  };
  for (let i = 0; i < RANDOM_TRIES; i++) {
    yield cutAt(Array.from({ length: 1 + (i >> 1) }, () => 1 + random(records - 1)));
  }
  yield cutAt(finestCuts(records));
}

/** A map task for each record, as far as that is quick. */
export function finestCuts(records: number): number[] {
  const tasks = Math.min(records, MAX_SPLITS);
  return Array.from({ length: tasks - 1 }, (_, i) => Math.floor(((i + 1) * records) / tasks));
}

function* combinings(random: Random): Generator<Variation> {
  const combined = (how: string, spill: Spill): Variation => ({ cause: "combiner", how, spill });
  yield combined("when the combiner runs once instead of never", (records, shuffle, combine) =>
    combine(shuffle.sort(records)),
  );
  yield combined("when the combiner runs twice", function* (records, shuffle, combine) {
    return yield* combine(yield* combine(shuffle.sort(records)));
  });
  const inParts = (partOf: (index: number) => number, runsAgain: boolean): Variation =>
    combined(
      "when the combiner runs on parts of a key's values",
      function* (records, shuffle, combine) {
        const parts: KeyValue[][] = [[], [], []];
        shuffle.sort(records).forEach((record, index) => parts[partOf(index)].push(record));
        // The last part is left as it is: Hadoop need not combine everything.
        const merged = shuffle.merge([
          yield* combine(parts[0]),
          yield* combine(parts[1]),
          parts[2],
        ]);
        return runsAgain ? yield* combine(merged) : merged;
      },
    );
  yield inParts((index) => (index % 3 === 0 ? 1 : 0), false);
  for (let i = 0; i < 2 * RANDOM_TRIES; i++) yield inParts(() => random(2 + (i % 2)), i % 4 > 1);
}
