import type { MapperLike, ReducerLike } from "../hadoop/stages";
import type { ReadOptions } from "../task/records";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { asPair, type IsAsync, type PairArgs, required } from "./driver";
import { someInput } from "./input-driver";
import { MapInputs } from "./map-inputs";
import { type Or, ShuffleDriver } from "./shuffle-driver";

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
> extends ShuffleDriver<KM, VM, KO, VO, IsAsync<M> | IsAsync<R>> {
  private mapper: unknown;
  private readonly inputs = new MapInputs();

  constructor(
    mapper?: MapperLike<KI, VI, KM, VM> & M,
    reducer?: ReducerLike<NoInfer<KM>, NoInfer<VM>, KO, VO> & R,
    combiner?: NoInfer<ReducerLike<KM, VM, KM, VM>>,
  ) {
    super();
    if (mapper !== undefined) this.mapper = checkStage(mapper, "mapper");
    if (reducer !== undefined) this.reducer = checkStage(reducer, "reducer");
    if (combiner !== undefined) this.withCombiner(combiner);
  }

  withMapper<KI2, VI2, K, V, R>(
    mapper: MapperLike<KI2, VI2, Or<KM, K>, Or<VM, V>> & R,
  ): MapReduceDriver<KI2, VI2, Or<KM, K>, Or<VM, V>, KO, VO, R, R> {
    this.mapper = checkStage(mapper, "mapper");
    return this as never;
  }

  withReducer<K, V, KO2, VO2, R>(
    reducer: ReducerLike<Or<KM, K>, Or<VM, V>, KO2, VO2> & R,
  ): MapReduceDriver<KI, VI, Or<KM, K>, Or<VM, V>, KO2, VO2, M, R> {
    this.reducer = checkStage(reducer, "reducer");
    return this as never;
  }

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
  protected steps(): Steps {
    return this.runJob(
      someInput(this.inputs.splits(required(this.mapper, "mapper", "withMapper()"))),
    );
  }
}
