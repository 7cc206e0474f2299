import type { KeyValue } from "../../core/values/pairs";
import { formatCount } from "../../support/text";
import { reduceTasksOf } from "../task/job";
import type { Plan, Spill } from "../task/job-run";
import { generator, type Random, shuffled } from "./random";
import type { Run, Sample } from "./run";
import { findTornTie } from "./ties";

/**
 * How one run goes. Where it says nothing: a map task for each path, values as written, and no
 * combiner.
 */
export interface Way extends Partial<
  Pick<Plan, "numReduceTasks" | "spill" | "afterMerge" | "reorder" | "reusesNothing">
> {
  /** Whether the mappers must run, even if their output for these cuts is known. */
  readonly needsMappers: boolean;
  /** The number of input records before each map task but the first. */
  readonly cuts?: readonly number[];
}

export const PLAIN: Way = { needsMappers: false };

/** One way in which a cluster may run a job, other than the plain one. */
export interface Variation extends Way {
  /** It is the same on a smaller input, and no other variation has it. */
  readonly id: string;
  /** Completes "the output changes when ...". */
  readonly when: string;
  /** Completes "the output changes ..." in its place, where this is all that a run changes. */
  readonly alone?: string;
}

/** An input of up to this many records is small. */
export const SMALL = 100;

/** A small input has few keys that could show a fault, and its runs are quick. */
export function triesFor({ records }: Sample): number {
  return records.length > SMALL ? 6 : 24;
}

/** Each has its own random numbers, so that it runs alone as it does among the others. */
export function randomTries<T>(
  count: number,
  seed: number,
  make: (random: Random, i: number) => T,
): T[] {
  return Array.from({ length: count }, (_, i) => make(generator(seed + 0x10001 * i), i));
}

export function otherValueOrders(sample: Sample, seed: number): Variation[] {
  const shuffles = randomTries(triesFor(sample), seed, (random, i) => ({
    id: `shuffle ${i}`,
    when: "a key's values come shuffled",
    needsMappers: false,
    reorder: (records: KeyValue[]) => shuffled(records, random),
  }));
  const when = "a key's values come in reverse";
  const reorder = (records: KeyValue[]): KeyValue[] => records.reverse();
  return [{ id: "reverse", when, needsMappers: false, reorder }, ...shuffles];
}

export function otherSplits(sample: Sample, seed: number): Variation[] {
  const { length } = sample.records;
  if (length < 2) return [];
  const randomCuts = randomTries(triesFor(sample) / 2, seed, (random, i) => {
    const places = Array.from({ length: 1 + i }, () => 1 + random(length - 1));
    return cutAt(`cut ${i}`, places);
  });
  return [taskForEach(sample), ...randomCuts];
}

export function taskForEach({ records }: Sample): Variation {
  return cutAt("a task for each record", [...records.keys()].slice(1));
}

function cutAt(id: string, places: readonly number[]): Variation {
  const cuts = [...new Set(places)].sort((a, b) => a - b);
  const when = `the input is cut into ${formatCount(cuts.length + 1)} map tasks`;
  return { id, when, needsMappers: false, cuts };
}

/** The numbers of reducers that are tried for a job which sets none. */
export const REDUCER_COUNTS = [2, 3, 7, 11];

export function moreReducers({ job }: Sample): Variation[] {
  if (job.numReduceTasks !== undefined) return [];
  return REDUCER_COUNTS.map((count) => ({
    id: `${count} reducers`,
    when: `there are ${count} reducers`,
    alone: `with ${count} reducers instead of 1`,
    needsMappers: false,
    numReduceTasks: count,
  }));
}

/**
 * Where the job's own reducers part keys that compare as equal, one reducer shows whether they had
 * to meet.
 */
export function oneReducer(sample: Sample, plain: Run): Variation[] {
  if (!findTornTie(sample, plain, reduceTasksOf(sample.job))) return [];
  const when = `there is 1 reducer instead of ${formatCount(sample.job.numReduceTasks!)}`;
  return [{ id: "1 reducer", when, needsMappers: false, numReduceTasks: 1 }];
}

export function combinerRuns(sample: Sample, seed: number): Variation[] {
  if (!sample.job.combiner) return [];
  // Hadoop may also combine what a reducer merges. Only there does a mapper that adds up in memory
  // give it work.
  const { cuts } = taskForEach(sample);
  const when = "the combiner runs on the outputs of several map tasks";
  const afterMerges = spills(sample, seed, triesFor(sample) / 3).map(({ id, spill }) => ({
    id: `merged, ${id}`,
    when,
    needsMappers: false,
    cuts,
    afterMerge: spill,
  }));
  return [...combinerOnMapSide(sample, seed), ...afterMerges];
}

/** The combiner's part in a run that changes several things. */
export function combinerAmongOthers(sample: Sample, seed: number): Variation[] {
  const all = combinerOnMapSide(sample, seed);
  // If the combiner's own runs keep the order, only these change that of its results. So they need
  // several.
  return sample.keepsOrder ? all.filter(({ when }) => when === ON_PARTS) : all;
}

function combinerOnMapSide(sample: Sample, seed: number): Variation[] {
  return sample.job.combiner ? spills(sample, seed, triesFor(sample)) : [];
}

/** Ways to combine the output of one map task. */
function spills(sample: Sample, seed: number, tries: number): Variation[] {
  const inRandomParts = randomTries(tries, seed, (random, i) => {
    const spill = inParts({
      // Every third try leaves some values as they are.
      cutsIn: (size) => [1 + random(size), i % 3 === 0 ? random(size) : size],
      runsAgain: i % 2 === 1,
      reorder: sample.keepsOrder ? undefined : (records) => shuffled(records, random),
    });
    return { id: `parts ${i}`, when: ON_PARTS, spill };
  });
  return [
    { id: "once", when: "the combiner runs once instead of never", spill: once },
    { id: "twice", when: "the combiner runs twice", spill: twice },
    { id: "first apart", when: ON_PARTS, spill: inParts({ cutsIn: (size) => [1, size] }) },
    ...inRandomParts,
  ].map((variation) => ({ ...variation, needsMappers: false }));
}

const ON_PARTS = "the combiner runs on parts of a key's values";

const once: Spill = (records, shuffle, combine) => combine(shuffle.sort(records));

const twice: Spill = function* (records, shuffle, combine) {
  return yield* combine(yield* once(records, shuffle, combine));
};

interface Parting {
  /** The two places at which to cut so many values. */
  readonly cutsIn: (size: number) => number[];
  /** Whether the results are then combined once more. */
  readonly runsAgain?: boolean;
  readonly reorder?: Plan["reorder"];
}

/** Cuts each key's values in two places, as Hadoop's spills do. */
function inParts({ cutsIn, runsAgain, reorder }: Parting): Spill {
  return function* (records, shuffle, combine) {
    const parts: KeyValue[][] = [[], [], []];
    for (const group of shuffle.groups(shuffle.sort(reorder?.(records) ?? records), "combiner")) {
      const all = Array.from({ [Symbol.iterator]: () => group.records });
      const cuts = cutsIn(all.length);
      all.forEach((record, at) => parts[cuts.filter((cut) => cut <= at).length].push(record));
    }
    // The last part is left as it is: Hadoop need not combine everything.
    const merged = shuffle.merge([yield* combine(parts[0]), yield* combine(parts[1]), parts[2]]);
    return runsAgain ? yield* combine(merged) : merged;
  };
}
