import type { InputSplit } from "../hadoop/context";
import { checkCounterId, spellOut } from "../hadoop/counters";
import { checkString } from "../hadoop/io/checks";
import type { Journal } from "../recording/journal";
import type { Signature } from "../recording/signature";
import { UsageError } from "../support/usage-error";
import { assemble, type MethodSpec, withoutArguments } from "./assemble";
import { counterOf, MockCounters } from "./counter";
import type { TaskState } from "./task-state";

const GET_COUNTER: Signature = {
  name: "getCounter",
  parameters: ["group", "name"],
  normalize: spellOut,
  check: checkCounterId,
};

const SET_STATUS: Signature = {
  name: "setStatus",
  parameters: ["status"],
  check: ([status]) => checkString(status as string, "setStatus()"),
};

/** A mock with these methods, and with those that a context and a reporter share. */
export function assembleTask(
  journal: Journal,
  task: TaskState,
  own: readonly MethodSpec[],
): object {
  const mock = assemble(journal, [
    ...own,
    [GET_COUNTER, (...label: string[]) => counterOf(journal, task, label).mock],
    [SET_STATUS, (status: string) => void (task.status = status)],
    [withoutArguments("progress")],
    [withoutArguments("getInputSplit"), () => inputSplit(task.inputPath)],
  ]);
  return Object.defineProperty(mock, "getCounters", {
    value: () => new MockCounters(journal, task),
  });
}

function inputSplit(path: string | undefined): InputSplit {
  if (path !== undefined) return { getPath: () => path };
  throw new UsageError(
    "getInputSplit() has no path to give. Pass the inputPath option to the mock, or call " +
      "withMapInputPath() on the driver. A reducer has no input split.",
  );
}
