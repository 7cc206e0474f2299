import type { IsAsync } from "../../core/mocks/stage-types";
import type { ReducerLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { checkFunction, type JobSettings } from "../task/job";
import type { Mappers } from "../task/mappers";
import { JobRun, type Split } from "../task/job-run";
import type { Comparator } from "../task/key-order";
import type { Partitioner } from "../task/shuffle";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { type Driver, required } from "./driver";
import { InputDriver } from "./input-driver";

/** A driver with a shuffle before its reducer. KM and VM are the types of the map's output. */
export abstract class ShuffleDriver<
  KI,
  VI,
  KM,
  VM,
  KO,
  VO,
  Async,
  For extends unknown[] = [],
> extends InputDriver<KI, VI, KO, VO, Async, For> {
  /** @internal */
  protected readonly job: JobSettings<KM, VM> & Mappers = {};

  /** It runs once on each partition of each map task that is not empty. */
  withCombiner<C>(
    combiner: ReducerLike<KM, VM, KM, VM> & C,
    ...extra: []
  ): true extends IsAsync<C> ? Driver<KO, VO, true> & this : this {
    checkNoExtra("withCombiner()", extra);
    this.job.combiner = checkStage(combiner, "combiner");
    return this as never;
  }

  /** Sorts the keys by this, in place of their own order. */
  withKeyOrderComparator(comparator: Comparator<KM>): this {
    this.job.keyOrderComparator = checkFunction(comparator, "key order comparator");
    return this;
  }

  /** Neighbours that this calls equal go to one call of reduce. */
  withKeyGroupingComparator(comparator: Comparator<KM>): this {
    this.job.keyGroupingComparator = checkFunction(comparator, "key grouping comparator");
    return this;
  }

  /** Chooses each pair's reducer by this, in place of the key's hash. */
  withPartitioner(partitioner: Partitioner<KM, VM>): this {
    this.job.partitioner = checkFunction(partitioner, "partitioner");
    return this;
  }

  /** @internal */
  protected runJob(splits: readonly Split[]): Steps {
    const { job, numReduceTasks = 1 } = this;
    if (numReduceTasks > 0) required(job.reducer, "reducer", "withReducer()");
    return new JobRun(this.cluster, { ...job, splits, numReduceTasks }).run();
  }
}
