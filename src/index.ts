import { watchRunner } from "./core/verification/runners";

export * from "./hadoop";
export type * from "./types";

export { mockContext } from "./core/mocks/context";
export { during } from "./core/mocks/during";
export { type MockEmit, mockEmit } from "./core/mocks/emit";
export { type Spy, spy, type SpyOptions } from "./core/mocks/spy";
export { type Emissions, emissions } from "./core/mocks/emissions";
export { mockOutputCollector, mockReporter } from "./core/mocks/old-api";
export { namedOutput, pathOutput } from "./core/mocks/side-outputs";
export { reducerGroup, reducerValues } from "./core/mocks/reducer-values";
export type { MockOptions } from "./core/mocks/task-state";
export type * from "./core/mocks/types";

export { verifyCounter } from "./core/verification/counters";
export { verifyFrequencies } from "./core/verification/frequencies";
export { type InOrder, inOrder } from "./core/verification/in-order";
export {
  clearInvocations,
  verifyNoInteractions,
  verifyNoMoreInteractions,
} from "./core/verification/interactions";
export {
  after,
  atLeast,
  atLeastOnce,
  atMost,
  atMostOnce,
  calls,
  description,
  type Mode,
  never,
  only,
  timeout,
  times,
  type WaitingMode,
} from "./core/verification/modes";
export { validateUsage } from "./core/verification/pending";
export { type FailureKind, VerificationError } from "./core/verification/verification-error";
export { verify } from "./core/verification/verify";
export { verifyWrites } from "./core/verification/writes";

export { type Captor, captor } from "./core/matchers/captor";
export { having } from "./core/matchers/having";
export { inAnyOrder } from "./core/matchers/unordered";
export type { Expected } from "./core/matchers/expected";
export { any, argThat, assertArg, matches } from "./core/matchers/matchers";
export { allOf, anyOf, eq, not } from "./core/matchers/logic";
export { closeTo, greaterThan, lessThan } from "./core/matchers/numbers";
export type { Matcher } from "./core/values/matcher";
export { UsageError } from "./support/usage";

export { checkJob } from "./jobs/check/check-job";
export { MapDriver } from "./jobs/drivers/map-driver";
export { MapReduceDriver } from "./jobs/drivers/map-reduce-driver";
export { MultipleInputsMapReduceDriver } from "./jobs/drivers/multiple-inputs-driver";
export { PipelineMapReduceDriver } from "./jobs/drivers/pipeline-driver";
export { ReduceDriver } from "./jobs/drivers/reduce-driver";
export type { Job } from "./jobs/task/job";
export { type ReadOptions, readRecords } from "./jobs/task/records";

watchRunner();
