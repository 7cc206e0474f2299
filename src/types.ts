// The types that the public signatures show. Tests seldom name them, but a declaration file may have to.

export type { CheckOptions, JobInput } from "./check/check-job";
export type { Driver, PairArgs, RunResult } from "./drivers/driver";
export type { InputDriver } from "./drivers/input-driver";
export type { ShuffleDriver } from "./drivers/shuffle-driver";
export type { ExpectedValue } from "./matchers/expected";
export type { AsymmetricMatcher, ForeignMatcher, SinonMatcher } from "./matchers/foreign";
export type { FieldsOf } from "./matchers/having";
export type { Numeric } from "./matchers/matchers";
export type { During } from "./mocks/during";
export type { RecordingOptions } from "./mocks/recording-options";
export type { ArgsOf, DefaultOutput, MethodName, OutputTaking } from "./mocks/spy";
export type { HasCounters, MockOf, WithMockCounters } from "./mocks/types";
export type { StubSource } from "./recording/views/sinon";
export type { DriverFor } from "./drivers/map-reduce-driver";
export type { AnyReduce, JobStage } from "./task/job";
export type { Comparator } from "./task/key-order";
export type { Partitioner, ShuffleSettings } from "./task/shuffle";
export type {
  InputOf,
  IsAsync,
  Or,
  OutputOf,
  ResultOf,
  Side,
  Subject,
  WrittenBy,
} from "./task/stage-types";
export type { AnyFunction } from "./values/classes";
export type { EncodedText } from "./values/encoded";
export type { DeepPlain, Plain } from "./values/plain";
export type { CounterTotal } from "./verification/counters";
export type { Frequencies } from "./verification/frequencies";
export type { OutputMock } from "./verification/output";
export type {
  Chain,
  ChainedModes,
  ExpectedArgs,
  Mock,
  ModeName,
  Verifier,
} from "./verification/verifier";
export type { ExpectedPair } from "./verification/writes";
