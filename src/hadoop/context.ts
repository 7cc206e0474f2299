import type { Configuration } from "./configuration";
import type { Counter, CounterId } from "./counters";

/** A key and its value. */
export type Pair<K = unknown, V = unknown> = [key: K, value: V];

/** The part of the input that a map task reads. */
export interface InputSplit {
  getPath(): string;
}

/** What a mapper or reducer of the new API (`org.apache.hadoop.mapreduce`) is handed. */
export interface Context<KO = unknown, VO = unknown> {
  write(key: KO, value: VO): void;
  getCounter(...id: CounterId): Counter;
  getConfiguration(): Configuration;
  setStatus(status: string): void;
  getStatus(): string;
  progress(): void;
  getInputSplit(): InputSplit;
  getCacheFiles(): string[];
  getTaskAttemptID(): string;
  getNumReduceTasks(): number;
}

/** Takes the output of the old API (`org.apache.hadoop.mapred`). */
export interface OutputCollector<KO = unknown, VO = unknown> {
  collect(key: KO, value: VO): void;
}

/** Takes the counters and the status of the old API. */
export interface Reporter {
  incrCounter(...args: [...CounterId, amount: number | bigint]): void;
  getCounter(...id: CounterId): Counter;
  setStatus(status: string): void;
  progress(): void;
  getInputSplit(): InputSplit;
}
