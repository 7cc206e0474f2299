import type { InputSplit } from "../../hadoop/context";
import { checkCounterId, spellOut } from "../../hadoop/counters";
import { checkString } from "../../hadoop/io/checks";
import { UsageError } from "../../support/usage";
import type { Journal, MockMethod } from "../recording/journal";
import { assemble, getter } from "./assemble";
import { counterOf } from "./counter";
import { liveCounters } from "./counters";
import type { TaskState } from "./task-state";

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
    value: () => liveCounters(journal, task),
  });
}

function inputSplit(path: string | undefined): InputSplit {
  if (path !== undefined) return { getPath: () => path };
  throw new UsageError(
    "getInputSplit() has no path to return. Pass the inputPath option to the mock, or call " +
      "withMapInputPath() on the driver. A reducer has no input split.",
  );
}
