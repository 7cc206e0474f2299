import type { KeyValue } from "../core/mocks/reused";
import { print } from "../core/values/print";
import { restore } from "../core/values/restore";
import { snapshotOf } from "../core/values/snapshotter";
import { isWritableNode, type Snapshot } from "../core/values/tree";
import { SerializedWritable } from "../core/values/writables/serialize";
import type { Configuration } from "../hadoop/configuration";
import type { WritableComparable } from "../hadoop/io/writable";
import { type Group, groupNeighbours } from "../jobs/task/inputs";
import { splitLines } from "../jobs/task/lines";
import { messageOf } from "../support/usage";
import { COMPARATOR } from "./start-up";
import { abort, malformed, readInput } from "./stdio";
import type { Codec } from "./wire";

const TAB = 9;

interface WireRecord extends KeyValue {
  readonly wireKey: string;
}

/** The stdin of a combiner or a reducer. It holds one record at a time. */
export function groupsIn(keys: Codec, values: Codec, hadoop: Configuration): Iterable<Group> {
  const isInByteOrder = hadoop.get(COMPARATOR) === null;
  function* records(): Generator<WireRecord> {
    let last: WireRecord | undefined;
    let number = 0;
    for (const { bytes } of splitLines(readInput())) {
      number++;
      const tab = bytes.indexOf(TAB);
      if (tab < 0) malformed(number, bytes, "it has no tab");
      const wireKey = bytes.toString("latin1", 0, tab);
      if (isInByteOrder && last && wireKey < last.wireKey) {
        abort(`The input is not sorted at line ${number}. Between stages, use LC_ALL=C sort.`);
      }
      const before = last;
      try {
        const key = wireKey === last?.wireKey ? last.key : decoded(keys, wireKey);
        last = { wireKey, key, value: decoded(values, bytes.toString("latin1", tab + 1)) };
      } catch (error) {
        malformed(number, bytes, messageOf(error));
      }
      if (before && before.wireKey !== wireKey) checkDistinct(before.key, last.key);
      yield last;
    }
  }
  return groupNeighbours(records(), (a, b) => a.wireKey === b.wireKey);
}

/** Hadoop groups by the bytes, where a driver or a Java job would ask compareTo(). */
function checkDistinct(a: Snapshot, b: Snapshot): void {
  const key = isWritableNode(a) && (a.readBack() as Partial<WritableComparable<unknown>>);
  if (!key || key.compareTo?.(restore(b)) !== 0) return;
  abort(
    `The keys ${print(a)} and ${print(b)} compare equal but have different bytes, so Hadoop Streaming would reduce them apart. ` +
      "Make the mapper write equal keys in one spelling.",
  );
}

function decoded(codec: Codec, wire: string): Snapshot {
  const value = codec.decode(wire);
  return value instanceof SerializedWritable ? value : snapshotOf(value);
}
