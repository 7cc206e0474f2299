import type { IfTakesText } from "../../core/mocks/stage-types";
import { checkNoExtra } from "../../support/arguments";
import { mapperFor, type Mappers } from "../task/mappers";
import type { Split } from "../task/job-run";
import type { ReadOptions } from "../task/records";
import { asPair, Driver, type PairArgs, required } from "./driver";
import { MapInputs } from "./map-inputs";

/**
 * A driver whose input goes to a mapper. `For` is what each input method takes first: nothing, or
 * the mapper if the driver has several.
 */
export abstract class InputDriver<KI, VI, KO, VO, Async, For extends unknown[] = []> extends Driver<
  KO,
  VO,
  Async
> {
  private readonly inputs = new MapInputs();

  /** Adds one record. Records that are given directly make one map task. */
  withInput(...args: [...For, ...PairArgs<KI, VI>]): this {
    const [inputs, pair] = this.inputsFor(args);
    inputs.add([asPair(pair)]);
    return this;
  }

  /** Adds several records. */
  withAll(...args: [...For, pairs: Iterable<readonly [key: KI, value: VI]>]): this {
    const [inputs, [pairs, ...extra]] = this.inputsFor(args);
    checkNoExtra("withAll()", extra);
    inputs.add(pairs as Iterable<unknown>);
    return this;
  }

  /**
   * Adds a map task over a text file, or over each file of a folder, read as `readRecords` reads
   * it.
   */
  withInputFile(...args: [...For, path: IfTakesText<VI, string>, options?: ReadOptions]): this {
    const [inputs, [path, options, ...extra]] = this.inputsFor(args);
    checkNoExtra("withInputFile()", extra);
    inputs.addFile(path as string, options as ReadOptions);
    return this;
  }

  /** The path that getInputSplit() returns for the pairs of withInput() and withAll(). */
  withMapInputPath(...args: [...For, path: string]): this {
    const [inputs, [path, ...extra]] = this.inputsFor(args);
    checkNoExtra("withMapInputPath()", extra);
    inputs.setPath(path as string);
    return this;
  }

  /** @internal */
  protected inputsFor(args: unknown[]): [MapInputs, rest: unknown[]] {
    return [this.inputs, args];
  }

  /** @internal */
  protected splits(job: Mappers): Split[] {
    required(job.mapper ?? job.mappers, "mapper", "withMapper()");
    if (this.inputs.isEmptyList) this.checkMayRunOnNothing();
    const splits = this.inputs.splits((path) => mapperFor(job, path));
    required(splits[0], "input", "withInput()");
    return splits;
  }
}
