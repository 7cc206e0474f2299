import type { Settings } from "../hadoop/configuration";
import { isObject } from "../values/classes";
import { format } from "../values/format";
import { UsageError } from "../support/usage-error";
import type { ShuffleSettings } from "./shuffle";
import { checkStage } from "./stage";

type Callable = (...args: never[]) => unknown;

/** A class, which is built afresh for each task, or a function. */
type JobStage<Method extends string> = (new () => Record<Method, Callable>) | Callable;

/** A whole job, for `checkJob` and `runStreaming`. K and V are the types of the map's output. */
export interface Job<K = never, V = never> extends ShuffleSettings<K, V> {
  mapper: JobStage<"map">;
  /** Without one the job is map-only. */
  reducer?: JobStage<"reduce">;
  combiner?: JobStage<"reduce">;
  numReduceTasks?: number;
  configuration?: Settings;
}

const FUNCTIONS = [
  "mapOutputKey",
  "mapOutputValue",
  "partitioner",
  "keyOrderComparator",
  "keyGroupingComparator",
] as const;

const FIELDS = ["mapper", "reducer", "combiner", ...FUNCTIONS, "numReduceTasks", "configuration"];

export function checkJobShape(job: Job): void {
  if (!isObject(job)) throw new UsageError(`A job is an object with a mapper, not ${format(job)}.`);
  const unknown = Object.keys(job).find((name) => !FIELDS.includes(name));
  if (unknown !== undefined) {
    throw new UsageError(`A job has no field ${format(unknown)}. It has ${FIELDS.join(", ")}.`);
  }
  checkStage(job.mapper, "mapper");
  for (const role of ["reducer", "combiner"] as const) {
    if (job[role] !== undefined) checkStage(job[role], role);
  }
  for (const name of FUNCTIONS) if (job[name] !== undefined) checkFunction(job[name], name);
  if (job.numReduceTasks !== undefined) checkNumReduceTasks(job.numReduceTasks);
}

export function checkFunction<T>(value: T, name: string): T {
  if (typeof value === "function") return value;
  throw new UsageError(`The ${name} must be a function or a class, not ${format(value)}.`);
}

const MAX_REDUCE_TASKS = 100_000;

export function checkNumReduceTasks(count: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_REDUCE_TASKS) return count;
  throw new UsageError(
    `The number of reduce tasks must be a whole number from 0 to ${MAX_REDUCE_TASKS}, not ${format(count)}.`,
  );
}
