export type { Job } from "../task/job";
export { runStreaming } from "./run-streaming";
