import { watchRunner } from "./verification/runners";

export * from "./hadoop";
export type * from "./types";

export { mockContext } from "./mocks/context";
export { during } from "./mocks/during";
export { type MockEmit, mockEmit } from "./mocks/emit";
export { type Spy, spy, type SpyOptions } from "./mocks/spy";
export { type Emissions, emissions } from "./mocks/emissions";
export { mockOutputCollector, mockReporter } from "./mocks/old-api";
export { namedOutput, pathOutput } from "./mocks/outputs";
export { reducerGroup, reducerValues } from "./mocks/reducer-values";
export type { MockOptions } from "./mocks/task-state";
export type {
  MockContext,
  MockCounter,
  MockOutput,
  MockOutputCollector,
  MockReporter,
} from "./mocks/types";

export { verifyCounter } from "./verification/counters";
export { verifyFrequencies } from "./verification/frequencies";
export { type InOrder, inOrder } from "./verification/in-order";
export {
  clearInvocations,
  verifyNoInteractions,
  verifyNoMoreInteractions,
} from "./verification/interactions";
export {
  atLeast,
  atLeastOnce,
  atMost,
  atMostOnce,
  calls,
  type Mode,
  never,
  only,
  times,
} from "./verification/modes";
export { validateUsage } from "./verification/pending";
export { type FailureKind, VerificationError } from "./verification/verification-error";
export { verify } from "./verification/verify";
export { verifyWrites } from "./verification/writes";

export { type Captor, captor } from "./matchers/captor";
export { having } from "./matchers/having";
export type { Expected } from "./matchers/expected";
export {
  allOf,
  any,
  anyOf,
  argThat,
  closeTo,
  eq,
  greaterThan,
  lessThan,
  matches,
  not,
} from "./matchers/matchers";
export type { Matcher } from "./values/matcher";
export { UsageError } from "./support/usage-error";

export { checkJob } from "./check/check-job";
export { MapDriver } from "./drivers/map-driver";
export { MapReduceDriver } from "./drivers/map-reduce-driver";
export { MultipleInputsMapReduceDriver } from "./drivers/multiple-inputs-driver";
export { PipelineMapReduceDriver } from "./drivers/pipeline-driver";
export { ReduceDriver } from "./drivers/reduce-driver";
export type { Job } from "./task/job";
export { type ReadOptions, readRecords } from "./task/records";

watchRunner();
