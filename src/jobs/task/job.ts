import { isClass } from "../../core/values/kinds/reflect";
import type { AnyFunction } from "../../core/values/tree";
import type { Settings } from "../../hadoop/configuration";
import {
  checkOptions,
  isAnything,
  isFunction,
  isObject,
  isString,
  type OptionChecks,
  show,
} from "../../support/options";
import { UsageError } from "../../support/usage-error";
import type { ShuffleSettings } from "./shuffle";
import { checkStage } from "./stage";

/** A class, which is built afresh for each task, or a function. */
export type JobStage<Method extends string, F = AnyFunction> = (new () => Record<Method, F>) | F;

/** Any reduce function that does not take its values for an array. */
export type AnyReduce = (key: never, values: IterableIterator<never>, ...rest: never[]) => unknown;

/** A whole job, for a driver, `checkJob` and `runStreaming`. K and V are the types of the map's output. */
export interface Job<K = never, V = never> extends ShuffleSettings<K, V> {
  mapper: JobStage<"map">;
  /** Without one the job is map-only. */
  reducer?: JobStage<"reduce", AnyReduce>;
  combiner?: JobStage<"reduce", AnyReduce>;
  numReduceTasks?: number;
  configuration?: Settings;
  /** The paths that getCacheFiles() returns. */
  cacheFiles?: readonly string[];
}

const FIELDS: OptionChecks<Job> = {
  mapper: isAnything,
  reducer: (value) => !!checkStage(value, "reducer"),
  combiner: (value) => !!checkStage(value, "combiner"),
  mapOutputKey: isFunction,
  mapOutputValue: isFunction,
  partitioner: (value) => !!checkFunction(value, "partitioner"),
  keyOrderComparator: (value) => !!checkFunction(value, "key order comparator"),
  keyGroupingComparator: (value) => !!checkFunction(value, "key grouping comparator"),
  numReduceTasks: (value) => checkNumReduceTasks(value as number) >= 0,
  configuration: isObject,
  cacheFiles: (value) => Array.isArray(value) && value.every(isString),
};

export function checkJobShape(job: Job): void {
  checkStage(checkOptions("A job", job, FIELDS, "field").mapper, "mapper");
}

/** For a comparator or a partitioner, which in Java is a class. */
export function checkFunction<T>(value: T, name: string): T {
  if (typeof value === "function" && !isClass(value)) return value;
  const example =
    name === "partitioner"
      ? "(key, value, n) => new MyPartitioner().getPartition(key, value, n)"
      : "(a, b) => new MyComparator().compare(a, b)";
  throw new UsageError(
    `The ${name} must be a function, not ${show(value)}. For a class, write ${example}.`,
  );
}

/** A job without a reducer is map-only. */
export function reduceTasksOf(job: Partial<Job>, otherwise = 1): number {
  return job.reducer ? (job.numReduceTasks ?? otherwise) : 0;
}

const MAX_REDUCE_TASKS = 100_000;

export function checkNumReduceTasks(count: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_REDUCE_TASKS) return count;
  throw new UsageError(
    `The number of reduce tasks must be a whole number from 0 to ${MAX_REDUCE_TASKS}, not ${show(count)}.`,
  );
}
