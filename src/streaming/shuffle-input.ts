import type { KeyValue } from "../core/values/pairs";
import type { Configuration } from "../hadoop/configuration";
import { PARTITION } from "../hadoop/task-id";
import { type Group, groupNeighbours } from "../jobs/task/groups";
import type { Job } from "../jobs/task/job";
import { splitLines } from "../jobs/task/lines";
import type { SortableRecord } from "../jobs/task/kept-keys";
import type { Shuffle } from "../jobs/task/shuffle";
import { show } from "../support/usage";
import { sortOnDisk } from "./disk-sort";
import { type Codecs, LineRecord } from "./line-record";
import type { Reporting } from "./reporting";
import { isSortedByHadoop, markOf, tokenFor } from "./routing";
import { abort, fail, readInput } from "./stdio";
import { codecFor, SORTED_PLAIN_KEY } from "./wire";

const RUN_MIB = "mrmock.sort.mb";

/** A combiner's or a reducer's task, as far as its input depends on it. */
export interface ReadingTask {
  readonly job: Job;
  readonly role: "combiner" | "reducer";
  /** In a pipeline, the number of the job. */
  readonly number?: number;
  readonly shuffle: Shuffle;
  /** What Hadoop was told. */
  readonly hadoop: Configuration;
  /** The same, and the job's own settings. */
  readonly configuration: Configuration;
  readonly reporting: Reporting;
}

/** The stdin of a combiner or a reducer. Its first line, which is read at once, shows who sorts. */
export class ShuffleInput {
  /** The token of its lines, unless Hadoop has sorted them. */
  readonly token: string | undefined;
  private readonly codecs: Codecs;
  private readonly lines = splitLines(readInput());
  private readonly first: LineRecord | undefined;
  private count = 0;

  constructor(private readonly task: ReadingTask) {
    const { job, shuffle } = task;
    const key = codecFor(job, "mapOutputKey");
    const value = codecFor(job, "mapOutputValue");
    const hasComparator = Boolean(job.keyOrderComparator ?? job.keyGroupingComparator);
    const label = job.mapOutputKey ? key : SORTED_PLAIN_KEY;
    this.codecs = { label, key, value, mark: markOf(task.number), hasComparator };

    const first = (this.first = this.readLine());
    if (!first) return;
    if (first.hasToken === isSortedByHadoop(job, first.key)) {
      first.reject("this job's map writes no such line");
    }
    // A combiner must write the classes that it reads.
    shuffle.check(first, "mapper");
    if (first.hasToken) this.token = this.ownToken(first);
  }

  get isEmpty(): boolean {
    return this.first === undefined;
  }

  *groups(): Generator<Group> {
    const { shuffle, role, reporting } = this.task;
    const groups =
      this.token === undefined
        ? groupNeighbours(this.sortedByHadoop(), (a, b) => a.label === b.label)
        : shuffle.groups(this.sortedHere(), role);
    for (const { key, records } of groups) {
      yield { key, records: beyondCatching(records, reporting) };
    }
  }

  /** Hadoop does not tell a combiner its partition. */
  private ownToken(first: LineRecord): string {
    const { role, hadoop, shuffle } = this.task;
    if (role === "combiner") return first.label;
    return tokenFor(hadoop.getInt(PARTITION, 0), shuffle.partitions);
  }

  private *sortedByHadoop(): Generator<KeyValue & { label: string }> {
    let last: (KeyValue & { label: string }) | undefined;
    for (const record of this.records()) {
      const { label } = record;
      if (last && label < last.label) {
        abort(
          `The input is not sorted at line ${record.number}. Between stages, use LC_ALL=C sort.`,
        );
      }
      if (record.hasKeyField && typeof record.key !== "string") record.reject("it has a stray tab");
      last = { label, key: label === last?.label ? last.key : record.key, value: record.value };
      this.task.shuffle.check(last, "mapper");
      yield last;
    }
  }

  private *sortedHere(): Generator<SortableRecord> {
    const { shuffle, configuration, reporting } = this.task;
    const sorted = sortOnDisk(this.records(), {
      order: shuffle.order,
      parse: (line) => new LineRecord(line, this.codecs),
      onStore(record) {
        const complaint = shuffle.keptKeys.complaintAbout(record);
        if (complaint) throw complaint;
      },
      runBytes: configuration.getDouble(RUN_MIB, 32) * 2 ** 20,
      onProgress: () => reporting.progress(),
    });
    // Each value is decoded, so that a malformed one is noticed even if the reducer skips it.
    for (const { key, value, sortKey } of sorted) yield { key, value, sortKey };
  }

  private *records(): Generator<LineRecord> {
    for (let record = this.first; record; record = this.readLine()) {
      if (record.hasToken !== (this.token !== undefined)) {
        record.reject(
          "lines with and without a token are mixed, so the map's keys are of two kinds",
        );
      }
      if (record.hasToken && record.label !== this.token) this.rejectToken(record);
      yield record;
    }
  }

  private readLine(): LineRecord | undefined {
    const step = this.lines.next();
    if (step.done) return undefined;
    return new LineRecord(step.value.bytes.toString("latin1"), this.codecs, ++this.count);
  }

  private rejectToken({ number, label }: LineRecord): never {
    abort(
      `Line ${number} belongs to another reducer: its token is ${show(label)}, and this ${this.task.role}'s is ${show(this.token)}. ` +
        "Give all stages the same number of reducers, and leave the partitioning to Hadoop's default. A pipe is one reducer.",
    );
  }
}

/**
 * The sort goes on while the reducer reads its values. If the job caught its error, the rest would
 * be lost.
 */
function beyondCatching(records: Iterator<KeyValue>, reporting: Reporting): Iterator<KeyValue> {
  return {
    next() {
      reporting.keepAlive();
      try {
        return records.next();
      } catch (error) {
        fail(error);
      }
    },
  };
}
