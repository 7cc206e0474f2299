import type { SinonStub } from "sinon";
import type { Context, OutputCollector, Reporter } from "../../hadoop/context";
import type { Counter, CounterId, Counters } from "../../hadoop/counters";
import type { ExpectedArgs, Mock } from "../verification/chain-types";
import type { OutputMock } from "../verification/output-log";

/** A sinon stub whose withArgs() takes what a verification does. */
export type MethodStub<Args extends unknown[], Result> = {
  /** The stub for the calls whose first arguments match these, as in a verification. */
  withArgs(...args: Partial<ExpectedArgs<Args>> & unknown[]): SinonStub<Args, Result>;
} & SinonStub<Args, Result>;

/** Every method of T as a sinon stub, and as something that can be verified. */
export type MockOf<T extends Record<keyof T, (...args: never[]) => unknown>> = {
  readonly [Name in keyof T]: MethodStub<Parameters<T[Name]>, ReturnType<T[Name]>>;
} & Mock<{ [Name in keyof T]: Parameters<T[Name]> }>;

/** A counter of a mock, which is a mock of its own. */
export type MockCounter = MockOf<Counter>;

/** What a mock context and a mock reporter have besides the real methods. */
export interface HasCounters {
  /** The counters so far. Unlike the other methods, this one is for tests and is not recorded. */
  getCounters(): Counters;
}

/** T, with a getCounter() that returns mocks. */
export type WithMockCounters<T> = Omit<T, "getCounter"> & {
  /** The counter with this group and name, which is a mock of its own. */
  getCounter(...id: CounterId): MockCounter;
};

/**
 * What `mockContext` returns. K and V are the types of the keys and the values that are written.
 */
export type MockContext<K = unknown, V = unknown> = MockOf<WithMockCounters<Context<K, V>>> &
  OutputMock<K, V> &
  HasCounters;

/** What `mockOutputCollector` returns. */
export type MockOutputCollector<K = unknown, V = unknown> = MockOf<OutputCollector<K, V>> &
  OutputMock<K, V>;

/** What `mockReporter` returns. */
export type MockReporter = MockOf<WithMockCounters<Reporter>> & HasCounters;

/** An output of MultipleOutputs. */
export type MockOutput<K = unknown, V = unknown> = MockOf<Pick<Context<K, V>, "write">> &
  OutputMock<K, V>;
