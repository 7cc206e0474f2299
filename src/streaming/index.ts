export type { Job } from "../jobs/task/job";
export { runStreaming } from "./run-streaming";
