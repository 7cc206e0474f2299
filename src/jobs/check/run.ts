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
import { type Job, mapperFor, reduceTasksOf } from "../task/job";
import { JobRun, type Plan, type Split } from "../task/job-run";
import { perform } from "../task/steps";
import type { Written } from "./compare-outputs";
import type { Variation } from "./variations";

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
  /** The combiner gets values in their order, so that it is not blamed for a reducer that depends on it. */
  readonly keepsOrder?: boolean;
  /** Whether these records alone would be accepted as input. Shrinking goes no further. */
  readonly isEnough?: (records: readonly InputRecord[]) => boolean;
  readonly normalize?: (value: unknown) => unknown;
}

export interface Run {
  readonly output: Written[];
  /** Unless the run has combined it: what each map task wrote for each reducer, sorted. */
  readonly mapOutput: KeyValue[][];
  readonly journal: Journal;
}

/**
 * Unless `way` says otherwise: a map task for each path, values as written, and no combiner. `earlier` is a
 * run whose map output may save running the mappers again.
 */
export async function run(sample: Sample, way: Partial<Variation>, earlier?: Run): Promise<Run> {
  const { job, normalize } = sample;
  const cluster = new Cluster();
  const mapOutput: KeyValue[][] = [];
  const plan: Plan = {
    ...job,
    // eslint-disable-next-line require-yield -- without a combiner there is nothing to wait for
    *spill(records, shuffle) {
      mapOutput.push(shuffle.sort(records));
      return records;
    },
    ...way,
    splits: (earlier && replayed(earlier, way)) ?? [...split(sample, way.cuts ?? [])],
    numReduceTasks: reduceTasksOf(job, way.numReduceTasks),
  };
  await perform(cluster.runToEnd(new JobRun(cluster, plan).run()));
  const output = outputsOf(cluster.journal).flatMap((journal) =>
    rowsIn(outputLog(journal)).map(([key, value]) => ({
      output: journal.parent ? ` of ${journal.name}` : "",
      key,
      value: normalize ? normalized(value, normalize) : value,
    })),
  );
  return { output, mapOutput, journal: cluster.journal };
}

/** The map output of an earlier run, if the mappers would do just the same again, and leave no other trace. */
function replayed({ journal, mapOutput }: Run, way: Partial<Variation>): KeyValue[][] | undefined {
  const hasSideOutputs = outputsOf(journal).length > 1;
  if (hasSideOutputs) return undefined;
  // After the merge it does not matter which of thousands of tasks wrote a record.
  if (way.afterMerge) return [mapOutput.flat()];

  const mayKnowReducers = journal.log("getNumReduceTasks").length > 0;
  const unseenByMappers = ["spill", "reorder", ...(mayKnowReducers ? [] : ["numReduceTasks"])];
  const changes = Object.keys(way).filter((name) => name !== "id" && name !== "how");
  // A run that changes nothing is a repetition, and so must run the mappers.
  const isUnseen = changes.length > 0 && changes.every((name) => unseenByMappers.includes(name));
  return isUnseen ? mapOutput : undefined;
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
