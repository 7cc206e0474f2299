import { Configuration, type Settings } from "../../hadoop/configuration";
import type { InputSplit } from "../../hadoop/context";
import { checkCounterId, spellOut } from "../../hadoop/counters";
import { checkString } from "../../hadoop/io/checks";
import { attemptId } from "../../hadoop/task-id";
import { isObject, isString } from "../../support/is";
import { checkOptions, type OptionChecks, show, UsageError } from "../../support/usage";
import type { Journal, MockMethod, Options } from "../recording/journal";
import { isPlainObject } from "../values/kinds/classify";
import { assemble, getter, journalOptions, RECORDING_OPTIONS } from "./assemble";
import type { RecordingOptions } from "./assemble";
import { counterOf, MockCounters } from "./counter";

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

/** The methods that a context and a reporter share. */
export function taskMethods(task: TaskState): MockMethod[] {
  return [
    {
      name: "getCounter",
      role: "query",
      parameters: ["group", "name"],
      normalize: spellOut,
      check: checkCounterId,
      defaultBehaviour: (journal, ...label: string[]) => counterOf(journal, task, label).mock,
    },
    {
      name: "setStatus",
      role: "action",
      parameters: ["status"],
      check: ([status]) => checkString(status as string, "setStatus()"),
      defaultBehaviour: (_journal, status: string) => void (task.status = status),
    },
    { name: "progress", role: "action", parameters: [] },
    getter("getInputSplit", () => inputSplit(task.inputPath)),
  ];
}

export function assembleTask(journal: Journal, task: TaskState): object {
  return Object.defineProperty(assemble(journal), "getCounters", {
    value: () => new MockCounters(journal, task),
  });
}

function inputSplit(path: string | undefined): InputSplit {
  if (path !== undefined) return { getPath: () => path };
  throw new UsageError(
    "getInputSplit() has no path to return. Pass the inputPath option to the mock, or call " +
      "withMapInputPath() on the driver. A reducer has no input split.",
  );
}
