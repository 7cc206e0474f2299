import { Configuration } from "./configuration";

export const ATTEMPT_ID = "mapreduce.task.attempt.id";
export const INPUT_FILE = "mapreduce.map.input.file";
export const PARTITION = "mapreduce.task.partition";

/** A map task or a reduce task, as an attempt's id spells it. */
export type TaskType = "m" | "r";

export function attemptId(type: TaskType, task: number): string {
  return `attempt_local0_0001_${type}_${String(task).padStart(6, "0")}_0`;
}

/**
 * A copy of a job's settings, with those that tell a task which one it is. A test may have set them
 * itself.
 */
export function taskConfiguration(
  job: Configuration,
  type: TaskType,
  task: number,
  inputPath?: string,
): Configuration {
  const configuration = new Configuration({
    [ATTEMPT_ID]: attemptId(type, task),
    [PARTITION]: task,
  });
  if (inputPath !== undefined) configuration.set(INPUT_FILE, inputPath);
  for (const [name, value] of job) configuration.set(name, value);
  return configuration;
}
