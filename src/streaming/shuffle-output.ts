import type { KeyValue } from "../core/values/pairs";
import { serializerOfTask, snapshotOf } from "../core/values/snapshotter";
import type { Write } from "../jobs/task/lifecycle";
import type { Shuffle } from "../jobs/task/shuffle";
import type { ChosenStage } from "./command-line";
import { isSortedByHadoop, markOf, tokenFor } from "./routing";
import { writeLine } from "./stdio";
import { codecFor, SORTED_PLAIN_KEY } from "./wire";

/**
 * Writes the lines for the next stage. A combiner's records stay in their partition, so it passes
 * the token that its input had.
 */
export function toShuffle(
  { job, role, number }: ChosenStage,
  shuffle: Shuffle,
  givenToken?: string,
): Write {
  const mark = markOf(number);
  const keys = codecFor(job, "mapOutputKey");
  const values = codecFor(job, "mapOutputValue");
  const rules = { serialize: serializerOfTask() };
  const tokens: string[] = [];

  function tokenOf(record: KeyValue): string {
    const partition = shuffle.partitionOf(record);
    return (tokens[partition] ??= tokenFor(partition, shuffle.partitions));
  }

  /** All that stands before the value. */
  function startOfLine(key: unknown, record: KeyValue): string {
    if (!isSortedByHadoop(job, record.key)) {
      return `${givenToken ?? tokenOf(record)}\t${keys.encode(key, record.key)}`;
    }
    // A Writable that the job does not declare is refused here.
    if (typeof key === "object") return keys.encode(key);
    const sorted = SORTED_PLAIN_KEY.encode(key);
    // Half of an emoji, as `word[0]` may be, sorts as "?". The key itself then follows.
    const isSpelledWhole = typeof key !== "string" || key.isWellFormed();
    return isSpelledWhole ? sorted : `${sorted}\t${keys.encode(key)}`;
  }

  return (key, value) => {
    const record = { key: snapshotOf(key, rules), value: snapshotOf(value, rules) };
    shuffle.check(record, role);
    writeLine(`${startOfLine(key, record)}\t${mark}${values.encode(value, record.value)}`);
  };
}
