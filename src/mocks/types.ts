import type { SinonStub } from "sinon";
import type { Context, OutputCollector, Reporter } from "../hadoop/context";
import type { Counter, CounterId, Counters } from "../hadoop/counters";
import type { OUTPUT } from "../hadoop/stages";
import type { OutputMock } from "../verification/output";
import type { Mock } from "../verification/verifier";

type Method = (...args: never[]) => unknown;

/** Every method of T as a sinon stub, and as something that can be verified. */
type MockOf<T extends Record<keyof T, Method>> = {
  readonly [Name in keyof T]: SinonStub<Parameters<T[Name]>, ReturnType<T[Name]>>;
} & Mock<{ [Name in keyof T]: Parameters<T[Name]> }>;

export type MockCounter = MockOf<Counter>;

interface HasCounters {
  /** The counters so far. Unlike the other methods, this one is for tests and is not recorded. */
  getCounters(): Counters;
}

type WithMockCounters<T> = Omit<T, "getCounter"> & { getCounter(...id: CounterId): MockCounter };

export type MockContext<K = unknown, V = unknown> = MockOf<WithMockCounters<Context<K, V>>> &
  OutputMock<K, V> &
  HasCounters;

export type MockOutputCollector<K = unknown, V = unknown> = MockOf<OutputCollector<K, V>> &
  OutputMock<K, V>;

export type MockReporter = MockOf<WithMockCounters<Reporter>> & HasCounters;

/** An output of MultipleOutputs. */
export type MockOutput<K = unknown, V = unknown> = MockOf<Pick<Context<K, V>, "write">> &
  OutputMock<K, V>;

/** A mapper or a reducer: an instance, a class or a function. */
export type Subject =
  | { map: Method }
  | { reduce: Method }
  | Method
  | (abstract new (...args: never[]) => { map: Method } | { reduce: Method });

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

type WrittenBy<F> = F extends (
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
