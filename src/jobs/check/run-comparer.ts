import type { Snapshot } from "../../core/values/tree";
import type { Pair } from "../../hadoop/context";
import { reduceTasksOf } from "../task/job";
import { Shuffle } from "../task/shuffle";
import { findDifference, withoutCommon, type Written } from "./compare-outputs";
import { closeness, MapNumbersByKey } from "./rounding";
import { type Run, run, type Sample } from "./run";
import { type Cause, taskForEach, type Variation, variationsFor } from "./variations";

/** What a run has shown. One that may be rounding is a `doubt`. */
export type Fault = { readonly cause: Cause; readonly at: number } & (
  | {
      readonly sort: "change" | "doubt";
      readonly variation: Variation;
      readonly odd: Written;
      readonly outputs: Pair<Written[], Written[]>;
    }
  | { readonly sort: "error"; readonly variation: Variation; readonly error: unknown }
  | { readonly sort: "split group"; readonly key: Snapshot }
);

/** Compares the plain run of one input with other runs of it. */
export class RunComparer {
  private numbers: MapNumbersByKey[] | undefined;

  constructor(
    private readonly sample: Sample,
    private readonly plain: Run,
    private readonly options: { seed: number; tolerance?: number },
  ) {}

  /** The first fault with one of these causes. With `only`, it tries that one variation of each. */
  async findFault(causes: readonly Cause[], only?: number): Promise<Fault | undefined> {
    const key = causes.includes("reducers") ? this.splitGroup() : undefined;
    if (key !== undefined) return { cause: "reducers", at: 0, sort: "split group", key };
    // A difference that may be rounding is reported only if no run shows a plainer one.
    let doubt: Fault | undefined;
    for (const cause of causes) {
      const variations = variationsFor(cause, this.sample, this.options.seed);
      for (const [at, variation] of variations.entries()) {
        const fault =
          (only ?? at) === at ? await this.faultIn({ cause, at, variation }) : undefined;
        if (fault && fault.sort !== "doubt") return fault;
        doubt ??= fault;
      }
    }
    return doubt;
  }

  /** Whether some map task wrote two values for one key. */
  get givesCombinerWork(): boolean {
    const shuffle = new Shuffle(this.sample.job, 1);
    return this.plain.mapOutput.some(
      (sorted) => [...shuffle.groups(sorted, "combiner")].length < sorted.length,
    );
  }

  private async faultIn(
    tried: Pick<Fault, "cause" | "at"> & { variation: Variation },
  ): Promise<Fault | undefined> {
    let varied: Run;
    try {
      varied = await run(this.sample, tried.variation, this.plain);
    } catch (error) {
      return { ...tried, sort: "error", error };
    }
    const outputs: Pair<Written[], Written[]> = [this.plain.output, varied.output];
    const left = withoutCommon(...outputs);
    if (left.every((records) => records.length === 0)) return undefined;
    const { tolerance } = this.options;
    const numbers = (this.numbers ??= await this.mapNumbers());
    const odd = findDifference(left, closeness(numbers, tolerance ?? "sum"));
    // Two runs in the same order round in the same way.
    const mayRound =
      odd && tolerance === undefined && tried.cause !== "repetition" && tried.cause !== "reuse";
    const certain = mayRound ? findDifference(left, closeness(numbers, "generous")) : odd;
    return odd && { ...tried, sort: certain ? "change" : "doubt", odd: certain ?? odd, outputs };
  }

  /** Of the plain run, and of that with the most map tasks. If the job throws in that one, `splits` reports it. */
  private async mapNumbers(): Promise<MapNumbersByKey[]> {
    const way = taskForEach(this.sample.records.length);
    const finest = await run(this.sample, way).catch(() => this.plain);
    return [this.plain, finest].map((it) => new MapNumbersByKey(it.mapOutput.flat()));
  }

  /** The first key of a group that the job's partitioner sends to more than one reducer. */
  private splitGroup(): Snapshot {
    const { job } = this.sample;
    if (!job.keyGroupingComparator || reduceTasksOf(job) < 2) return undefined;
    const shuffle = new Shuffle(job, reduceTasksOf(job));
    const all = shuffle.sort(this.plain.mapOutput.flat());
    for (const { key, records } of shuffle.groups(all, "reducer")) {
      const group = Array.from({ [Symbol.iterator]: () => records });
      // A comparator that calls all keys equal asks for one call of reduce in each of the job's own partitions.
      if (job.partitioner && group.length === all.length) return undefined;
      if (new Set(group.map((record) => shuffle.partitionOf(record))).size > 1) return key;
    }
    return undefined;
  }
}
