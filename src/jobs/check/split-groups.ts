import { print } from "../../core/values/print";
import { reduceTasksOf } from "../task/job";
import { Shuffle } from "../task/shuffle";
import type { Finding } from "./causes";
import type { Run, Sample } from "./run";

/**
 * Finds a group that the job's partitioner sends to more than one of the job's own number of
 * reducers.
 */
export function findSplitGroup({ job }: Sample, plain: Run): Finding | undefined {
  if (!job.keyGroupingComparator || reduceTasksOf(job) < 2) return undefined;
  const shuffle = new Shuffle(job, reduceTasksOf(job));
  const all = shuffle.sort(plain.mapOutput.flat());
  for (const { key, records } of shuffle.groups(all, "reducer")) {
    const group = Array.from({ [Symbol.iterator]: () => records });
    // A comparator that calls all keys equal asks for one call of reduce in each of the job's own
    // partitions.
    if (job.partitioner && group.length === all.length) return undefined;
    if (new Set(group.map((record) => shuffle.partitionOf(record))).size === 1) continue;
    return {
      verdict: `the group of the key ${print(key)} goes to more than one reducer`,
      details: [],
      advice:
        "A job with a grouping comparator needs a partitioner that looks only at what the comparator looks at.",
    };
  }
  return undefined;
}
