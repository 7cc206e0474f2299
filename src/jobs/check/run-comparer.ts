import type { KeyValue } from "../../core/values/pairs";
import type { Pair } from "../../hadoop/context";
import { Shuffle } from "../task/shuffle";
import { CAUSES, type Finding } from "./causes";
import { findDifference, withoutCommon, type Written } from "./compare-outputs";
import { MapNumbersByKey } from "./map-numbers";
import { type MapOutput, MapOutputCache, countRecords } from "./map-output-cache";
import { type Allowance, areClose, type MapOutputs } from "./rounding";
import { type InputRecord, type Run, run, type Sample } from "./run";
import { type Suspect, variationsOf } from "./suspects";
import { PLAIN, taskForEach, type Variation } from "./variations";

/** The plain run's output, and another's. */
export type Outputs = Pair<Written[], Written[]>;

/** A run that wrote something else than the plain one. */
export interface Change {
  readonly kind: "change" | "perhaps rounding";
  readonly variation: Variation;
  /** A record that only one of the outputs has. */
  readonly odd: Written;
  readonly outputs: Outputs;
}

/** What shows that a job is unstable. */
export type Fault = { readonly suspect: Suspect } & (
  | Change
  | { readonly kind: "error"; readonly variation: Variation; readonly error: unknown }
  | { readonly kind: "finding"; readonly variation?: undefined; readonly finding: Finding }
);

interface Options {
  readonly seed: number;
  readonly tolerance?: number;
}

/** Compares the plain run of one input with other runs of it. */
export class RunComparer {
  private mapOutputs: MapOutputs | undefined;

  private constructor(
    readonly sample: Sample,
    readonly plain: Run,
    private readonly cache: MapOutputCache,
    readonly options: Options,
  ) {}

  /** Makes the plain run, and throws what that throws. */
  static async of(sample: Sample, options: Options): Promise<RunComparer> {
    const cache = new MapOutputCache();
    return new RunComparer(sample, await run(sample, PLAIN, cache), cache, options);
  }

  /**
   * The comparer of a part of the input, unless the job needs more than that to run and to write.
   */
  async on(records: readonly InputRecord[]): Promise<RunComparer | undefined> {
    if (this.sample.isEnough?.(records) === false) return undefined;
    const ofPart = RunComparer.of({ ...this.sample, records }, this.options);
    const comparer = await ofPart.catch(() => undefined);
    return comparer?.plain.output.length ? comparer : undefined;
  }

  /**
   * The first fault of one of these suspects. With `only`, it tries the variation with that id
   * alone.
   */
  async findFault(suspects: readonly Suspect[], only?: string): Promise<Fault | undefined> {
    for (const suspect of suspects.filter(({ length }) => length === 1)) {
      const finding = CAUSES[suspect[0]].inspect?.(this.sample, this.plain, this.options.seed);
      if (finding) return { suspect, kind: "finding", finding };
    }
    // A difference that may be rounding is reported only if no run shows a plainer one.
    let doubtful: Fault | undefined;
    for (const [suspect, variation] of this.variationsOf(suspects, only)) {
      const fault = await this.faultIn(suspect, variation);
      if (fault && fault.kind !== "perhaps rounding") return fault;
      doubtful ??= fault;
    }
    return doubtful;
  }

  /** Those of these tolerances with which every run passes. */
  async sufficient(
    tolerances: readonly number[],
    suspects: readonly Suspect[],
  ): Promise<readonly number[]> {
    let rest = tolerances;
    for (const [, variation] of this.variationsOf(suspects)) {
      // An error is another fault, which no tolerance is meant for.
      const varied = await this.run(variation).catch(() => this.plain);
      if (varied === this.plain) continue;
      const left = withoutCommon(this.plain.output, varied.output);
      // Half of it must do, so that another seed is unlikely to need more.
      while (rest.length > 0 && (await this.unexplained(left, rest[0] / 2))) rest = rest.slice(1);
    }
    return rest;
  }

  /** Whether some run gave the combiner two values of one key. */
  async givesCombinerWork(): Promise<boolean> {
    const shuffle = new Shuffle(this.sample.job, 1);
    const hasTwo = (sorted: KeyValue[]): boolean =>
      [...shuffle.groups(sorted, "combiner")].length < sorted.length;
    if (this.plain.mapOutput.some(hasTwo)) return true;
    return hasTwo(shuffle.sort((await this.finest()).flat()));
  }

  private *variationsOf(
    suspects: readonly Suspect[],
    only?: string,
  ): Generator<[Suspect, Variation]> {
    const { sample, plain, options } = this;
    for (const suspect of suspects) {
      for (const variation of variationsOf(suspect, sample, plain, options.seed, only)) {
        yield [suspect, variation];
      }
    }
  }

  private async faultIn(suspect: Suspect, variation: Variation): Promise<Fault | undefined> {
    let varied: Run;
    try {
      varied = await this.run(variation);
    } catch (error) {
      return { suspect, kind: "error", variation, error };
    }
    if (varied === this.plain) return undefined;
    const outputs: Outputs = [this.plain.output, varied.output];
    const left = withoutCommon(...outputs);
    const allowance = this.options.tolerance ?? "sum";
    const odd = await this.unexplained(left, allowance);
    if (!odd) return undefined;
    const mayRound = suspect.some((cause) => CAUSES[cause].runs!.mayRound);
    const certain = mayRound ? await this.unexplained(left, allowance, "generous") : odd;
    const kind = certain ? "change" : "perhaps rounding";
    return { suspect, kind, variation, odd: certain ?? odd, outputs };
  }

  private async run(variation: Variation): Promise<Run> {
    if (variation.afterMerge && !(await this.mergesAnythingNew())) return this.plain;
    return run(this.sample, variation, this.cache);
  }

  /** If one task writes as many records as many do, the combiner has had them all already. */
  private async mergesAnythingNew(): Promise<boolean> {
    const finest = await this.finest();
    return (
      this.sample.paths.length > 1 || countRecords(finest) !== countRecords(this.plain.mapOutput)
    );
  }

  /**
   * The map output with a task for each record. Only there does a mapper that adds up its records
   * show its terms.
   */
  private async finest(): Promise<MapOutput> {
    const way = taskForEach(this.sample);
    return this.cache.kept(way) ?? (await run(this.sample, way, this.cache)).mapOutput;
  }

  /** Of the records that only one output has, one that none of the allowances explains. */
  private async unexplained(
    left: Outputs,
    ...allowances: Allowance[]
  ): Promise<Written | undefined> {
    if (left.every((records) => records.length === 0)) return undefined;
    const map = (this.mapOutputs ??= await this.readMapOutputs());
    return findDifference(left, (pair) =>
      allowances.some((allowance) => areClose(pair, map, allowance)),
    );
  }

  private async readMapOutputs(): Promise<MapOutputs> {
    // If the job throws in the finest run, `splits` reports that.
    const finest = await this.finest().catch(() => this.plain.mapOutput);
    return {
      plain: new MapNumbersByKey(this.plain.mapOutput.flat()),
      finest: new MapNumbersByKey(finest.flat()),
    };
  }
}
