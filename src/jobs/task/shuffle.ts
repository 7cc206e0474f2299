import type { KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { SIZE, type Snapshotter } from "../../core/values/snapshotter";
import type { WritableClass } from "../../hadoop/io/writable";
import type { Limits } from "../../support/limits";
import { merge } from "../../support/merge";
import { show } from "../../support/usage";
import { type Group, groupNeighbours } from "./groups";
import { KeptKeys } from "./kept-keys";
import { type Comparator, compareKeys, hashPartition } from "./key-order";
import type { Write } from "./lifecycle";
import { OutputType } from "./map-output-types";
import { byKeys } from "./record-order";
import type { Role } from "./stage";

/** Chooses the reducer for a pair: a whole number from 0 to below `partitions`. */
export type Partitioner<K = unknown, V = unknown> = (
  key: K,
  value: V,
  partitions: number,
) => number;

/** How a job's map output is checked, partitioned, sorted and grouped. */
export interface ShuffleSettings<K = never, V = never> {
  /** The class of the mapper's output key, if it is a Writable. */
  mapOutputKey?: WritableClass;
  /** The class of the mapper's output value, if it is a Writable. */
  mapOutputValue?: WritableClass;
  /** Chooses each pair's reducer, in place of the key's hash. */
  partitioner?: Partitioner<K, V>;
  /** Sorts the keys, in place of their own order. */
  keyOrderComparator?: Comparator<K>;
  /** Neighbours for which this returns 0 go to one call of reduce. */
  keyGroupingComparator?: Comparator<K>;
}

/** What happens to the records of one job between its mappers and its reducers. */
export class Shuffle {
  private readonly keyType: OutputType;
  private readonly valueType: OutputType;
  /** The order in which a reducer gets its records. */
  readonly order: Comparator<KeyValue>;
  /** It is 0 for two neighbours that go to one call of reduce. */
  readonly grouping: Comparator<KeyValue>;
  readonly keptKeys = new KeptKeys();
  private hasCheckedKey: boolean;

  constructor(
    private readonly settings: ShuffleSettings,
    readonly partitions: number,
  ) {
    const { keyOrderComparator: order, keyGroupingComparator: grouping } = settings;
    this.keyType = new OutputType("key", settings.mapOutputKey);
    this.valueType = new OutputType("value", settings.mapOutputValue);
    // A compareTo() may fill a cache in a key. It is then watched too, so that the grouping
    // comparator is not blamed.
    const watchedOrder = order ?? (grouping && compareKeys);
    this.order = byKeys(watchedOrder, "The key order comparator", this.keptKeys);
    this.grouping = grouping
      ? byKeys(grouping, "The key grouping comparator", this.keptKeys)
      : this.order;
    this.hasCheckedKey = order !== undefined;
  }

  /** Throws for a pair that Hadoop would not take from a mapper or a combiner. */
  check(record: KeyValue, role: Role): void {
    this.keyType.check(record.key, role);
    this.valueType.check(record.value, role);
    // A key that cannot be sorted is rejected even if it is the only one.
    if (!this.hasCheckedKey) compareKeys(restore(record.key), restore(record.key));
    this.hasCheckedKey = true;
  }

  /** Hadoop does not ask the partitioner when there is one reducer. */
  partitionOf(record: KeyValue): number {
    if (this.partitions === 1) return 0;
    const partitioner = this.settings.partitioner as Partitioner | undefined;
    // A copy, since hashCode() too may fill a cache in it.
    const key = restore(record.key);
    const partition = partitioner
      ? partitioner(key, restore(record.value), this.partitions)
      : hashPartition(key, this.partitions);
    if (Number.isInteger(partition) && partition >= 0 && partition < this.partitions) {
      return partition;
    }
    throw new RangeError(
      `Illegal partition for ${print(record.key)} (${show(partition)}). ` +
        `The partitioner must return a whole number from 0 to ${this.partitions - 1}.`,
    );
  }

  /** In place. Records with equal keys keep their order. */
  sort(records: KeyValue[]): KeyValue[] {
    return records.sort(this.order);
  }

  /** As in Hadoop, it trusts each run to be sorted, also after a combiner has changed keys. */
  merge(runs: readonly KeyValue[][]): KeyValue[] {
    return [...merge(runs, this.order)];
  }

  /** The grouping comparator is for the reducer only. */
  *groups(sorted: Iterable<KeyValue>, role: "combiner" | "reducer"): Generator<Group> {
    const compare = role === "reducer" ? this.grouping : this.order;
    // It is thrown between two groups, where the job cannot catch it.
    let complaint: Error | undefined;
    const check = (record: KeyValue): void =>
      void (complaint ??= this.keptKeys.complaintAbout(record));
    for (const group of groupNeighbours(sorted, (a, b) => compare(a, b) === 0, check)) {
      if (complaint) break;
      yield group;
    }
    if (complaint) throw complaint;
  }
}

/** Makes the write() of a task. It copies each pair into the list that `listFor` chooses for it. */
export function collector(
  limits: Limits,
  snapshotter: Snapshotter,
  listFor: (record: KeyValue) => KeyValue[],
): Write {
  let writes = 0;
  return (key, value) => {
    limits.check(writes++, snapshotter.bytes);
    snapshotter.bytes += SIZE.call;
    const record = snapshotter.pair(key, value, "write");
    listFor(record).push(record);
  };
}
