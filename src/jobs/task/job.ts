import { classNameOf, isPlainObject } from "../../core/values/kinds/classify";
import { isClass } from "../../core/values/kinds/reflect";
import type { AnyFunction } from "../../core/values/tree";
import type { Settings } from "../../hadoop/configuration";
import { checkOptions, type OptionChecks } from "../../support/arguments";
import { isBoolean, isFunction, isObject, isString } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import type { OutputClasses } from "./output-classes";
import type { ShuffleSettings } from "./shuffle";
import { checkStage, type Role } from "./stage";

/** A class, which is built afresh for each task, or a function. */
export type JobStage<Method extends string, F = AnyFunction> = (new () => Record<Method, F>) | F;

/** Any reduce function that does not take its values for an array. */
export type AnyReduce = (key: never, values: IterableIterator<never>, ...rest: never[]) => unknown;

/**
 * A whole job, for a driver, `checkJob` and `runStreaming`. K and V are the types of the map's
 * output.
 */
export type Job<K = never, V = never> = JobSettings<K, V> &
  (
    | {
        /** A class or a function. A job has either this or `mappers`. */
        mapper: JobStage<"map">;
        /**
         * A mapper for each input. Its name is the input's path, a folder in it, or its file's
         * name.
         */
        mappers?: undefined;
      }
    | {
        /** A class or a function. A job has either this or `mappers`. */
        mapper?: undefined;
        /**
         * A mapper for each input. Its name is the input's path, a folder in it, or its file's
         * name.
         */
        mappers: Readonly<Record<string, JobStage<"map">>>;
      }
  );

/** All of a Job but its mappers. */
export interface JobSettings<K = never, V = never> extends ShuffleSettings<K, V>, OutputClasses {
  /** Without one the job is map-only. */
  reducer?: JobStage<"reduce", AnyReduce>;
  /**
   * A reducer that may run any number of times, on any part of a key's values, before the real one.
   */
  combiner?: JobStage<"reduce", AnyReduce>;
  /** The number of reducers. Set it to 1 if the job needs one; otherwise checkJob tries several. */
  numReduceTasks?: number;
  /** The settings that getConfiguration() returns. On Streaming, Hadoop's own win over them. */
  configuration?: Settings;
  /** The paths that getCacheFiles() returns. */
  cacheFiles?: readonly string[];
  /**
   * In a pipeline on Streaming, lets the job also read its own output, so that a script can run it
   * in a loop.
   */
  repeats?: boolean;
}

/** A job's mapper, or any of its mappers. */
export type MapperOf<J extends Job> = J extends { mappers: infer M extends object }
  ? M[keyof M]
  : J["mapper"];

const FIELDS: OptionChecks<Job> = {
  mapper: (value) => checkJobStage(value, "mapper"),
  mappers: (value) =>
    isPlainObject(value) && Object.values(value).every((it) => checkJobStage(it, "mapper")),
  reducer: (value) => checkJobStage(value, "reducer"),
  combiner: (value) => checkJobStage(value, "combiner"),
  mapOutputKey: isFunction,
  mapOutputValue: isFunction,
  outputKey: isFunction,
  outputValue: isFunction,
  partitioner: (value) => !!checkFunction(value, "partitioner"),
  keyOrderComparator: (value) => !!checkFunction(value, "key order comparator"),
  keyGroupingComparator: (value) => !!checkFunction(value, "key grouping comparator"),
  numReduceTasks: (value) => checkNumReduceTasks(value as number) >= 0,
  configuration: isObject,
  cacheFiles: (value) => Array.isArray(value) && value.every(isString),
  repeats: isBoolean,
};

/** `number` is the job's place in a pipeline. */
export function checkJobShape(job: Job, number?: number): void {
  const { mapper, mappers } = checkOptions("A job", job, FIELDS, "field");
  if (mapper && mappers) throw new UsageError("A job has a mapper or mappers, not both.");
  if (mapper || mappers) return;
  throw new UsageError(
    `${number === undefined ? "The job" : `Job ${number}`} has no mapper. ` +
      "For one that passes its pairs on unchanged, as Hadoop's default does, write mapper: Mapper",
  );
}

/** Tasks share nothing on a cluster, so they must not share an instance. */
function checkJobStage(stage: unknown, role: Role): true {
  checkStage(stage, role);
  if (!isObject(stage) || isPlainObject(stage)) return true;
  const name = classNameOf(stage);
  throw new UsageError(
    `The job's ${role} is an instance of ${name}, but each task needs its own. Pass the class; ` +
      `if it takes arguments, pass: class extends ${name} { constructor() { super(geo); } }`,
  );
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
export function reduceTasksOf(job: JobSettings, otherwise = 1): number {
  return job.reducer ? (job.numReduceTasks ?? otherwise) : 0;
}

const MAX_REDUCE_TASKS = 100_000;

export function checkNumReduceTasks(count: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_REDUCE_TASKS) return count;
  throw new UsageError(
    `The number of reduce tasks must be a whole number from 0 to ${MAX_REDUCE_TASKS}, not ${show(count)}.`,
  );
}
