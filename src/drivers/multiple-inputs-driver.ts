import type { MapperLike, ReducerLike } from "../hadoop/stages";
import type { ReadOptions } from "../task/records";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { UsageError } from "../support/usage-error";
import { asPair, type IsAsync, type PairArgs, required } from "./driver";
import { someInput } from "./input-driver";
import { MapInputs } from "./map-inputs";
import { type Or, ShuffleDriver } from "./shuffle-driver";

/**
 * Runs several mappers, each on its own input, into one shuffle: a reduce-side join.
 * @example
 * new MultipleInputsMapReduceDriver(JoinReducer)
 *   .withMapper(UserMapper)
 *   .withMapper(OrderMapper)
 *   .withInput(UserMapper, null, user)
 *   .withInput(OrderMapper, null, order)
 *   .run();
 */
export class MultipleInputsMapReduceDriver<
  KM,
  VM,
  KO,
  VO,
  R = unknown,
  Async = false,
> extends ShuffleDriver<KM, VM, KO, VO, Async | IsAsync<R>> {
  private readonly inputs = new Map<unknown, MapInputs>();

  constructor(
    reducer?: ReducerLike<KM, VM, KO, VO> & R,
    combiner?: NoInfer<ReducerLike<KM, VM, KM, VM>>,
  ) {
    super();
    if (reducer !== undefined) this.reducer = checkStage(reducer, "reducer");
    if (combiner !== undefined) this.withCombiner(combiner);
  }

  withMapper<K, V, M>(
    mapper: MapperLike<never, never, Or<KM, K>, Or<VM, V>> & M,
  ): MultipleInputsMapReduceDriver<Or<KM, K>, Or<VM, V>, KO, VO, R, Async | IsAsync<M>> {
    if (!this.inputs.has(mapper)) this.inputs.set(checkStage(mapper, "mapper"), new MapInputs());
    return this as never;
  }

  withReducer<K, V, KO2, VO2, R2>(
    reducer: ReducerLike<Or<KM, K>, Or<VM, V>, KO2, VO2> & R2,
  ): MultipleInputsMapReduceDriver<Or<KM, K>, Or<VM, V>, KO2, VO2, R2, Async> {
    this.reducer = checkStage(reducer, "reducer");
    return this as never;
  }

  withInput<K, V>(
    mapper: MapperLike<K, V, KM, VM>,
    ...args: PairArgs<NoInfer<K>, NoInfer<V>>
  ): this {
    return this.withAll(mapper, [asPair(args) as [K, V]]);
  }

  withAll<K, V>(mapper: MapperLike<K, V, KM, VM>, pairs: Iterable<NoInfer<readonly [K, V]>>): this {
    this.inputsOf(mapper).add(pairs);
    return this;
  }

  withInputFile(
    mapper: MapperLike<never, never, KM, VM>,
    path: string,
    options?: ReadOptions,
  ): this {
    this.inputsOf(mapper).addFile(path, options);
    return this;
  }

  withMapInputPath(mapper: MapperLike<never, never, KM, VM>, path: string): this {
    this.inputsOf(mapper).setPath(path);
    return this;
  }

  /** @internal */
  protected steps(): Steps {
    required([...this.inputs][0], "mapper", "withMapper()");
    return this.runJob(
      someInput([...this.inputs].flatMap(([mapper, inputs]) => inputs.splits(mapper))),
    );
  }

  private inputsOf(mapper: unknown): MapInputs {
    const inputs = this.inputs.get(mapper);
    if (inputs) return inputs;
    throw new UsageError(
      "The driver does not know this mapper. Each input method takes first the very class, instance or function that withMapper() was given.",
    );
  }
}
