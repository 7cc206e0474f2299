export type { Job } from "../jobs/task/job";
export { type FirstTakingLines, runStreaming, type TakingLines } from "./run-streaming";
