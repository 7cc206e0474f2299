import { Configuration, type Settings } from "../../hadoop/configuration";
import { attemptId } from "../../hadoop/task-id";
import { checkOptions, type OptionChecks } from "../../support/arguments";
import { isObject, isString } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import type { Journal, Options } from "../recording/journal";
import { isPlainObject } from "../values/kinds/classify";
import { journalOptions, RECORDING_OPTIONS, type RecordingOptions } from "./recording-options";

/** The options of a context, an output collector and a reporter. */
export interface MockOptions extends RecordingOptions {
  /** What getConfiguration() returns. */
  configuration?: Settings;
  /** What getInputSplit().getPath() returns. */
  inputPath?: string;
  /** What getCacheFiles() returns. */
  cacheFiles?: readonly string[];
}

/** What a context or a reporter answers with. A driver changes it from task to task. */
export interface TaskState {
  configuration: Configuration;
  inputPath: string | undefined;
  cacheFiles: readonly string[];
  attemptId: string;
  numReduceTasks: number;
  status: string;
  /** What earlier tasks added to each counter. On a cluster, a task sees only its own share. */
  countedBefore?: Map<Journal, number>;
}

const OPTIONS: OptionChecks<MockOptions> = {
  configuration: isObject,
  inputPath: isString,
  cacheFiles: Array.isArray,
  ...RECORDING_OPTIONS,
};

export function readOptions(given: unknown = {}): { task: TaskState; options: Options } {
  if (!isPlainObject(given)) {
    throw new UsageError(
      `${show(given)} is neither a mapper, nor a reducer, nor a mock's options.`,
    );
  }
  const { configuration, inputPath, cacheFiles = [] } = checkOptions("A mock", given, OPTIONS);
  return {
    options: journalOptions(given),
    task: {
      configuration:
        configuration instanceof Configuration ? configuration : new Configuration(configuration),
      inputPath,
      cacheFiles: [...cacheFiles],
      attemptId: attemptId("m", 0),
      numReduceTasks: 1,
      status: "",
    },
  };
}
