import type { ReadOptions } from "../task/records";
import type { Split } from "./cluster";
import { asPair, Driver, type PairArgs, required } from "./driver";
import { MapInputs } from "./map-inputs";

/** A driver whose input goes to one mapper. */
export abstract class InputDriver<KI, VI, KO, VO, Async> extends Driver<KO, VO, Async> {
  private readonly inputs = new MapInputs();

  withInput(...args: PairArgs<KI, VI>): this {
    return this.withAll([asPair(args) as [KI, VI]]);
  }

  withAll(pairs: Iterable<readonly [key: KI, value: VI]>): this {
    this.inputs.add(pairs);
    return this;
  }

  /** Adds a map task over a text file, read as `readRecords` reads it. */
  withInputFile(path: string, options?: ReadOptions): this {
    this.inputs.addFile(path, options);
    return this;
  }

  /** The path that getInputSplit() gives for the pairs of withInput() and withAll(). */
  withMapInputPath(path: string): this {
    this.inputs.setPath(path);
    return this;
  }

  /** @internal */
  protected splits(mapper: unknown): Split[] {
    return someInput(this.inputs.splits(required(mapper, "mapper", "withMapper()")));
  }
}

export function someInput<T>(inputs: T[]): T[] {
  required(inputs[0], "input", "withInput()");
  return inputs;
}
