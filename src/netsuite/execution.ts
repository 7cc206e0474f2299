import { pairsOf } from "../core/mocks/emissions";
import { CALLS_WITH_SITE, methodOf } from "../core/mocks/method";
import type { Journal } from "../core/recording/journal";
import { SIZE } from "../core/values/snapshotter";
import { addNote } from "../core/verification/notes";
import { outputLog } from "../core/verification/output-log";
import { failTheTest } from "../core/verification/pending";
import type { Pair } from "../hadoop/context";
import { Rejections, TaskLife } from "../jobs/task/rejections";
import { annotate } from "../support/annotate";
import { isThenable } from "../support/is";
import { captureSite, type Site } from "../support/stack";
import { show, UsageError } from "../support/usage";
import { containerOf, type ErrorItem, errorText } from "./iterators";
import type { RunOptions, Script } from "./run-script";
import type { KeyItem, StageRecord } from "./summary";
import { checkTexts, type MockWriter, textsIn, writerJournal } from "./write";

/** What the stages of one run share: how an error ends a try, or the whole run. */
export class Execution {
  /** Set once `exitOnError` has ended the stages. */
  hasStopped = false;
  /**
   * The mistakes that fail the run even if the script catches them. After the run, they fail the
   * test.
   */
  readonly rejections = new Rejections(failTheTest);

  constructor(
    readonly script: Script,
    readonly options: RunOptions,
  ) {}

  /**
   * Calls an entry point. It returns the JSON of an error that NetSuite would go on after, or null.
   */
  async attempt(stage: string, action: () => unknown, key?: string): Promise<string | null> {
    const place = (): string =>
      `Thrown in ${stage}${key === undefined ? "." : `, on the key ${show(key)}.`}`;
    let error: string | null = null;
    try {
      await action();
    } catch (thrown) {
      // Nothing comes after summarize that could report its error.
      const goesOn =
        this.options.allowErrors && stage !== "summarize" && !(thrown instanceof UsageError);
      if (!goesOn) throw annotate(this.rejections.first ?? thrown, place());
      error = errorText(thrown);
    }
    // Naming the place takes time, and this runs for every key.
    if (this.rejections.first) this.rejections.checkNoneCaught(`${place()} The script`);
    return error;
  }
}

/** One invocation of `map` or `reduce`. Each try gets its own copy of the input. */
export interface WorkItem {
  readonly key: string;
  input(): { value: string } | { values: string[] };
}

/** The map stage or the reduce stage. */
export class StageRun implements StageRecord {
  private readonly journal: Journal;
  readonly mock: MockWriter;
  readonly keys: KeyItem[] = [];
  readonly errors: ErrorItem[] = [];

  constructor(
    private readonly name: "map" | "reduce",
    private readonly execution: Execution,
  ) {
    this.journal = writerJournal(`the ${name} stage`, execution.options);
    this.mock = this.journal.mock as MockWriter;
  }

  /** Returns the pairs that NetSuite would keep. */
  async run(items: readonly WorkItem[]): Promise<Pair<string, string>[]> {
    const { execution } = this;
    const { retryCount = 0, exitOnError = false } = execution.script.config ?? {};
    for (const item of items) {
      const errors: ErrorItem[] = [];
      let state: KeyItem[2] = "PENDING";
      let tries = 0;
      while (!execution.hasStopped && state !== "COMPLETE" && tries <= retryCount) {
        const error = await this.tryOnce(item, ++tries, [...errors]);
        state = error === null ? "COMPLETE" : "FAILED";
        if (error !== null) errors.push([item.key, error, tries]);
      }
      if (errors.length > 0) addNote(this.journal, () => discardedNote(this.name, errors[0]));
      this.errors.push(...errors);
      this.keys.push([item.key, tries, state]);
      execution.hasStopped ||= exitOnError && state === "FAILED";
    }
    return pairsOf(outputLog(this.journal));
  }

  /** The writes of a try count only if it ends without an error. */
  private async tryOnce(
    { key, input }: WorkItem,
    executionNo: number,
    errors: ErrorItem[],
  ): Promise<string | null> {
    const { name, execution, journal } = this;
    const { rejections } = execution;
    const life = new TaskLife(rejections);
    const writes: { given: unknown[]; site?: Site }[] = [];
    let { bytes } = journal.snapshotter;
    const keep = (...given: unknown[]): void => {
      const calls = journal.calls + writes.length;
      journal.options.limits.check(calls, bytes);
      const args = textsIn(given);
      checkTexts(args);
      const [key, value] = args as string[];
      bytes += 2 * (SIZE.node + key.length + value.length);
      const site = calls < CALLS_WITH_SITE ? captureSite(write, 1) : undefined;
      writes.push({ given: [key, value], site });
    };
    // A script may catch NetSuite's own errors, such as that for a long key.
    const write = life.untilEnd(
      "write",
      rejections.watch(keep, (error) => error instanceof UsageError),
    );
    const context = {
      key,
      ...input(),
      executionNo,
      isRestarted: executionNo > 1,
      errors: containerOf(errors, rejections.note),
      write,
    };
    const invoke = (): unknown => {
      const result = execution.script[name]!(context as never);
      if (!isThenable(result)) life.end();
      return result;
    };
    try {
      const error = await execution.attempt(name, invoke, key);
      if (error === null) {
        for (const { given, site } of writes) methodOf(journal, "write").call(given, site);
      }
      return error;
    } finally {
      life.end();
    }
  }
}

function discardedNote(stage: string, [key, error]: ErrorItem): string {
  return `Note: ${stage} threw on the key ${show(key)}, and the writes of that try were discarded: ${show(error)}`;
}
