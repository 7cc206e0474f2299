import type { KeyValue } from "../../core/mocks/reused";
import { type Job, reduceTasksOf } from "../task/job";
import { Shuffle } from "../task/shuffle";

/** The first record of a group that the job's partitioner sends to more than one reducer. */
export function findSplitGroup(job: Job, mapOutput: KeyValue[]): KeyValue | undefined {
  const reducers = reduceTasksOf(job);
  if (!job.keyGroupingComparator || reducers < 2) return undefined;
  const shuffle = new Shuffle(job, reducers);
  for (const { records } of shuffle.groups(shuffle.sort(mapOutput), "reducer")) {
    const group = Array.from({ [Symbol.iterator]: () => records });
    // A comparator that calls all keys equal asks for one call of reduce in each of the job's own partitions.
    if (job.partitioner && group.length === mapOutput.length) return undefined;
    if (new Set(group.map((record) => shuffle.partitionOf(record))).size > 1) return group[0];
  }
  return undefined;
}
