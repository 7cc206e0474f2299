import type { InputOf, IsAsync, OutputOf, Side } from "../../core/mocks/stage-types";
import type { MapperLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { UsageError } from "../../support/usage";
import { checkJobShape, type Job, type MapperOf } from "../task/job";
import type { Mappers } from "../task/mappers";
import { JobRun } from "../task/job-run";
import type { OutputClasses } from "../task/output-classes";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { InputDriver } from "./input-driver";

/**
 * Runs a mapper alone, as a map-only job.
 * @example
 * new MapDriver(TokenizerMapper).withInput(null, new Text("a")).withOutput("a", 1).runTest();
 */
export class MapDriver<KI, VI, KO, VO, M = unknown> extends InputDriver<
  KI,
  VI,
  KO,
  VO,
  IsAsync<M>
> {
  private job: Mappers & OutputClasses = {};

  constructor(mapper?: MapperLike<KI, VI, KO, VO> & M, ...extra: []) {
    super(...extra);
    if (mapper !== undefined) this.withMapper(mapper);
  }

  /** Sets up the driver with all that a map-only job holds. */
  withJob<J extends Job>(job: J, ...extra: []): MapDriverFor<MapperOf<J>> {
    checkNoExtra("withJob()", extra);
    checkJobShape(job);
    if (job.reducer) {
      throw new UsageError(
        "A MapDriver would not run this job's reducer. Use a MapReduceDriver, or withMapper(job.mapper) for the mapper alone.",
      );
    }
    const { mapper, mappers, outputKey, outputValue } = job;
    this.job = { mapper, mappers, outputKey, outputValue };
    return this.withSettingsOf(job) as never;
  }

  /** Sets the mapper: a class, an instance or a function. */
  withMapper<KI2, VI2, KO2, VO2, M2>(
    mapper: MapperLike<KI2, VI2, KO2, VO2> & M2,
    ...extra: []
  ): MapDriver<KI2, VI2, KO2, VO2, M2> {
    checkNoExtra("withMapper()", extra);
    Object.assign(this.job, { mapper: checkStage(mapper, "mapper"), mappers: undefined });
    return this as never;
  }

  /** @internal */
  protected steps(): Steps {
    const { numReduceTasks = 0 } = this;
    const splits = this.splits(this.job);
    return new JobRun(this.cluster, { ...this.job, splits, numReduceTasks }).runMaps();
  }
}

/** The driver that runs a mapper, with that mapper's types. */
export type MapDriverFor<M> = MapDriver<
  Side<InputOf<M>, 0>,
  Side<InputOf<M>, 1>,
  Side<OutputOf<M>, 0>,
  Side<OutputOf<M>, 1>,
  M
>;
