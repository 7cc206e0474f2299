import { contextJournal } from "../../core/mocks/context";
import { secondPassNote } from "../../core/mocks/reused";
import { readOptions, type TaskState } from "../../core/mocks/task-state";
import { totalOf } from "../../core/recording/counter-totals";
import type { Journal } from "../../core/recording/journal";
import type { Snapshot } from "../../core/values/tree";
import { addNote, noteReturned, notesOn } from "../../core/verification/notes";
import { failTheTest } from "../../core/verification/pending";
import { Configuration } from "../../hadoop/configuration";
import type { Context } from "../../hadoop/context";
import type { SideOutputs } from "../../hadoop/multiple-outputs";
import { attemptId, taskConfiguration, type TaskType } from "../../hadoop/task-id";
import { reword } from "../../support/annotate";
import type { Host, JobRun, Sink } from "../task/job-run";
import { type OpenInput, runTask, withTwoArguments, type Write } from "../task/lifecycle";
import { checkOutputClasses } from "../task/output-classes";
import { Rejections } from "../task/rejections";
import { collector } from "../task/shuffle";
import type { Role } from "../task/stage";
import type { Steps } from "../task/steps";
import { TaskContext } from "../task/task-context";

/**
 * Runs tasks one after another on one mock context. The mock records the final output and every
 * other call; the writes between stages go to the shuffle.
 */
export class Cluster implements Host {
  readonly journal: Journal;
  readonly configuration = new Configuration();
  readonly cacheFiles: string[] = [];
  private readonly task: TaskState;
  private readonly rejections: Rejections;

  constructor() {
    const { task, options } = readOptions();
    this.task = task;
    this.journal = contextJournal(task, { ...options, framesBetween: 2 });
    // The mock notes the calls that it rejects itself in the same place.
    this.rejections = new Rejections(failTheTest, this.journal);
  }

  /** Tasks share nothing: what one sets in its configuration or counts, the next does not see. */
  startTask(job: JobRun, type: TaskType, number: number, inputPath?: string): void {
    const counters = this.journal.childrenOf("counter");
    Object.assign(this.task, {
      attemptId: attemptId(type, number),
      inputPath,
      numReduceTasks: job.plan.numReduceTasks,
      configuration: taskConfiguration(job.configuration, type, number, inputPath),
      cacheFiles: job.cacheFiles,
      status: "",
      countedBefore: new Map(counters.map((counter) => [counter, totalOf(counter)])),
    } satisfies TaskState);
  }

  *runStage(job: JobRun, role: Role, subject: unknown, input: OpenInput, sink?: Sink): Steps {
    const { mock, options } = this.journal;
    const shared = mock as Context & SideOutputs;
    const { rejections } = this;
    const record = sink
      ? rejections.watch(
          withTwoArguments(collector(options.limits, job.snapshotterFor(role), sink)),
        )
      : shared.write;
    const checkClasses = rejections.watch(checkOutputClasses);
    const classes = job.outputClassesOf(role);
    const checkAndRecord: Write = (...pair) => {
      checkClasses(classes, pair[0], pair[1]);
      record(...pair);
    };
    const write = classes.outputKey || classes.outputValue ? checkAndRecord : record;
    const task = new TaskContext(shared, write, job.counterLimits, rejections);
    try {
      const returned = yield* runTask(role, subject, task.context, input);
      if (!task.life.hasWritten) noteReturned(this.journal, `the ${role}`, returned);
      task.checkSideOutputsClosed(role);
      rejections.checkNoneCaught(`The ${role}`);
    } catch (error) {
      throw reword(error as Error, [(error as Error).message, ...notesOn(this.journal)].join("\n"));
    } finally {
      task.life.end();
    }
  }

  /** Does the whole work of a run. Afterwards a counter holds the job's total. */
  *runToEnd(steps: Steps): Steps {
    try {
      yield* steps;
      this.rejections.pass();
    } finally {
      this.task.countedBefore = undefined;
    }
  }

  noteSecondPass(key: Snapshot): void {
    addNote(this.journal, () => secondPassNote(key));
  }
}
