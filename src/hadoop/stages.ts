import type { Configuration } from "./configuration";
import type { Context, OutputCollector, Reporter } from "./context";
import { markBuiltIn } from "./io/writable";

/** Exists in types only. It keeps the output types known when an override leaves out `context`. */
export declare const OUTPUT: unique symbol;

/**
 * A mapper of the new API. Without an override it copies its input. Any method may be async.
 * @example
 * class Lengths extends Mapper<unknown, Text, Text, IntWritable> {
 *   override map(_offset: unknown, line: Text, context: Context<Text, IntWritable>): void {
 *     context.write(line, new IntWritable(line.getLength()));
 *   }
 * }
 */
export class Mapper<KI = unknown, VI = unknown, KO = KI, VO = VI> {
  declare readonly [OUTPUT]?: [KO, VO];

  /** Is called once for each task, before its first record. */
  setup(_context: Context<KO, VO>): void | Promise<void> {}

  /** Is called for each record. The key and the value may be objects that the next call reuses. */
  map(key: KI, value: VI, context: Context<KO, VO>): void | Promise<void> {
    context.write(key as unknown as KO, value as unknown as VO);
  }

  /** Is called once for each task, after its last record, also if `map` has thrown. */
  cleanup(_context: Context<KO, VO>): void | Promise<void> {}
}

/** A reducer of the new API. Without an override it copies its input. Any method may be async. */
export class Reducer<KI = unknown, VI = unknown, KO = KI, VO = VI> {
  declare readonly [OUTPUT]?: [KO, VO];

  /** Is called once for each task, before its first key. */
  setup(_context: Context<KO, VO>): void | Promise<void> {}

  /** Is called for each key. The values can be read once, and may all come in one reused object. */
  reduce(key: KI, values: Iterable<VI>, context: Context<KO, VO>): void | Promise<void> {
    for (const value of values) context.write(key as unknown as KO, value as unknown as VO);
  }

  /** Is called once for each task, after its last key, also if `reduce` has thrown. */
  cleanup(_context: Context<KO, VO>): void | Promise<void> {}
}

/** The base of a mapper or reducer of the old API, whose method takes `output` and `reporter`. */
export class MapReduceBase {
  /** Is called once for each task, before its first record. */
  configure(_configuration: Configuration): void | Promise<void> {}

  /** Is called once for each task, after its last record. */
  close(): void | Promise<void> {}
}

markBuiltIn(MapReduceBase);

/** A `map` or `reduce` of either API. Its third parameter is a Context or an OutputCollector. */
export type StageFunction<KI, VI, KO, VO, R> = (
  key: KI,
  value: VI,
  output: Context<KO, VO> & OutputCollector<KO, VO>,
  reporter: Reporter,
) => R;

/** The three forms of a mapper or reducer: an instance, a class or a function. */
export type StageLike<Instance, Callable> = Instance | (new () => Instance) | Callable;

/** A mapper of either API: an instance, a class or a function. `R` is what its `map` returns. */
export type MapperLike<KI, VI, KO, VO, R = unknown> = StageLike<
  {
    /** Is called for each record. */
    map: StageFunction<KI, VI, KO, VO, R>;
    readonly [OUTPUT]?: [KO, VO];
  },
  StageFunction<KI, VI, KO, VO, R>
>;

/**
 * A reducer of either API: an instance, a class or a function. `R` is what its `reduce` returns.
 */
export type ReducerLike<KI, VI, KO, VO, R = unknown> = StageLike<
  {
    /** Is called for each key. */
    reduce: StageFunction<KI, Iterable<VI>, KO, VO, R>;
    readonly [OUTPUT]?: [KO, VO];
  },
  StageFunction<KI, Iterable<VI>, KO, VO, R>
>;
