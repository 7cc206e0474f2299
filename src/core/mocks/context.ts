import { OPEN_OUTPUT, type OutputKind } from "../../hadoop/multiple-outputs";
import type { Journal, Options } from "../recording/journal";
import { getter, rootJournal, WRITE } from "./assemble";
import { outputOf } from "./side-outputs";
import type { OutputOf, Subject } from "./stage-types";
import { isSubject, watchSubject } from "./subject";
import { assembleTask, taskMethods } from "./task-methods";
import { type MockOptions, readOptions, type TaskState } from "./task-state";
import type { MockContext } from "./types";

/**
 * A Context that records every call, with copies of the arguments. Its counters count, and its
 * configuration answers. The mapper or reducer gives it its key and value types. While an
 * async method of that instance has not finished, the mock cannot be verified.
 * @example
 * const context = mockContext(mapper, { configuration: { "words.min": 3 } });
 * mapper.map(null, new Text("a b a"), context);
 */
export function mockContext<S extends Subject>(
  subject: S,
  options?: MockOptions,
): MockContext<OutputOf<S>[0], OutputOf<S>[1]>;
export function mockContext<K = unknown, V = unknown>(options?: MockOptions): MockContext<K, V>;
export function mockContext(first?: unknown, second?: MockOptions): unknown {
  const { task, options } = readOptions(optionsAmong(first, second));
  const journal = contextJournal(task, options);
  watchSubject(first, journal);
  return journal.mock;
}

/** The subject may be left out, and then the options come first. */
export function optionsAmong(first: unknown, second: unknown): unknown {
  return isSubject(first) || first === undefined ? second : first;
}

export function contextJournal(task: TaskState, options: Options): Journal {
  const methods = [
    WRITE,
    getter("getConfiguration", () => task.configuration),
    getter("getStatus", () => task.status),
    getter("getCacheFiles", () => [...task.cacheFiles]),
    getter("getTaskAttemptID", () => task.attemptId),
    getter("getNumReduceTasks", () => task.numReduceTasks),
    ...taskMethods(task),
  ];
  return rootJournal("the context", methods, options, (journal) => {
    const open = (kind: OutputKind, label: string): object => outputOf(journal, kind, label).mock;
    return Object.assign(assembleTask(journal, task), { [OPEN_OUTPUT]: open });
  });
}
