import type { LineComplaint } from "../core/mocks/stage-types";
import type { Job, MapperOf } from "../jobs/task/job";
import { perform } from "../jobs/task/steps";
import { guardOutput } from "./guard-output";
import { Reporting } from "./reporting";
import { runStage } from "./stage";
import { fail, flush, log } from "./stdio";

/** Adds nothing to a job whose mappers can all be given a line. Any other job does not fit it. */
export type TakingLines<J extends Job> = [LineComplaint<MapperOf<J>>] extends [never]
  ? unknown
  : LineComplaint<MapperOf<J>>;

/** The same for the first of these jobs, if their type tells which that is. */
export type FirstTakingLines<Jobs> = Jobs extends readonly [infer First extends Job, ...unknown[]]
  ? TakingLines<First>
  : unknown;

/**
 * Makes this process one stage of a pipeline, in which each job reads the pairs of the one before:
 * `node job.js map 0`, `reduce 0`, `map 1` and so on.
 * @example if (require.main === module) void runStreaming([count, top]);
 */
export function runStreaming<const Jobs extends readonly Job[]>(
  jobs: Jobs & FirstTakingLines<Jobs>,
): Promise<void>;
/**
 * Makes this process one stage of a Hadoop Streaming job: `node job.js map | combine | reduce`.
 * On any failure it writes the cause to stderr and exits with code 1.
 * @example if (require.main === module) void runStreaming(job);
 */
export function runStreaming<K, V, J extends Job<K, V> = Job<K, V>>(
  job: J & Job<K, V> & TakingLines<J>,
): Promise<void>;
export async function runStreaming(jobs: Job | readonly Job[]): Promise<void> {
  const reporting = new Reporting();
  let isDone = false;
  process.once("exit", (code) => {
    reporting.sendCounters();
    if (isDone) return;
    if (code === 0) {
      log(
        "mrmock: The task ended early: the job called process.exit(), or waits for a promise that never settles.\n",
      );
    }
    process.exitCode = code || 1;
    flush();
  });
  process.on("uncaughtException", fail);
  guardOutput();
  try {
    await perform(runStage(jobs, reporting));
  } catch (error) {
    fail(error);
  }
  flush();
  isDone = true;
  // The wait lets a late write fail the stage, and does not keep the process alive by itself.
  setTimeout(() => {
    log(
      "mrmock: The work is done, so the stage ends, though the job has left a timer or a connection open.\n",
    );
    process.exit();
  }, GRACE_MS).unref();
}

const GRACE_MS = 1000;
