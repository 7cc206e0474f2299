import type { MapperLike, ReducerLike } from "../hadoop/stages";
import type { KeyValue } from "../task/inputs";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import type { Split } from "./cluster";
import { type IsAsync, required } from "./driver";
import { InputDriver } from "./input-driver";
import type { Or } from "./shuffle-driver";

/**
 * Runs jobs one after another, each on the pairs that the one before wrote.
 * @example
 * new PipelineMapReduceDriver()
 *   .withMapReduce(TokenizerMapper, IntSumReducer)
 *   .withMapReduce(SwapMapper, Reducer)
 *   .withInput(null, new Text("b a b"))
 *   .run();
 */
export class PipelineMapReduceDriver<KI, VI, KO, VO, Async = false> extends InputDriver<
  KI,
  VI,
  KO,
  VO,
  Async
> {
  private readonly jobs: { mapper: unknown; reducer: unknown }[] = [];

  withMapReduce<K, V, KM, VM, KO2, VO2, M, R>(
    mapper: MapperLike<Or<KO, K>, Or<VO, V>, KM, VM> & M,
    reducer: ReducerLike<NoInfer<KM>, NoInfer<VM>, KO2, VO2> & R,
  ): PipelineMapReduceDriver<Or<KI, K>, Or<VI, V>, KO2, VO2, Async | IsAsync<M> | IsAsync<R>> {
    this.jobs.push({
      mapper: checkStage(mapper, "mapper"),
      reducer: checkStage(reducer, "reducer"),
    });
    return this as never;
  }

  /** @internal */
  protected steps(): Steps {
    const first = required(this.jobs.at(0), "mapper and reducer", "withMapReduce()");
    return this.runJobs(this.splits(first.mapper));
  }

  private *runJobs(splits: readonly Split[]): Steps {
    const { numReduceTasks = 1 } = this;
    for (const [done, { reducer }] of this.jobs.entries()) {
      const next = this.jobs.at(done + 1);
      const output: KeyValue[] = [];
      yield* this.cluster.runJob({ splits, reducer, numReduceTasks }, next && (() => output));
      const place = (number: number): string => `output record ${number} of job ${done + 1}`;
      splits = [{ mapper: next?.mapper, records: () => output, place }];
    }
  }
}
