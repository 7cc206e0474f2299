import type { LongWritable } from "../../hadoop/io/integers";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Text } from "../../hadoop/io/text";
import type { OUTPUT } from "../../hadoop/stages";
import type { AnyFunction } from "../values/tree";

// What the compiler can tell about a mapper or a reducer from its type.

/** An object with a `map` or a `reduce` method. */
export type StageInstance = Record<"map", AnyFunction> | Record<"reduce", AnyFunction>;

/** A mapper or a reducer: an instance, a class or a function. */
export type Subject =
  StageInstance | AnyFunction | (abstract new (...args: never[]) => StageInstance);

/** The `[key, value]` types that a subject writes. */
export type OutputOf<S> = S extends abstract new (...args: never[]) => infer Instance
  ? OutputOf<Instance>
  : typeof OUTPUT extends keyof S
    ? S extends { readonly [OUTPUT]?: [infer K, infer V] }
      ? [K, V]
      : never
    : S extends { map: infer F } | { reduce: infer F }
      ? WrittenBy<F>
      : WrittenBy<S>;

/** The `[key, value]` types that a `map` or `reduce` function writes. */
export type WrittenBy<F> = F extends (
  key: never,
  value: never,
  output: infer O,
  reporter: never,
) => unknown
  ? O extends { write(key: infer K, value: infer V): void }
    ? [K, V]
    : O extends { collect(key: infer K, value: infer V): void }
      ? [K, V]
      : [unknown, unknown]
  : [unknown, unknown];

/** The `[key, value]` types that a mapper takes. */
export type InputOf<S> = S extends abstract new (...args: never[]) => infer Instance
  ? InputOf<Instance>
  : S extends { map: infer Method }
    ? InputOf<Method>
    : S extends (key: infer K, value: infer V, ...rest: never[]) => unknown
      ? [K, V]
      : never;

/** One side of a `[key, value]` type. It is unknown for a job that is typed as a plain `Job`. */
export type Side<Sides extends [unknown, unknown], Index extends 0 | 1> = [Sides[Index]] extends [
  never,
]
  ? unknown
  : Sides[Index];

/** Has `true` in it if a method of this mapper or reducer is async. */
export type IsAsync<S> = S extends abstract new (...args: never[]) => infer Instance
  ? IsAsync<Instance>
  : S extends (...args: never[]) => infer Result
    ? [Result] extends [never]
      ? false
      : [Result] extends [PromiseLike<unknown>]
        ? true
        : false
    : { [Name in keyof S]: IsAsync<S[Name]> }[keyof S &
        ("setup" | "map" | "reduce" | "cleanup" | "configure" | "close")];

/** T, or F while T is not known yet. */
export type Or<T, F> = unknown extends T ? F : T;

/**
 * `Then`, if a mapper whose values are V can be given a line. Otherwise a text that the compiler's
 * error shows.
 */
export type IfTakesText<V, Then> = Text extends V
  ? Then
  : "A line reaches the mapper as a Text. Declare its value as Text, and call toString() on it.";

/**
 * The same for a mapper whose keys are K. A line comes with its offset, or with the text before its
 * tab.
 */
export type IfTakesLineKey<K, Then> = [LongWritable] extends [K]
  ? Then
  : [Text] extends [K]
    ? Then
    : [K] extends [null | NullWritable]
      ? Then
      : "A line has no such key. Declare the mapper's key as unknown. To read the pairs of an earlier job, pass both jobs: runStreaming([first, second]).";

/** Why one of these mappers cannot be given a line. It is `never` if all can. */
export type LineComplaint<M> = M extends unknown
  ? IfTakesText<Side<InputOf<M>, 1>, IfTakesLineKey<Side<InputOf<M>, 0>, never>>
  : never;

/**
 * Why one of these mappers cannot be given the pairs of a job that writes K and V. It is `never` if
 * all can.
 */
export type PairComplaint<M, K, V> = M extends unknown
  ? Fits<K, Side<InputOf<M>, 0>> | Fits<V, Side<InputOf<M>, 1>> extends true
    ? never
    : "This job's mapper cannot take the pairs of the job before. It gets that job's keys and values, and not lines of text."
  : never;

/** Whether what is written is what is taken. A side that is not declared fits anything. */
export type Fits<Written, Taken> = unknown extends Written
  ? true
  : [Written] extends [Taken]
    ? true
    : false;
