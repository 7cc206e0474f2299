// The types that the public signatures show. Tests seldom name them, but a declaration file may
// have to.

export type { CheckOptions } from "./jobs/check/check";
export type { JobInput } from "./jobs/check/check-job";
export type { Driver, PairArgs, ResultOf, RunResult } from "./jobs/drivers/driver";
export type { InputDriver } from "./jobs/drivers/input-driver";
export type { TakingPairs } from "./jobs/drivers/pipeline-driver";
export type { ShuffleDriver } from "./jobs/drivers/shuffle-driver";
export type { EncodedText, ExpectedValue } from "./core/matchers/expected";
export type { AsymmetricMatcher, ForeignMatcher, SinonMatcher } from "./core/matchers/foreign";
export type { FieldsOf } from "./core/matchers/having";
export type { ItemOf } from "./core/matchers/unordered";
export type { Numeric } from "./core/matchers/numbers";
export type { During } from "./core/mocks/during";
export type { EmitOptions } from "./core/mocks/emit";
export type { RecordingOptions } from "./core/mocks/recording-options";
export type { ArgsOf, DefaultOutput, MethodName, OutputTaking } from "./core/mocks/spy";
export type { StubSource } from "./support/sinon";
export type { MapDriverFor } from "./jobs/drivers/map-driver";
export type { DriverFor } from "./jobs/drivers/map-reduce-driver";
export type { AnyReduce, JobSettings, JobStage, MapperOf } from "./jobs/task/job";
export type { Comparator } from "./jobs/task/key-order";
export type { OutputClasses } from "./jobs/task/output-classes";
export type { Partitioner, ShuffleSettings } from "./jobs/task/shuffle";
export type * from "./core/mocks/stage-types";
export type { AnyFunction } from "./core/values/tree";
export type { DeepPlain } from "./core/mocks/emissions";
export type { Plain } from "./core/values/plain";
export type { CounterTotal } from "./core/verification/counters";
export type { Frequencies } from "./core/verification/frequencies";
export type { OutputMock } from "./core/verification/output-log";
export type * from "./core/verification/chain-types";
export type { ExpectedPair } from "./core/verification/writes";
