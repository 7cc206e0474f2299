import { isNode, type Snapshot } from "../core/values/tree";
import { Text } from "../hadoop/io/text";
import type { ShuffleSettings } from "../jobs/task/shuffle";

// A record takes one of two ways through Hadoop:
//
//   key TAB value            Hadoop partitions, sorts and groups it, by the key's bytes.
//   token TAB key TAB value  Hadoop only carries it to its reducer, whose stage sorts and groups.

/** Whether the bytes of such a key are in the job's order. A subclass of Text may have its own. */
export function isSortedByHadoop(job: ShuffleSettings, key: Snapshot): boolean {
  if (job.partitioner || job.keyOrderComparator || job.keyGroupingComparator) return false;
  if (!isNode(key)) return typeof key === "string" || typeof key === "number";
  return key.type.kind === "scalar" && key.type.holds !== "boolean";
}

export const TOKEN_START = "@";

/** The factor in the hash of a Text. */
const BASE = 31;
const FIRST_TOKEN = `${TOKEN_START}AAAA`;

/**
 * A text that Hadoop's HashPartitioner sends to this reducer. Its letters are the digits of a
 * number in base 31, so the hash of token number n is that of the first token plus n.
 */
export function tokenFor(partition: number, partitions: number): string {
  const partitionOfFirst = new Text(FIRST_TOKEN).hashCode() % partitions;
  const number = (partition - partitionOfFirst + partitions) % partitions;
  const digits = [...number.toString(BASE).padStart(4, "0")];
  const letters = digits.map((digit) => "A".charCodeAt(0) + parseInt(digit, BASE));
  return TOKEN_START + String.fromCharCode(...letters);
}

/**
 * What stands before the value in a pipeline's lines between a map and a reduce. It names their
 * job.
 */
export function markOf(number: number | undefined): string {
  return number === undefined ? "" : `${number}:`;
}
