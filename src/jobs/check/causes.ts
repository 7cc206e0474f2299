import { textIn } from "../../core/values/plain";
import { hasParts, type Snapshot } from "../../core/values/tree";
import { findInconsistentOrder } from "./order-check";
import type { Run, Sample } from "./run";
import { findSplitGroup } from "./split-groups";
import { findTie, findTornTie } from "./ties";
import {
  combinerAmongOthers,
  combinerRuns,
  moreReducers,
  oneReducer,
  otherSplits,
  otherValueOrders,
  REDUCER_COUNTS,
  type Variation,
} from "./variations";

/** A fault that the plain run shows by itself. */
export interface Finding {
  /** Completes the name of the cause: "reducers: ...". */
  readonly verdict: string;
  readonly details: readonly string[];
  readonly advice: string;
}

/** How to look for one cause of unstable output, and what to tell the user about it. */
export type CauseRule = {
  /** Whether it can be a cause only in a job that has reducers. */
  readonly needsReducers: boolean;
} & (
  | { readonly runs: Runs; readonly inspect?: Inspect }
  | { readonly runs?: undefined; readonly inspect: Inspect }
);

/** Looks at the plain run, before any other is made. */
type Inspect = (sample: Sample, plain: Run, seed: number) => Finding | undefined;

/** The runs that may show a cause. */
export interface Runs {
  readonly variations: (sample: Sample, seed: number, plain: Run) => Variation[];
  /** The variations that one run may have together with those of other causes, if any. */
  readonly together: ((sample: Sample, seed: number) => Variation[]) | undefined;
  /**
   * Whether they may add up numbers in another order. A difference beyond the allowance for sums,
   * which every run gets, is then still reported as one that may be rounding.
   */
  readonly mayRound: boolean;
  /** What to look for, if one of them fails. It names only what the job has. */
  readonly advice: (sample: Sample, plain: Run) => string;
}

/** In the order in which they are tried. The first that fails is blamed. */
const TABLE = {
  // It comes first: under an inconsistent order, every other run may differ too.
  "key order": {
    needsReducers: true,
    inspect: findInconsistentOrder,
  },
  repetition: {
    needsReducers: false,
    runs: {
      mayRound: false,
      together: undefined,
      variations: () => [
        { id: "again", when: "the job is run again in the same way", needsMappers: true },
      ],
      advice: (sample) =>
        `Look for a clock, a random number, or a variable outside the ${stagesOf(sample)} that one run leaves to the next.`,
    },
  },
  reuse: {
    needsReducers: false,
    runs: {
      mayRound: false,
      together: undefined,
      variations: () => [
        {
          id: "new objects",
          when: "keys and values come in new objects instead of reused ones",
          needsMappers: true,
          reusesNothing: true,
        },
      ],
      advice: (sample) =>
        `Hadoop reads every key and value into the same object. Look for a ${stagesOf(sample)} that keeps one without copying it.`,
    },
  },
  "value order": {
    needsReducers: true,
    runs: {
      mayRound: true,
      variations: otherValueOrders,
      together: otherValueOrders,
      advice: adviceOnValueOrder,
    },
  },
  splits: {
    needsReducers: false,
    runs: {
      mayRound: true,
      variations: otherSplits,
      together: otherSplits,
      advice: ({ job }) =>
        "Each map task has its own mapper and sees only part of the input. Look for a field of the mapper that carries over from record to record" +
        (job.reducer
          ? ", or a reducer that cannot take a partial result from each task, as one that counts where it should sum."
          : "."),
    },
  },
  reducers: {
    needsReducers: true,
    inspect: findSplitGroup,
    runs: {
      mayRound: true,
      variations: (sample, _seed, plain) => [...moreReducers(sample), ...oneReducer(sample, plain)],
      together: moreReducers,
      advice: adviceOnReducers,
    },
  },
  // It comes last: it also changes the order of values, and must not be blamed for a reducer that
  // depends on it.
  combiner: {
    needsReducers: true,
    runs: {
      mayRound: true,
      variations: combinerRuns,
      together: combinerAmongOthers,
      advice: () =>
        "Hadoop may run a combiner any number of times, on any part of a key's values. A sum or a " +
        "maximum allows that; a mean or a count of the values does not.",
    },
  },
} satisfies Record<string, CauseRule>;

export type Cause = keyof typeof TABLE;

export const CAUSES: Readonly<Record<Cause, CauseRule>> = TABLE;

function stagesOf({ job }: Sample): string {
  return job.reducer ? "mapper or reducer" : "mapper";
}

function adviceOnValueOrder(sample: Sample, plain: Run): string {
  const usual =
    "Hadoop gives a key's values in no fixed order. Sort them in the reducer, or use a secondary sort. " +
    "If the output is a list whose order means nothing, sort it with the option normalize.";
  const keys = findTie(sample, plain);
  if (!keys) return usual;
  return `The keys ${keys} compare as 0, so either may come first. Look for a field that the comparator forgets. ${usual}`;
}

function adviceOnReducers(sample: Sample, plain: Run): string {
  const { job } = sample;
  const counts = job.numReduceTasks === undefined ? REDUCER_COUNTS : [job.numReduceTasks];
  const torn = counts.map((count) => findTornTie(sample, plain, count)).find(Boolean);
  if (torn) {
    return (
      `The keys ${torn} compare as 0, but their hashes send them to different reducers. ` +
      "Give the job a partitioner that looks only at what the order does, or let the order look at all that the hash does."
    );
  }
  const hasCompositeKeys = plain.mapOutput.flat().some(({ key }) => isComposite(key));
  const mayNeedPartitioner = hasCompositeKeys || job.partitioner || job.keyGroupingComparator;
  const partitioner =
    ' Keys that belong together, such as ["a", "*"] and ["a", "b"], need a partitioner that looks only at their common part.';
  return (
    "Each reducer sees only some of the keys. Look for a field that carries over from key to key." +
    `${mayNeedPartitioner ? partitioner : ""} If the job needs one reducer, set numReduceTasks: 1.`
  );
}

/** A text with a separator in it, such as "a,*", is one too. */
function isComposite(key: Snapshot): boolean {
  return hasParts(key) || /[^\p{L}\p{N}]/u.test(textIn(key) ?? "");
}
