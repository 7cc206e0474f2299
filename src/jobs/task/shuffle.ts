import { format } from "../../core/values/format";
import { SIZE } from "../../core/values/memory-meter";
import { restore } from "../../core/values/restore";
import type { KeyValue } from "../../core/values/reused";
import { Snapshotter } from "../../core/values/snapshot";
import { isScalar } from "../../hadoop/io/scalar";
import type { WritableClass } from "../../hadoop/io/writable";
import type { Limits } from "../../support/limits";
import { isObject } from "../../support/options";
import { UsageError } from "../../support/usage-error";
import { type Group, groupNeighbours } from "./inputs";
import {
  checkOrder,
  checkSortable,
  type Comparator,
  compareKeys,
  hashPartition,
} from "./key-order";
import { annotate, type Write } from "./lifecycle";
import { OutputType } from "./map-output-types";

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
  partitioner?: Partitioner<K, V>;
  keyOrderComparator?: Comparator<K>;
  keyGroupingComparator?: Comparator<K>;
}

/** What happens to the records of one job between its mappers and its reducers. */
export class Shuffle {
  private readonly keyType: OutputType;
  private readonly valueType: OutputType;
  private readonly order: Comparator;
  private readonly grouping: Comparator;
  private hasCheckedKey: boolean;

  constructor(
    private readonly settings: ShuffleSettings,
    readonly partitions: number,
  ) {
    const { keyOrderComparator: order, keyGroupingComparator: grouping } = settings;
    this.keyType = new OutputType("key", settings.mapOutputKey);
    this.valueType = new OutputType("value", settings.mapOutputValue);
    this.order = checked(order ?? compareKeys, "The key order comparator");
    this.grouping = grouping ? checked(grouping, "The key grouping comparator") : this.order;
    this.hasCheckedKey = order !== undefined;
  }

  /** Throws for a pair that Hadoop would not take from a mapper or a combiner. */
  check(record: KeyValue): void {
    this.keyType.check(record.key);
    this.valueType.check(record.value);
    if (!this.hasCheckedKey) checkSortable(sortKey(record));
    this.hasCheckedKey = true;
  }

  /** Hadoop does not ask the partitioner when there is one reducer. */
  partitionOf(record: KeyValue): number {
    if (this.partitions === 1) return 0;
    const partitioner = this.settings.partitioner as Partitioner | undefined;
    const partition = partitioner
      ? partitioner(restore(record.key), restore(record.value), this.partitions)
      : hashPartition(sortKey(record), this.partitions);
    if (Number.isInteger(partition) && partition >= 0 && partition < this.partitions)
      return partition;
    throw new RangeError(
      `Illegal partition for ${format(record.key)} (${format(partition)}). ` +
        `The partitioner must return a whole number from 0 to ${this.partitions - 1}.`,
    );
  }

  /** In place. Records with equal keys keep their order. */
  sort(records: KeyValue[]): KeyValue[] {
    const { order } = this;
    return records.sort((a, b) => order(sortKey(a), sortKey(b)));
  }

  /** As in Hadoop, it trusts each run to be sorted, also after a combiner has changed keys. */
  merge(runs: readonly KeyValue[][]): KeyValue[] {
    if (runs.length <= 1) return runs[0] ?? [];
    const half = runs.length >> 1;
    const [a, b] = [this.merge(runs.slice(0, half)), this.merge(runs.slice(half))];
    const merged: KeyValue[] = [];
    let [i, j] = [0, 0];
    while (i < a.length && j < b.length) {
      merged.push(this.order(sortKey(a[i]), sortKey(b[j])) <= 0 ? a[i++] : b[j++]);
    }
    return merged.concat(a.slice(i), b.slice(j));
  }

  /** The grouping comparator is for the reducer only. */
  groups(sorted: readonly KeyValue[], role: "combiner" | "reducer"): Iterable<Group> {
    const compare = role === "reducer" ? this.grouping : this.order;
    return groupNeighbours(sorted, (a, b) => compare(sortKey(a), sortKey(b)) === 0);
  }
}

/** A comparator is users' code, so it gets a copy of the key. A built-in scalar has none of their code in it. */
function sortKey(record: KeyValue & { sortKey?: unknown }): unknown {
  const { key } = record;
  return !isObject(key) || isScalar(key) ? key : (record.sortKey ??= restore(key));
}

function checked(comparator: Comparator<never>, name: string): Comparator {
  return (a, b) => {
    try {
      return checkOrder(comparator(a as never, b as never), name);
    } catch (error) {
      throw annotate(
        error,
        `Thrown in the shuffle, comparing the keys ${format(a)} and ${format(b)}`,
      );
    }
  };
}

/** Makes the write() of a task. It copies each pair into the list that `listFor` chooses for it. */
export function collector(
  limits: Limits,
  listFor: (record: KeyValue) => KeyValue[],
  onError: (error: Error) => void,
): Write {
  const snapshotter = new Snapshotter();
  let writes = 0;
  return (...args) => {
    try {
      if (args.length > 2)
        throw new UsageError(
          `write() takes a key and a value, but was given ${args.length} arguments.`,
        );
      limits.check(writes++, snapshotter.meter.bytes);
      snapshotter.meter.add(SIZE.object);
      const record = {
        key: snapshotter.copyArgument(args[0], "write", "key"),
        value: snapshotter.copyArgument(args[1], "write", "value"),
      };
      listFor(record).push(record);
    } catch (error) {
      onError(error as Error);
      throw error;
    }
  };
}
