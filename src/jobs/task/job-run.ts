import type { KeyValue } from "../../core/values/pairs";
import { Snapshotter } from "../../core/values/snapshotter";
import type { Snapshot } from "../../core/values/tree";
import { Configuration } from "../../hadoop/configuration";
import type { TaskType } from "../../hadoop/task-id";
import { CounterLimits } from "./counter-limits";
import type { Group } from "./groups";
import { mapInput, reduceInput } from "./inputs";
import type { JobSettings } from "./job";
import type { Input, OpenInput } from "./lifecycle";
import { type OutputClasses, outputClassesOf } from "./output-classes";
import { Shuffle } from "./shuffle";
import type { Role, Stage } from "./stage";
import type { Steps } from "./steps";

/** The input of one map task. */
export interface Split {
  readonly mapper: unknown;
  readonly path?: string;
  records(configuration: Configuration): Iterable<KeyValue>;
  /** Names a record by its number, from 1. */
  place(number: number): string;
}

/** A job, its input, and how this run of it goes. */
export interface Plan extends JobSettings {
  /** For each map task its input, or else its output from an earlier run. */
  readonly splits?: readonly (Split | KeyValue[])[];
  readonly numReduceTasks: number;
  /** Whether another job reads the output. */
  readonly hasNext?: boolean;
  /**
   * Turns one partition of a map task's output into a sorted run. By default it is combined once.
   */
  readonly spill?: Spill;
  /** Does the same to what a reducer has merged from all map tasks. By default nothing is done. */
  readonly afterMerge?: Spill;
  /** Hands out each key and value in a new object, as Hadoop does not. */
  readonly reusesNothing?: boolean;
  /**
   * Rearranges a reducer's records. They are then sorted again, so only the order of values
   * changes.
   */
  readonly reorder?: (records: KeyValue[]) => KeyValue[];
}

export type Spill = (
  records: KeyValue[],
  shuffle: Shuffle,
  combine: (sorted: KeyValue[]) => Steps<KeyValue[]>,
) => Steps<KeyValue[]>;

/** Chooses the list for a pair, or throws. Without one, a task writes to the mock context. */
export type Sink = (record: KeyValue) => KeyValue[];

/** What a job's tasks run on. */
export interface Host {
  readonly configuration: Configuration;
  readonly cacheFiles: readonly string[];
  startTask(job: JobRun, type: TaskType, number: number, inputPath?: string): void;
  runStage(job: JobRun, role: Role, subject: unknown, input: OpenInput, sink?: Sink): Steps;
  noteSecondPass(key: Snapshot): void;
}

/** One run of a job: its map tasks, the shuffle, and its reduce tasks. */
export class JobRun {
  readonly configuration: Configuration;
  readonly cacheFiles: readonly string[];
  readonly counterLimits: CounterLimits;
  private ofLastMapTask: Snapshotter | undefined;

  /** The job's own settings win over the host's. */
  constructor(
    private readonly host: Host,
    readonly plan: Plan,
  ) {
    this.configuration = new Configuration(host.configuration);
    for (const [name, value] of new Configuration(plan.configuration)) {
      this.configuration.set(name, value);
    }
    this.counterLimits = new CounterLimits(this.configuration);
    this.cacheFiles = [...host.cacheFiles, ...(plan.cacheFiles ?? [])];
  }

  *run(output?: Sink): Steps {
    const { plan } = this;
    const { splits = [], numReduceTasks } = plan;
    if (numReduceTasks === 0) return yield* this.runMaps(output);
    const shuffle = new Shuffle(plan, numReduceTasks);
    const runs = Array.from({ length: numReduceTasks }, (): KeyValue[][] => []);
    const spill = plan.spill ?? ((records, _, combine) => combine(shuffle.sort(records)));
    const combine = (sorted: KeyValue[]): Steps<KeyValue[]> => this.combine(shuffle, sorted);

    for (const [number, split] of splits.entries()) {
      const partitions: KeyValue[][] = [];
      yield* this.runMap(split, number, (record) => {
        shuffle.check(record, "mapper");
        return (partitions[shuffle.partitionOf(record)] ??= []);
      });
      for (const [partition, records] of partitions.entries()) {
        if (records) runs[partition].push(yield* spill(records, shuffle, combine));
      }
    }
    for (const [number, ofPartition] of runs.entries()) {
      let sorted = shuffle.merge(ofPartition);
      if (plan.afterMerge) {
        this.host.startTask(this, "r", number);
        sorted = yield* plan.afterMerge(sorted, shuffle, combine);
      }
      if (plan.reorder) sorted = shuffle.sort(plan.reorder(sorted));
      yield* this.runReduce(shuffle.groups(sorted, "reducer"), number, output);
    }
  }

  /** The classes that a stage must write, apart from those that the shuffle checks. */
  outputClassesOf(role: Role): OutputClasses {
    const { plan } = this;
    // A MapDriver has no reducer, whatever number it tells its mapper.
    const reducers = plan.reducer ? plan.numReduceTasks : 0;
    const isLast = role === (reducers > 0 ? "reducer" : "mapper");
    return isLast ? outputClassesOf(plan, reducers, plan.hasNext ?? false) : {};
  }

  /**
   * Without a combiner, the output of all map tasks is held at once, so it counts towards one
   * limit.
   */
  snapshotterFor(role: Role): Snapshotter {
    const snapshotter = new Snapshotter();
    if (role !== "mapper" || this.plan.combiner) return snapshotter;
    snapshotter.bytes = this.ofLastMapTask?.bytes ?? 0;
    return (this.ofLastMapTask = snapshotter);
  }

  *runMaps(output?: Sink): Steps {
    for (const [number, split] of (this.plan.splits ?? []).entries()) {
      yield* this.runMap(split, number, output);
    }
  }

  *runReduce(groups: Iterable<Group>, number: number, output?: Sink): Steps {
    this.host.startTask(this, "r", number);
    yield* this.reduce("reducer", groups, output);
  }

  private *runMap(split: Split | KeyValue[], number: number, output?: Sink): Steps {
    this.host.startTask(this, "m", number, Array.isArray(split) ? undefined : split.path);
    if (Array.isArray(split)) return split.forEach((record) => output!(record).push(record));
    const records = split.records(this.configuration);
    const input = (): Input => mapInput(records, split.place, this.plan.reusesNothing);
    yield* this.host.runStage(this, "mapper", split.mapper, input, output);
  }

  private *combine(shuffle: Shuffle, sorted: KeyValue[]): Steps<KeyValue[]> {
    if (!this.plan.combiner || sorted.length === 0) return sorted;
    const combined: KeyValue[] = [];
    const sink: Sink = (record) => {
      shuffle.check(record, "combiner");
      return combined;
    };
    yield* this.reduce("combiner", shuffle.groups(sorted, "combiner"), sink);
    return combined;
  }

  private reduce(role: "combiner" | "reducer", groups: Iterable<Group>, output?: Sink): Steps {
    const onSecondPass = (key: Snapshot): void => this.host.noteSecondPass(key);
    const input = (stage: Stage): Input =>
      reduceInput(groups, !stage.isOldApi, onSecondPass, this.plan.reusesNothing);
    return this.host.runStage(this, role, this.plan[role], input, output);
  }
}
