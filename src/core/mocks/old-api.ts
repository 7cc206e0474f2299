import { checkAmount, checkCounterId, spellOut } from "../../hadoop/counters";
import { addTo } from "../recording/counter-totals";
import type { Journal, MockMethod } from "../recording/journal";
import { rootJournal, WRITE } from "./assemble";
import { optionsAmong } from "./context";
import { counterOf, withNumbers } from "./counter";
import type { OutputOf, Subject } from "./stage-types";
import { watchSubject } from "./subject";
import { assembleTask, taskMethods } from "./task-methods";
import { type MockOptions, readOptions } from "./task-state";
import type { MockOutputCollector, MockReporter } from "./types";

const COLLECT: MockMethod = { ...WRITE, name: "collect" };

const INCR_COUNTER: MockMethod = {
  name: "incrCounter",
  role: "action",
  parameters: ["group", "name", "amount"],
  normalize: (args) => withNumbers(spellOut(args)),
  check: (args) => [checkCounterId(args), checkAmount(args[2])],
};

/**
 * An OutputCollector of the old API that records every pair, as a copy.
 * @example
 * const output = mockOutputCollector(mapper);
 * mapper.map(null, line, output, mockReporter());
 * verify(output).collect("1950", -128);
 */
export function mockOutputCollector<S extends Subject>(
  subject: S,
  options?: MockOptions,
): MockOutputCollector<OutputOf<S>[0], OutputOf<S>[1]>;
export function mockOutputCollector<K = unknown, V = unknown>(
  options?: MockOptions,
): MockOutputCollector<K, V>;
export function mockOutputCollector(first?: unknown, second?: MockOptions): unknown {
  const { options } = readOptions(optionsAmong(first, second));
  const journal = rootJournal("the collector", [COLLECT], options);
  watchSubject(first, journal);
  return journal.mock;
}

/**
 * A Reporter of the old API that records every call. Its counters count.
 * @example
 * const reporter = mockReporter();
 * mapper.map(null, line, output, reporter);
 * verifyCounter(reporter, Reading.MISSING, 1);
 */
export function mockReporter(given?: MockOptions): MockReporter {
  const { task, options } = readOptions(given);
  const defaultBehaviour = (journal: Journal, group: string, name: string, amount: number): void =>
    addTo(counterOf(journal, task, [group, name]), amount);
  const methods = [{ ...INCR_COUNTER, defaultBehaviour }, ...taskMethods(task)];
  const journal = rootJournal("the reporter", methods, options, (it) => assembleTask(it, task));
  return journal.mock as MockReporter;
}
