import { copiedRecords, type KeyValue } from "../../core/values/pairs";
import { snapshotOf } from "../../core/values/snapshotter";
import type { Pair } from "../../hadoop/context";
import { checkString } from "../../hadoop/io/checks";
import { show, UsageError } from "../../support/usage";
import { inputFilesIn, noInputFiles } from "../task/input-files";
import type { Split } from "../task/job-run";
import { openFiles, type ReadOptions } from "../task/records";

/** Pairs that were given directly, and that make one map task. */
class Batch {
  readonly pairs: KeyValue[] = [];
  readonly records = (): KeyValue[] => this.pairs;
  readonly place = (number: number): string =>
    `input record ${number}${this.path === undefined ? "" : ` of ${this.path}`}`;

  constructor(public path?: string) {}
}

/** It is read when the driver runs. */
interface FileOrFolder {
  readonly path: string;
  readonly options: ReadOptions;
}

type Task = Omit<Split, "mapper">;

/** A mapper's input. Each file is one map task, and so are the pairs given for one path. */
export class MapInputs {
  private readonly sources: (Batch | FileOrFolder)[] = [];
  private batch = new Batch();
  private wasGivenPairs = false;

  /** Whether all that it was given is an empty list. That makes one task without records. */
  get isEmptyList(): boolean {
    return this.wasGivenPairs && this.sources.length === 0;
  }

  add(pairs: Iterable<unknown>): void {
    this.wasGivenPairs = true;
    for (const record of copiedRecords(pairs, "withInput(key, value) or withAll(pairs)")) {
      if (this.batch.pairs.length === 0) this.sources.push(this.batch);
      this.batch.pairs.push(record);
    }
  }

  addFile(path: string, options: ReadOptions = {}): void {
    this.sources.push({ path: checkString(path, "withInputFile()"), options });
  }

  /**
   * The first path also names the pairs before it, as in MRUnit. A further one starts a new task.
   */
  setPath(path: string): void {
    checkString(path, "withMapInputPath()");
    if (this.batch.path === undefined) this.batch.path = path;
    else if (this.batch.path !== path) this.batch = new Batch(path);
  }

  splits(mapperFor: (path?: string) => unknown): Split[] {
    if (this.batch.pairs.length === 0 && this.sources.some((source) => source instanceof Batch)) {
      throw new UsageError(
        `No input follows withMapInputPath(${show(this.batch.path)}). With several paths, put each before its pairs.`,
      );
    }
    const sources = this.isEmptyList ? [this.batch] : this.sources;
    const tasks = sources.flatMap((it): Task[] => (it instanceof Batch ? [it] : tasksOf(it)));
    if (tasks.length === 0 && sources.length > 0) throw noInputFiles(sources[0].path!);
    return tasks.map((task) => ({ ...task, mapper: mapperFor(task.path) }));
  }
}

function tasksOf({ path, options }: FileOrFolder): Task[] {
  const files = inputFilesIn(path);
  // The first task opens them all, so that a folder which is too large is refused before any is
  // mapped.
  let opened: Iterable<Pair>[] | undefined;
  return files.map((file, at) => ({
    path: file,
    records(configuration) {
      opened ??= openFiles(path, files, { configuration, ...options });
      return snapshotsOf(opened[at]);
    },
    place: (number) => `${file}, line ${number}`,
  }));
}

function* snapshotsOf(pairs: Iterable<Pair>): Generator<KeyValue> {
  for (const [key, value] of pairs) yield { key: snapshotOf(key), value: snapshotOf(value) };
}
