import { watchRunner } from "../core/verification/runners";

export {
  type Invocation,
  type InvocationOptions,
  type MockMapContext,
  mockMapContext,
  type MockReduceContext,
  mockReduceContext,
} from "./contexts";
export type { ErrorItem, IteratorContainer } from "./iterators";
export { type RunOptions, runScript, type Script, type ScriptRun } from "./run-script";
export {
  type KeyItem,
  mockSummary,
  type StageSummary,
  type Summary,
  type SummaryOptions,
  type Timing,
} from "./summary";
export type { MockWriter, WriteArgs } from "./write";

watchRunner();
