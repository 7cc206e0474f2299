import type { ReducerLike } from "../hadoop/stages";
import { checkFunction } from "../task/job";
import type { Comparator } from "../task/key-order";
import type { Partitioner, ShuffleSettings } from "../task/shuffle";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import type { Split } from "./cluster";
import { required } from "./driver";
import { InputDriver } from "./input-driver";

/** T, or F while T is not known yet. */
export type Or<T, F> = unknown extends T ? F : T;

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
  protected reducer: unknown;
  private combiner: unknown;
  private readonly settings: ShuffleSettings<KM, VM> = {};

  /** It runs once on each partition of each map task that is not empty. */
  withCombiner(combiner: ReducerLike<KM, VM, KM, VM>): this {
    this.combiner = checkStage(combiner, "combiner");
    return this;
  }

  withKeyOrderComparator(comparator: Comparator<KM>): this {
    this.settings.keyOrderComparator = checkFunction(comparator, "key order comparator");
    return this;
  }

  /** Neighbours that this calls equal go to one call of reduce. */
  withKeyGroupingComparator(comparator: Comparator<KM>): this {
    this.settings.keyGroupingComparator = checkFunction(comparator, "key grouping comparator");
    return this;
  }

  withPartitioner(partitioner: Partitioner<KM, VM>): this {
    this.settings.partitioner = checkFunction(partitioner, "partitioner");
    return this;
  }

  /** @internal */
  protected runJob(splits: readonly Split[]): Steps {
    const { reducer, combiner, numReduceTasks = 1 } = this;
    if (numReduceTasks > 0) required(reducer, "reducer", "withReducer()");
    return this.cluster.runJob({ ...this.settings, splits, reducer, combiner, numReduceTasks });
  }
}
