import { pairsOf } from "../../core/mocks/emissions";
import type { InputOf, IsAsync, Or, PairComplaint, Side } from "../../core/mocks/stage-types";
import type { HasCounters } from "../../core/mocks/types";
import type { KeyValue } from "../../core/values/pairs";
import { restore } from "../../core/values/restore";
import { outputLog } from "../../core/verification/output-log";
import type { Pair } from "../../hadoop/context";
import type { Counters } from "../../hadoop/counters";
import type { MapperLike, ReducerLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { plural } from "../../support/text";
import { show, UsageError } from "../../support/usage";
import { checkJobShape, type Job, type MapperOf, reduceTasksOf } from "../task/job";
import { mapperFor } from "../task/mappers";
import { JobRun, type Split } from "../task/job-run";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { required, type ResultOf } from "./driver";
import { InputDriver } from "./input-driver";

/**
 * Adds nothing to a job whose mapper can take these keys and values. Any other job does not fit it.
 */
export type TakingPairs<J extends Job, K, V> = [unknown, unknown] extends [K, V]
  ? unknown
  : [PairComplaint<MapperOf<J>, K, V>] extends [never]
    ? unknown
    : PairComplaint<MapperOf<J>, K, V>;

/** What one job of a pipeline has left. */
interface JobResult {
  /** It is empty for the last job, which writes to the mock context. */
  readonly output: KeyValue[];
  readonly context: HasCounters;
}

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
  private readonly jobs: Job[] = [];
  /** One for each job that has run to its end. */
  private readonly results: JobResult[] = [];

  /** Adds a stage, which reads what the one before it wrote. */
  withMapReduce<K, V, KM, VM, KO2, VO2, M, R>(
    mapper: MapperLike<Or<KO, K>, Or<VO, V>, KM, VM> & M,
    reducer: ReducerLike<NoInfer<KM>, NoInfer<VM>, KO2, VO2> & R,
    ...extra: []
  ): PipelineMapReduceDriver<Or<KI, K>, Or<VI, V>, KO2, VO2, Async | IsAsync<M> | IsAsync<R>> {
    checkNoExtra("withMapReduce()", extra, "A combiner needs a Job.");
    this.jobs.push({
      mapper: checkStage(mapper, "mapper"),
      reducer: checkStage(reducer, "reducer"),
    });
    return this as never;
  }

  /**
   * Adds a stage with all that the job holds. Its mapper must take the pairs of the stage before.
   * Its settings win over the driver's, for this stage only.
   */
  withJob<J extends Job>(
    job: J & TakingPairs<J, KO, VO>,
    ...extra: []
  ): PipelineMapReduceDriver<
    Or<KI, unknown extends KO ? Side<InputOf<MapperOf<J>>, 0> : KI>,
    Or<VI, unknown extends KO ? Side<InputOf<MapperOf<J>>, 1> : VI>,
    Side<ResultOf<J>, 0>,
    Side<ResultOf<J>, 1>,
    Async | IsAsync<MapperOf<J>> | IsAsync<J["reducer"]> | IsAsync<J["combiner"]>
  > {
    checkNoExtra("withJob()", extra, "Call it once for each job.");
    checkJobShape(job, this.jobs.length);
    this.jobs.push({ ...job });
    return this as never;
  }

  /** After the run, the pairs that one of the jobs wrote. The first job is stage 0. */
  outputOf<K = unknown, V = unknown>(stage: number): Pair<K, V>[] {
    const { output } = this.resultOf(stage);
    if (stage === this.jobs.length - 1) return pairsOf(outputLog(this.cluster.journal));
    return output.map(({ key, value }) => [restore(key), restore(value)] as Pair<K, V>);
  }

  /** After the run, the counters of one of the jobs. getCounters() has the totals of all. */
  countersOf(stage: number): Counters {
    return this.resultOf(stage).context.getCounters();
  }

  private resultOf(stage: number): JobResult {
    this.cluster.journal.checkReadable();
    if (!Number.isInteger(stage) || stage < 0 || stage >= this.jobs.length) {
      throw new UsageError(
        `The pipeline has ${plural(this.jobs.length, "stage")}, counted from 0, and no stage ${show(stage)}.`,
      );
    }
    const result = this.results.at(stage);
    if (result) return result;
    throw new UsageError(`Stage ${stage} has not run to its end. Call run() or runTest() first.`);
  }

  /** @internal */
  protected steps(): Steps {
    const first = required(this.jobs.at(0), "mapper and reducer", "withJob() or withMapReduce()");
    return this.runJobs(this.splits(first));
  }

  private *runJobs(splits: readonly Split[]): Steps {
    for (const [done, job] of this.jobs.entries()) {
      const next = this.jobs.at(done + 1);
      const output: KeyValue[] = [];
      const numReduceTasks = reduceTasksOf(job, this.numReduceTasks);
      const plan = { ...job, splits, numReduceTasks, hasNext: next !== undefined };
      // As with during(), the window gets only what this job counts.
      const { window, close } = this.cluster.journal.openWindow();
      try {
        yield* new JobRun(this.cluster, plan).run(next && (() => output));
      } finally {
        close();
      }
      this.results.push({ output, context: window.mock as HasCounters });
      const place = (number: number): string => `output record ${number} of stage ${done}`;
      splits = [{ mapper: next && mapperFor(next, undefined), records: () => output, place }];
    }
  }
}
