import { OPEN_OUTPUT, type OutputKind } from "../hadoop/multiple-outputs";
import { Journal, type Options } from "../recording/journal";
import { withoutArguments, WRITE } from "./assemble";
import { outputOf } from "./outputs";
import { isSubject, watchSubject } from "./subject";
import { assembleTask } from "./task-methods";
import { type MockOptions, readOptions, type TaskState } from "./task-state";
import type { MockContext, OutputOf, Subject } from "./types";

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
  const build = (journal: Journal): object => {
    const mock = assembleTask(journal, task, [
      [WRITE],
      [withoutArguments("getConfiguration"), () => task.configuration],
      [withoutArguments("getStatus"), () => task.status],
      [withoutArguments("getCacheFiles"), () => [...task.cacheFiles]],
      [withoutArguments("getTaskAttemptID"), () => task.attemptId],
      [withoutArguments("getNumReduceTasks"), () => task.numReduceTasks],
    ]);
    const open = (kind: OutputKind, label: string): object => outputOf(journal, kind, label).mock;
    return Object.assign(mock, { [OPEN_OUTPUT]: open });
  };
  return new Journal({ name: "the context", sort: "root", label: [], build }, options);
}
