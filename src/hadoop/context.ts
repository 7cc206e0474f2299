import type { Configuration } from "./configuration";
import type { Counter, CounterId } from "./counters";

/** A key and its value. */
export type Pair<K = unknown, V = unknown> = [key: K, value: V];

/** The part of the input that a map task reads. */
export interface InputSplit {
  /** The path of the file. On Hadoop it is a URI. */
  getPath(): string;
}

/** What a mapper or reducer of the new API (`org.apache.hadoop.mapreduce`) is handed. */
export interface Context<KO = unknown, VO = unknown> {
  /** Emits a pair. Both are copied at once, so the objects may be reused. */
  write(key: KO, value: VO): void;
  /** The counter with this group and name, or of this member of a `counterGroup`. */
  getCounter(...id: CounterId): Counter;
  /** The job's settings, in a copy that belongs to this task. */
  getConfiguration(): Configuration;
  /** Sets the text that Hadoop shows for this task. */
  setStatus(status: string): void;
  /** The last status that was set, or "". */
  getStatus(): string;
  /** Tells Hadoop that a slow task is still alive. */
  progress(): void;
  /** The part of the input that this map task reads. A reducer has none. */
  getInputSplit(): InputSplit;
  /** The paths of the files that were shipped with the job. */
  getCacheFiles(): string[];
  /** The id of this try of this task, such as "attempt_local0_0001_m_000000_0". */
  getTaskAttemptID(): string;
  /** The job's number of reducers. It is 0 in a map-only job. */
  getNumReduceTasks(): number;
}

/** Takes the output of the old API (`org.apache.hadoop.mapred`). */
export interface OutputCollector<KO = unknown, VO = unknown> {
  /** Emits a pair. Both are copied at once, so the objects may be reused. */
  collect(key: KO, value: VO): void;
}

/** Takes the counters and the status of the old API. */
export interface Reporter {
  /** Adds to the counter with this group and name, or of this member of a `counterGroup`. */
  incrCounter(...args: [...CounterId, amount: number | bigint]): void;
  /** The counter with this group and name, or of this member of a `counterGroup`. */
  getCounter(...id: CounterId): Counter;
  /** Sets the text that Hadoop shows for this task. */
  setStatus(status: string): void;
  /** Tells Hadoop that a slow task is still alive. */
  progress(): void;
  /** The part of the input that this map task reads. A reducer has none. */
  getInputSplit(): InputSplit;
}
