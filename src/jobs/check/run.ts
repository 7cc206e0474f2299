import { rowsIn } from "../../core/mocks/emissions";
import type { KeyValue } from "../../core/mocks/reused";
import { outputLog } from "../../core/verification/output";
import { Cluster } from "../drivers/cluster";
import { outputsOf } from "../drivers/expectations";
import { type Job, reduceTasksOf } from "../task/job";
import { JobRun, type Split } from "../task/job-run";
import { perform } from "../task/steps";
import type { Written } from "./compare-outputs";
import type { Variation } from "./variations";

export interface InputFile {
  readonly path: string;
  readonly records: readonly KeyValue[];
}

/** Unless `way` says otherwise: a map task for each file, values as written, and no combiner. */
export async function run(
  job: Job,
  files: readonly InputFile[],
  way: Partial<Omit<Variation, "cause">>,
): Promise<Written[]> {
  const cluster = new Cluster();
  const plan = {
    ...job,
    ...way,
    splits: [...split(job.mapper, files, way.cuts ?? [])],
    combiner: way.spill && job.combiner,
    numReduceTasks: reduceTasksOf(job, way.numReduceTasks),
  };
  await perform(cluster.runToEnd(new JobRun(cluster, plan).run()));
  return outputsOf(cluster.journal).flatMap((journal) => {
    const output = journal.parent ? ` of ${journal.name}` : "";
    return rowsIn(outputLog(journal)).map(([key, value]) => ({ output, key, value }));
  });
}

/** `cuts` count the records of all files together. */
function* split(
  mapper: unknown,
  files: readonly InputFile[],
  cuts: readonly number[],
): Generator<Split> {
  let before = 0;
  for (const { path, records } of files) {
    const own = cuts.map((cut) => cut - before).filter((cut) => cut > 0 && cut < records.length);
    for (const [i, start] of [0, ...own].entries()) {
      yield {
        mapper,
        path,
        records: () => records.slice(start, own[i]),
        place: (number) => `record ${start + number} of ${path}`,
      };
    }
    before += records.length;
  }
}
