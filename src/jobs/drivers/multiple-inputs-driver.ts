import type { IfTakesText, IsAsync, Or } from "../../core/mocks/stage-types";
import type { MapperLike, ReducerLike } from "../../hadoop/stages";
import { checkNoExtra } from "../../support/arguments";
import { show, UsageError } from "../../support/usage";
import type { ReadOptions } from "../task/records";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import { type PairArgs, required } from "./driver";
import { MapInputs } from "./map-inputs";
import { ShuffleDriver } from "./shuffle-driver";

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
> extends ShuffleDriver<
  never,
  never,
  KM,
  VM,
  KO,
  VO,
  Async | IsAsync<R>,
  [mapper: MapperLike<never, never, KM, VM>]
> {
  private readonly mappers = new Map<unknown, MapInputs>();

  constructor(
    reducer?: ReducerLike<KM, VM, KO, VO> & R,
    combiner?: NoInfer<ReducerLike<KM, VM, KM, VM>>,
    ...extra: []
  ) {
    super(...extra);
    if (reducer !== undefined) this.job.reducer = checkStage(reducer, "reducer");
    if (combiner !== undefined) this.job.combiner = checkStage(combiner, "combiner");
  }

  /** Adds a mapper. Each input method then takes it as its first argument. */
  withMapper<K, V, M>(
    mapper: MapperLike<never, never, Or<KM, K>, Or<VM, V>> & M,
    ...extra: []
  ): MultipleInputsMapReduceDriver<Or<KM, K>, Or<VM, V>, KO, VO, R, Async | IsAsync<M>> {
    checkNoExtra("withMapper()", extra, "Call it once for each.");
    if (!this.mappers.has(mapper)) this.mappers.set(checkStage(mapper, "mapper"), new MapInputs());
    return this as never;
  }

  /** Sets the reducer: a class, an instance or a function. */
  withReducer<K, V, KO2, VO2, R2>(
    reducer: ReducerLike<Or<KM, K>, Or<VM, V>, KO2, VO2> & R2,
    ...extra: []
  ): MultipleInputsMapReduceDriver<Or<KM, K>, Or<VM, V>, KO2, VO2, R2, Async> {
    checkNoExtra("withReducer()", extra);
    this.job.reducer = checkStage(reducer, "reducer");
    return this as never;
  }

  /** Adds one record for a mapper. */
  declare withInput: <K, V>(
    mapper: MapperLike<K, V, KM, VM>,
    ...args: PairArgs<NoInfer<K>, NoInfer<V>>
  ) => this;

  /** Adds several records for a mapper. */
  declare withAll: <K, V>(
    mapper: MapperLike<K, V, KM, VM>,
    pairs: Iterable<NoInfer<readonly [K, V]>>,
  ) => this;

  /** Adds a map task of a mapper over a text file. */
  declare withInputFile: <V>(
    mapper: MapperLike<never, V, KM, VM>,
    path: IfTakesText<NoInfer<V>, string>,
    options?: ReadOptions,
  ) => this;

  /** @internal */
  protected steps(): Steps {
    required([...this.mappers][0], "mapper", "withMapper()");
    const areAllEmpty = [...this.mappers.values()].every((inputs) => inputs.isEmptyList);
    if (areAllEmpty) this.checkMayRunOnNothing();
    const all = [...this.mappers].flatMap(([mapper, inputs], i) => {
      const splits = inputs.isEmptyList && !areAllEmpty ? [] : inputs.splits(() => mapper);
      const what = `input for its mapper number ${i + 1}, ${show(mapper)}`;
      required(splits[0], what, "withInput(mapper, key, value)");
      return splits;
    });
    return this.runJob(all);
  }

  /** @internal */
  protected override inputsFor([mapper, ...rest]: unknown[]): [MapInputs, rest: unknown[]] {
    const inputs = this.mappers.get(mapper);
    if (inputs) return [inputs, rest];
    throw new UsageError(
      "The driver does not know this mapper. Each input method takes first the very class, instance or function that withMapper() was given.",
    );
  }
}
