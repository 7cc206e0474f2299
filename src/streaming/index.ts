export type { Job } from "../jobs/task/job";
export { runStreaming, type TakingLines } from "./run-streaming";
