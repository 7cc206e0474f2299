import { rowsIn } from "../../core/mocks/emissions";
import type { Journal } from "../../core/recording/journal";
import type { KeyValue } from "../../core/values/pairs";
import { restore } from "../../core/values/restore";
import { snapshotOf } from "../../core/values/snapshotter";
import type { Snapshot } from "../../core/values/tree";
import { outputLog } from "../../core/verification/output-log";
import { isThenable } from "../../support/is";
import { UsageError } from "../../support/usage";
import { Cluster } from "../drivers/cluster";
import { outputsOf } from "../drivers/expectations";
import { type Job, reduceTasksOf } from "../task/job";
import { mapperFor } from "../task/mappers";
import { JobRun, type Plan, type Split } from "../task/job-run";
import { perform } from "../task/steps";
import type { Written } from "./compare-outputs";
import type { MapOutput, MapOutputCache } from "./map-output-cache";
import type { Way } from "./variations";

/** A record of the input, with its number there from 1. */
export interface InputRecord extends KeyValue {
  readonly path: string;
  readonly number: number;
}

/** A job and its input. A path may have no records. */
export interface Sample {
  readonly job: Job;
  readonly paths: readonly string[];
  readonly records: readonly InputRecord[];
  /**
   * The combiner gets values in their order, so that it is not blamed for a reducer that depends on
   * it.
   */
  readonly keepsOrder?: boolean;
  /** Whether these records alone would be accepted as input. Shrinking goes no further. */
  readonly isEnough?: (records: readonly InputRecord[]) => boolean;
  readonly normalize?: (value: unknown) => unknown;
}

export interface Run {
  readonly output: Written[];
  /** As it was before any combiner. */
  readonly mapOutput: MapOutput;
  readonly journal: Journal;
}

/** `cache` belongs to this sample. */
export async function run(sample: Sample, way: Way, cache: MapOutputCache): Promise<Run> {
  const { job, normalize } = sample;
  const cluster = new Cluster();
  const mapOutput: MapOutput = [];
  const plan: Plan = {
    ...job,
    ...way,
    splits: cache.replay(way) ?? [...split(sample, way.cuts ?? [])],
    numReduceTasks: way.numReduceTasks ?? reduceTasksOf(job),
    *spill(records, shuffle, combine) {
      mapOutput.push(shuffle.sort(records));
      return way.spill ? yield* way.spill(records, shuffle, combine) : records;
    },
  };
  await perform(cluster.runToEnd(new JobRun(cluster, plan).run()));
  // A map-only job has no output but the final one.
  if (plan.numReduceTasks > 0) cache.keep(way, mapOutput, cluster.journal);
  const output = outputsOf(cluster.journal).flatMap((journal) =>
    rowsIn(outputLog(journal)).map(([key, value]) => ({
      output: journal.parent ? ` of ${journal.name}` : "",
      key,
      value: normalize ? normalized(value, normalize) : value,
    })),
  );
  return { output, mapOutput, journal: cluster.journal };
}

function normalized(value: Snapshot, normalize: (value: unknown) => unknown): Snapshot {
  const result = normalize(restore(value));
  if (result !== undefined && !isThenable(result)) return snapshotOf(result);
  throw new UsageError(
    "The option normalize must return the value to compare, and cannot be async.",
  );
}

/** `cuts` count the records of all paths together. */
function* split({ job, paths, records }: Sample, cuts: readonly number[]): Generator<Split> {
  const isCut = new Set(cuts);
  const tasks = new Map(paths.map((path): [string, InputRecord[][]] => [path, [[]]]));
  records.forEach((record, at) => {
    const own = tasks.get(record.path)!;
    if (isCut.has(at) && own.at(-1)!.length > 0) own.push([]);
    own.at(-1)!.push(record);
  });
  for (const [path, own] of tasks) {
    const mapper = mapperFor(job, path);
    for (const part of own) {
      const place = (at: number): string => `record ${part[at - 1].number} of ${path}`;
      yield { mapper, path, records: () => part, place };
    }
  }
}
