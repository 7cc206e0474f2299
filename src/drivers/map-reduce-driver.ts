import type { MapperLike, ReducerLike } from "../hadoop/stages";
import { checkStage } from "../task/stage";
import type { Steps } from "../task/steps";
import type { IsAsync } from "./driver";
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
> extends ShuffleDriver<KI, VI, KM, VM, KO, VO, IsAsync<M> | IsAsync<R>> {
  private mapper: unknown;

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

  /** @internal */
  protected steps(): Steps {
    return this.runJob(this.splits(this.mapper));
  }
}
