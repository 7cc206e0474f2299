import { Configuration } from "../hadoop/configuration";
import type { Context } from "../hadoop/context";
import type { SideOutputs } from "../hadoop/multiple-outputs";
import { contextJournal } from "../mocks/context";
import { attemptId, readOptions, type TaskState } from "../mocks/task-state";
import type { Journal } from "../recording/journal";
import { type Group, type KeyValue, mapInput, reduceInput, secondPassNote } from "../task/inputs";
import type { Job } from "../task/job";
import { JobSetup } from "../task/job-setup";
import { annotate, type Input, reword, runTask } from "../task/lifecycle";
import { collector, Shuffle } from "../task/shuffle";
import type { Role, Stage } from "../task/stage";
import type { Steps } from "../task/steps";
import { TaskContext } from "../task/task-context";
import { totalOf } from "../verification/counter-totals";
import { addNote, notesOn } from "../verification/notes";
import { begin } from "../verification/pending";

/** The input of one map task. */
export interface Split {
  readonly mapper: unknown;
  readonly path?: string;
  records(configuration: Configuration): Iterable<KeyValue>;
  /** Names a record by its number, from 1. */
  place(number: number): string;
}

/** A job, its input, and how this run of it goes. */
export interface Plan extends Partial<Job> {
  readonly splits: readonly Split[];
  readonly numReduceTasks: number;
  /** Turns one partition of a map task's output into a sorted run. By default it is combined once. */
  readonly spill?: Spill;
  /** Rearranges a reducer's records. They are then sorted again, so only the order of values changes. */
  readonly reorder?: (records: KeyValue[]) => KeyValue[];
}

export type Spill = (
  records: KeyValue[],
  shuffle: Shuffle,
  combine: (sorted: KeyValue[]) => Steps<KeyValue[]>,
) => Steps<KeyValue[]>;

/** Chooses the list for a pair, or throws. Without one, a task writes to the mock context. */
export type Sink = (record: KeyValue) => KeyValue[];

/**
 * Runs tasks one after another on one mock context. The mock records the final output and every
 * other call; the writes between stages go to the shuffle.
 */
export class Cluster {
  readonly journal: Journal;
  readonly configuration = new Configuration();
  readonly cacheFiles: string[] = [];
  private readonly task: TaskState;
  private hasPassed = false;
  private job!: JobSetup;

  constructor() {
    const { task, options } = readOptions();
    this.task = task;
    this.journal = contextJournal(task, options);
  }

  *runJob(plan: Plan, output?: Sink): Steps {
    const { splits, numReduceTasks } = plan;
    if (numReduceTasks === 0) return yield* this.runMaps(splits, 0, output, plan);
    this.job = new JobSetup(this.configuration, this.cacheFiles, plan);
    const shuffle = new Shuffle(plan, numReduceTasks);
    const runs = Array.from({ length: numReduceTasks }, (): KeyValue[][] => []);
    const spill = plan.spill ?? ((records, _, combine) => combine(shuffle.sort(records)));
    const combine = (sorted: KeyValue[]): Steps<KeyValue[]> => this.combine(plan, shuffle, sorted);

    for (const [number, split] of splits.entries()) {
      const partitions: KeyValue[][] = [];
      yield* this.runMap(split, number, numReduceTasks, (record) => {
        shuffle.check(record);
        return (partitions[shuffle.partitionOf(record)] ??= []);
      });
      for (const [partition, records] of partitions.entries()) {
        if (records) runs[partition].push(yield* spill(records, shuffle, combine));
      }
    }
    for (const [number, ofPartition] of runs.entries()) {
      const merged = shuffle.merge(ofPartition);
      const groups = shuffle.groups(
        plan.reorder ? shuffle.sort(plan.reorder(merged)) : merged,
        "reducer",
      );
      yield* this.runReduce(plan.reducer, groups, number, numReduceTasks, output);
    }
  }

  *runMaps(
    splits: readonly Split[],
    numReduceTasks: number,
    output?: Sink,
    job: Partial<Job> = {},
  ): Steps {
    this.job = new JobSetup(this.configuration, this.cacheFiles, job);
    for (const [number, split] of splits.entries()) {
      yield* this.runMap(split, number, numReduceTasks, output);
    }
  }

  /** A job of one reduce task, whose groups are given. */
  *runReducerAlone(reducer: unknown, groups: Iterable<Group>, numReduceTasks: number): Steps {
    this.job = new JobSetup(this.configuration, this.cacheFiles, {});
    yield* this.runReduce(reducer, groups, 0, numReduceTasks);
  }

  private *runReduce(
    reducer: unknown,
    groups: Iterable<Group>,
    number: number,
    numReduceTasks: number,
    output?: Sink,
  ): Steps {
    this.startTask({ attemptId: attemptId("r", number), inputPath: undefined, numReduceTasks });
    yield* this.run("reducer", reducer, (stage) => this.reduceInput(groups, stage), output);
  }

  private *runMap(split: Split, number: number, numReduceTasks: number, output?: Sink): Steps {
    const records = split.records(this.job.configuration);
    this.startTask({ attemptId: attemptId("m", number), inputPath: split.path, numReduceTasks });
    yield* this.run("mapper", split.mapper, () => mapInput(records, split.place), output);
  }

  private *combine(plan: Plan, shuffle: Shuffle, sorted: KeyValue[]): Steps<KeyValue[]> {
    if (!plan.combiner || sorted.length === 0) return sorted;
    const combined: KeyValue[] = [];
    const groups = shuffle.groups(sorted, "combiner");
    const output: Sink = (record) => (shuffle.check(record), combined);
    yield* this.run("combiner", plan.combiner, (stage) => this.reduceInput(groups, stage), output);
    return combined;
  }

  /** Tasks share nothing: what one sets in its configuration or counts, the next does not see. */
  private startTask(own: Pick<TaskState, "attemptId" | "inputPath" | "numReduceTasks">): void {
    const counters = this.journal.childrenOf("counter");
    Object.assign(this.task, own, {
      configuration: new Configuration(this.job.configuration),
      cacheFiles: this.job.cacheFiles,
      status: "",
      countedBefore: new Map(counters.map((counter) => [counter, totalOf(counter)])),
    } satisfies Partial<TaskState>);
  }

  private *run(role: Role, subject: unknown, input: (stage: Stage) => Input, sink?: Sink): Steps {
    const { mock, options } = this.journal;
    const shared = mock as Context & SideOutputs;
    const onError = (error: Error): void => this.noteRejection(error);
    const write = sink ? collector(options.limits, sink, onError) : shared.write;
    const task = new TaskContext(shared, write, this.job.counterLimits, onError);
    try {
      yield* runTask(role, subject, task.context, input);
      task.checkSideOutputsClosed(role);
      const { rejection } = this.journal;
      if (rejection)
        throw annotate(
          rejection,
          `The ${role} caught this error and went on, so its output cannot be trusted.`,
        );
    } catch (error) {
      throw reword(error as Error, [(error as Error).message, ...notesOn(this.journal)].join("\n"));
    } finally {
      task.end();
    }
  }

  /** A run that is under way fails on it. After one that has passed, only the test can still fail. */
  private noteRejection(error: Error): void {
    if (this.hasPassed && !this.journal.rejection) {
      begin({
        site: { stack: error.stack },
        complaint: (where) => `At ${where}, ${error.message}`,
      });
    }
    this.journal.noteRejection(error);
  }

  /** Does the whole work of a run. Afterwards a counter gives the job's total. */
  *runToEnd(steps: Steps): Steps {
    try {
      yield* steps;
      this.hasPassed = true;
    } finally {
      this.task.countedBefore = undefined;
    }
  }

  private reduceInput(groups: Iterable<Group>, stage: Stage): Input {
    return reduceInput(groups, !stage.isOldApi, (key) =>
      addNote(this.journal, () => secondPassNote(key)),
    );
  }
}
