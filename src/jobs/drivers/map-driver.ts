import type { IsAsync } from "../../core/mocks/stage-types";
import type { MapperLike } from "../../hadoop/stages";
import type { Job } from "../task/job";
import { JobRun } from "../task/job-run";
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
  private mapper: Job["mapper"];

  constructor(mapper?: MapperLike<KI, VI, KO, VO> & M, ...extra: []) {
    super(...extra);
    if (mapper !== undefined) this.withMapper(mapper);
  }

  withMapper<KI2, VI2, KO2, VO2, M2>(
    mapper: MapperLike<KI2, VI2, KO2, VO2> & M2,
  ): MapDriver<KI2, VI2, KO2, VO2, M2> {
    this.mapper = checkStage(mapper, "mapper");
    return this as never;
  }

  /** @internal */
  protected steps(): Steps {
    const { numReduceTasks = 0 } = this;
    const splits = this.splits({ mapper: this.mapper });
    return new JobRun(this.cluster, { splits, numReduceTasks }).runMaps();
  }
}
