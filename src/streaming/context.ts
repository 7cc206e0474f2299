import type { Configuration } from "../hadoop/configuration";
import type { Context, InputSplit } from "../hadoop/context";
import { ATTEMPT_ID, INPUT_FILE } from "../hadoop/task-id";
import type { Write } from "../jobs/task/lifecycle";
import { localPathOf } from "./environment";
import type { Reporting } from "./reporting";

/**
 * The context that a stage hands to the job. `cacheFiles` serve where Hadoop lists none, as in a
 * pipe.
 */
export function contextFor(
  configuration: Configuration,
  reporting: Reporting,
  write: Write,
  reducers: number,
  cacheFiles: readonly string[] = [],
): Context {
  return {
    write,
    getCounter: (...id) => reporting.counter(id),
    setStatus: (status) => reporting.setStatus(status),
    getStatus: () => reporting.status,
    progress: () => reporting.progress(),
    getConfiguration: () => configuration,
    getCacheFiles: () =>
      configuration.getStrings("mapreduce.job.cache.files")?.map(localPathOf) ?? [...cacheFiles],
    getTaskAttemptID: () => configuration.get(ATTEMPT_ID, ""),
    getNumReduceTasks: () => reducers,
    getInputSplit: () => inputSplit(configuration),
  };
}

function inputSplit(configuration: Configuration): InputSplit {
  const path = configuration.getRaw(INPUT_FILE);
  if (path !== null) return { getPath: () => path };
  throw new Error(
    "There is no input split: the variable mapreduce_map_input_file is not set. Hadoop sets it for mappers; in a pipe, set it yourself. In a pipeline, only job 0 has one.",
  );
}
