import { DataInputBuffer } from "../../../hadoop/io/data-input";
import { DataOutputBuffer } from "../../../hadoop/io/data-output";
import type { Writable, WritableClass } from "../../../hadoop/io/writable";
import { classOf, constructorOf } from "../kinds/classify";
import { extendsBuiltIn, plainValueIn } from "../kinds/writables";
import type { ByteString, Snapshot, Take, Type, Watched, WritableNode } from "../tree";
import { readWatched } from "./fields";
import { holdsUnordered } from "./fixed-order";
import { bytesWrittenBy, construct, readBack } from "./round-trip";
import { checkClearing, checkSecondTrip, inFixedOrder } from "./second-trip";
import { BaseWritableNode } from "./writable-node";

// A user's Writable is recorded as the bytes that it writes. That is true to the value only if the
// bytes survive a round trip, readFields() and then write(), so each value is checked for that
// here.

/** The node of a user's Writable that was written, or expected, by itself. */
export class SerializedWritable extends BaseWritableNode {
  constructor(
    readonly type: Type,
    /** What the value wrote, and so what a reducer reads. */
    readonly bytes: ByteString,
    /** What it is compared by. It differs from `bytes` if equal values can write different ones. */
    readonly atom: ByteString,
    /** For a subclass of a built-in Writable, the plain value that stands for it. */
    readonly plain?: Snapshot,
  ) {
    super();
  }

  readBack(): Writable {
    return readBack(constructorOf(this.type), this.bytes);
  }

  watched(): Watched {
    return readWatched(this.type, this.bytes);
  }
}

/**
 * Hadoop reads all values of a class into one object. So a readFields() that forgets to clear a
 * list mixes them up.
 */
interface UsedObject {
  /**
   * The object that has read the values so far. It is undefined after a failed quick check, which
   * may leave it half filled.
   */
  readonly reader?: Writable;
  /** The last value that it has read. */
  readonly bytes: ByteString;
}

/** One for each class. */
export type UsedObjects = Map<Type["id"], UsedObject>;

// Allocating them for each value would take as long as all the rest.
const out = new DataOutputBuffer();
const input = new DataInputBuffer(out.getData());

/**
 * Makes the node of a user's Writable, or throws if its round trip is faulty. With `usedObjects`,
 * the trip reads into an object that has read other values before. Without, it reads into a new
 * one.
 */
export function serializeChecked(
  value: Writable,
  take: Take,
  usedObjects?: UsedObjects,
): WritableNode {
  const type = classOf(value);
  const Class = constructorOf<WritableClass>(type);
  const bytes = bytesWrittenBy(value, out);

  const used = usedObjects?.get(type.id);
  // Without a used reader, one is filled with this very value first, so that a list that is not
  // cleared shows.
  const reader = used?.reader ?? (usedObjects ? readBack(Class, bytes) : construct(Class));
  const isStable = writesBackSameBytes(reader);
  if (!isStable) {
    // Changed bytes may be only rounding: Celsius that is written as Fahrenheit may change in its
    // last digit.
    const earlierBytes = used?.bytes ?? bytes;
    // The reader is dropped before the checks, since they may throw.
    usedObjects?.set(type.id, { bytes: earlierBytes });
    checkSecondTrip(Class, bytes);
    if (usedObjects) checkClearing(Class, earlierBytes, bytes);
  }
  usedObjects?.set(type.id, { reader: isStable ? reader : undefined, bytes });

  const settled = isStable ? bytes : settle(Class, bytes);
  // A Map that was filled with a and b writes other bytes than one that was filled with b and a.
  const atom = holdsUnordered(reader) ? inFixedOrder(Class, settled) : settled;
  return new SerializedWritable(type, bytes, atom, plainValueOf(value, bytes, take));
}

/**
 * The quick check, which nearly every value passes: the reader reads the bytes in `out`, and writes
 * just those again.
 */
function writesBackSameBytes(reader: Writable): boolean {
  const length = out.getLength();
  input.reset(out.getData(), length);
  try {
    reader.readFields(input);
    // This goes into `out` after the first bytes.
    reader.write(out);
  } catch {
    // The full check names the cause.
    return false;
  }
  const hasReadAll = input.available() === 0;
  if (!hasReadAll) return false;
  if (out.getLength() !== 2 * length) return false;
  const data = out.getData();
  for (let at = 0; at < length; at++) if (data[at] !== data[length + at]) return false;
  return true;
}

/** Rounding may change the bytes for a few trips, but not for ever. */
const MAX_TRIPS = 16;

/**
 * Repeats the trip until the bytes stop changing, at most MAX_TRIPS times. So a value equals its
 * own round trip.
 */
function settle(type: WritableClass, bytes: ByteString): ByteString {
  let settled = bytes;
  for (let trip = 0; trip < MAX_TRIPS; trip++) {
    const next = bytesWrittenBy(readBack(type, settled));
    if (next === settled) break;
    settled = next;
  }
  return settled;
}

/**
 * 3 stands for new Clicks(3), if Clicks extends IntWritable. For any other Writable it is
 * undefined.
 */
function plainValueOf(value: Writable, bytes: ByteString, take: Take): Snapshot {
  if (!extendsBuiltIn(value)) return undefined;
  return plainValueIn(readBack(constructorOf(classOf(value)), bytes), take);
}
