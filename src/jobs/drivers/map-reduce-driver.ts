import type { InputOf, IsAsync, Or, OutputOf, Side } from "../../core/mocks/stage-types";
import type { MapperLike, ReducerLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { UsageError } from "../../support/usage";
import { checkJobShape, type Job, type MapperOf, reduceTasksOf } from "../task/job";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import type { ResultOf } from "./driver";
import { ShuffleDriver } from "./shuffle-driver";

/**
 * Runs a mapper, the shuffle and a reducer.
 * @example
 * new MapReduceDriver(TokenizerMapper, IntSumReducer)
 *   .withInput(null, new Text("b a b"))
 *   .withOutput("a", 1)
 *   .withOutput("b", 2)
 *   .runTest();
 */
export class MapReduceDriver<
  KI,
  VI,
  KM,
  VM,
  KO,
  VO,
  M = unknown,
  R = unknown,
  C = unknown,
> extends ShuffleDriver<KI, VI, KM, VM, KO, VO, IsAsync<M> | IsAsync<R> | IsAsync<C>> {
  private hasJob = false;

  constructor(
    mapper?: MapperLike<KI, VI, KM, VM> & M,
    reducer?: ReducerLike<NoInfer<KM>, NoInfer<VM>, KO, VO> & R,
    combiner?: NoInfer<ReducerLike<KM, VM, KM, VM>> & C,
    ...extra: []
  ) {
    super(...extra);
    if (mapper !== undefined) this.job.mapper = checkStage(mapper, "mapper");
    if (reducer !== undefined) this.job.reducer = checkStage(reducer, "reducer");
    if (combiner !== undefined) this.job.combiner = checkStage(combiner, "combiner");
  }

  /** Sets up the driver with all that the job holds. A job without a reducer is map-only. */
  withJob<J extends Job>(job: J, ...extra: []): DriverFor<J> {
    checkNoExtra("withJob()", extra);
    checkJobShape(job);
    if (this.hasJob || (this.job.reducer && !job.reducer)) {
      throw new UsageError(
        "This driver already has a job, or a reducer that this map-only job would not run. Call withJob() first, and only once. For several jobs, use a PipelineMapReduceDriver.",
      );
    }
    const { configuration, cacheFiles, numReduceTasks = this.numReduceTasks, ...rest } = job;
    Object.assign(this.job, rest);
    this.numReduceTasks = numReduceTasks;
    this.hasJob = true;
    return this.withSettingsOf({ configuration, cacheFiles }) as never;
  }

  /** Sets the mapper: a class, an instance or a function. */
  withMapper<KI2, VI2, K, V, M2>(
    mapper: MapperLike<KI2, VI2, Or<KM, K>, Or<VM, V>> & M2,
    ...extra: []
  ): MapReduceDriver<KI2, VI2, Or<KM, K>, Or<VM, V>, KO, VO, M2, R, C> {
    checkNoExtra("withMapper()", extra);
    Object.assign(this.job, { mapper: checkStage(mapper, "mapper"), mappers: undefined });
    return this as never;
  }

  /** Sets the reducer: a class, an instance or a function. */
  withReducer<K, V, KO2, VO2, R2>(
    reducer: ReducerLike<Or<KM, K>, Or<VM, V>, KO2, VO2> & R2,
    ...extra: []
  ): MapReduceDriver<KI, VI, Or<KM, K>, Or<VM, V>, KO2, VO2, M, R2, C> {
    checkNoExtra("withReducer()", extra);
    this.job.reducer = checkStage(reducer, "reducer");
    return this as never;
  }

  /** @internal */
  protected steps(): Steps {
    if (this.hasJob) {
      this.numReduceTasks = reduceTasksOf({ reducer: this.job.reducer }, this.numReduceTasks);
    }
    return this.runJob(this.splits(this.job));
  }
}

/** The driver that runs a job, with the job's types as far as they are known. */
export type DriverFor<J extends Job> = MapReduceDriver<
  Side<InputOf<MapperOf<J>>, 0>,
  Side<InputOf<MapperOf<J>>, 1>,
  Side<OutputOf<MapperOf<J>>, 0>,
  Side<OutputOf<MapperOf<J>>, 1>,
  Side<ResultOf<J>, 0>,
  Side<ResultOf<J>, 1>,
  MapperOf<J>,
  J["reducer"],
  J["combiner"]
>;
