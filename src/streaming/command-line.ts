import { checkJobShape, type Job } from "../jobs/task/job";
import type { Role } from "../jobs/task/stage";
import { show } from "../support/usage";
import { abort } from "./stdio";

/** The stage that this process is. */
export interface ChosenStage {
  readonly job: Job;
  readonly role: Role;
  /** In a pipeline, the number of the job, from 0. */
  readonly number?: number;
  /** The job whose output this one reads. */
  readonly previous?: Job;
  /** Whether another job reads this one's output. */
  readonly hasNext: boolean;
}

const ROLES = new Map<string | undefined, Role>([
  ["map", "mapper"],
  ["combine", "combiner"],
  ["reduce", "reducer"],
]);

const USAGE = "Usage: node job.js map | combine | reduce";

const MISPLACED_REPEATS =
  "has repeats: true, so it cannot be the first job, which reads raw lines, or the last, which prints text. " +
  "Put it between two others: runStreaming([start, step, finish])";

export function chooseStage(given: Job | readonly Job[]): ChosenStage {
  const [stage, number] = process.argv.slice(2) as (string | undefined)[];
  const place = Array.isArray(given) ? chooseJob(given, number) : onlyJob(given as Job);
  const role = ROLES.get(stage);
  if (!role) abort(`${stage ? `Unknown stage ${show(stage)}` : "No stage was given"}. ${USAGE}`);
  if (role !== "mapper" && !place.job[role]) {
    abort(`The job has no ${role}, so it has no ${stage} stage.`);
  }
  return { ...place, role };
}

function onlyJob(job: Job): Omit<ChosenStage, "role"> {
  checkJobShape(job);
  if (job.repeats) abort(`The job ${MISPLACED_REPEATS}`);
  return { job, hasNext: false };
}

function chooseJob(jobs: readonly Job[], given: string | undefined): Omit<ChosenStage, "role"> {
  // A fault in the last job should not show only after the others have run for hours.
  checkPipeline(jobs);
  const number = jobs.findIndex((_, at) => String(at) === given);
  if (number < 0) {
    const problem = given ? `The pipeline has no job ${show(given)}` : "No job's number was given";
    abort(`${problem}. ${USAGE}, and then a number from 0 to ${jobs.length - 1}.`);
  }
  return {
    job: jobs[number],
    number,
    previous: jobs[number - 1],
    hasNext: number < jobs.length - 1,
  };
}

function checkPipeline(jobs: readonly Job[]): void {
  if (jobs.length === 0) abort("The pipeline has no jobs.");
  for (const [number, job] of jobs.entries()) {
    checkJobShape(job, number);
    const isAtAnEnd = number === 0 || number === jobs.length - 1;
    if (job.repeats && isAtAnEnd) abort(`Job ${number} ${MISPLACED_REPEATS}`);
    if (number === 0 || !job.mappers) continue;
    abort(`Job ${number} has mappers, but only job 0 has input paths. Give it one mapper.`);
  }
}
