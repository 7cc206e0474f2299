import type { KeyValue } from "../../core/mocks/reused";
import { reduceTasksOf } from "../task/job";
import type { Plan, Spill } from "../task/job-run";
import { generator, type Random } from "./random";
import type { Sample } from "./run";

export type Cause = "repetition" | "reuse" | "value order" | "splits" | "reducers" | "combiner";

/** One way in which a cluster may run a job. It differs from the plain run in one respect only. */
export interface Variation extends Partial<
  Pick<Plan, "numReduceTasks" | "spill" | "reorder" | "reusesNothing">
> {
  readonly way:
    | "again"
    | "new objects"
    | "reversed"
    | "shuffled"
    | "cut"
    | "reducers"
    | "once"
    | "twice"
    | "parts";
  /** The number of input records before each map task but the first. */
  readonly cuts?: readonly number[];
}

/** The runs that may show this cause, for an input of so many records. */
export function variationsFor(cause: Cause, sample: Sample, seed: number): Variation[] {
  const [job, records] = [sample.job, sample.records.length];
  // A small input has few keys that could show a fault, and its runs are quick.
  const often = records > 100 ? 6 : 24;
  // Each has its own numbers, so that it runs alone as it does among the others.
  const tries = (count: number, make: (random: Random, i: number) => Variation): Variation[] =>
    Array.from({ length: count }, (_, i) => make(generator(seed + 0x10001 * i), i));
  if (cause === "repetition") return [{ way: "again" }];
  if (cause === "reuse") return [{ way: "new objects", reusesNothing: true }];
  if (cause === "splits") {
    if (records < 2) return [];
    const cut = (random: Random, i: number): Variation => {
      const places = Array.from({ length: 1 + i }, () => 1 + random(records - 1));
      return { way: "cut", cuts: [...new Set(places)].sort((a, b) => a - b) };
    };
    return [taskForEach(records), ...tries(often / 2, cut)];
  }
  if (reduceTasksOf(job) === 0) return [];
  if (cause === "value order") {
    return [{ way: "reversed", reorder: (all) => all.reverse() }, ...tries(often, shuffled)];
  }
  if (cause === "reducers") {
    const counts = job.numReduceTasks === undefined ? [2, 3, 7, 11] : [];
    return counts.map((numReduceTasks) => ({ way: "reducers", numReduceTasks }));
  }
  if (!job.combiner) return [];
  return [
    { way: "once", spill: (records, shuffle, combine) => combine(shuffle.sort(records)) },
    {
      way: "twice",
      *spill(records, shuffle, combine) {
        return yield* combine(yield* combine(shuffle.sort(records)));
      },
    },
    inParts((size) => [1, size], false),
    ...tries(often, (random, i) => {
      const cutsIn = (size: number): number[] => [1 + random(size), i % 3 ? size : random(size)];
      return inParts(cutsIn, i % 2 > 0, sample.keepsOrder ? undefined : shuffled(random).reorder);
    }),
  ];
}

export function taskForEach(records: number): Variation {
  return { way: "cut", cuts: Array.from({ length: records - 1 }, (_, i) => i + 1) };
}

function shuffled(random: Random): Variation {
  const reorder = (records: KeyValue[]): KeyValue[] =>
    records
      .map((record) => ({ record, rank: random(2 ** 24) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ record }) => record);
  return { way: "shuffled", reorder };
}

/** Cuts each key's values in two places, as Hadoop's spills do. */
function inParts(
  cutsIn: (size: number) => number[],
  runsAgain: boolean,
  reorder?: Plan["reorder"],
): Variation {
  const spill: Spill = function* (records, shuffle, combine) {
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
  return { way: "parts", spill };
}
