import { DataInputBuffer } from "../../../hadoop/io/data-input";
import { DataOutputBuffer } from "../../../hadoop/io/data-output";
import type { Writable, WritableClass } from "../../../hadoop/io/writable";
import { classOf, constructorOf, isHidden } from "../kinds/classify";
import { recordOf } from "../kinds/structures";
import { KINDS } from "../kinds/table";
import { builtInNameOf } from "../kinds/writables";
import type { ByteString, Node, Snapshot, Take, Type, WritableNode } from "../tree";
import { fieldsOf, isTransient, readWatched } from "./fields";
import { holdsUnordered } from "./fixed-order";
import { bytesWrittenBy, construct, readBack } from "./round-trip";
import { checkClearing, checkSecondTrip, inFixedOrder } from "./second-trip";

/** For each class, an object that has read its values so far, as Hadoop's own has, and the last of them. */
export type UsedObjects = Map<Type, { object?: Writable; bytes: ByteString }>;

export class SerializedWritable implements WritableNode {
  private opened?: [Node | undefined];

  constructor(
    readonly type: Type,
    readonly bytes: ByteString,
    readonly atom: ByteString,
    /** For a subclass of a built-in Writable. */
    readonly plain?: Snapshot,
  ) {}

  readBack(): Writable {
    return readBack(constructorOf(this.type), this.bytes);
  }

  open(): Node | undefined {
    if (this.opened) return this.opened[0];
    const { value, markNumbers } = readWatched(this.type, this.bytes);
    const fields = [...(fieldsOf(value, markNumbers).fields ?? [])].filter(
      ([key, part]) => typeof part !== "function" && !isTransient(value, key),
    );
    this.opened = [fields.length > 0 && !isHidden(value) ? recordOf(fields) : undefined];
    return this.opened[0];
  }
}

// Allocating them for each value would take as long as all the rest.
const out = new DataOutputBuffer();
const input = new DataInputBuffer(out.getData());

/**
 * Makes the node of a user's Writable, and checks that a second round trip changes nothing. With
 * `usedObjects`, that trip reads into an object that has read other values before.
 */
export function serializeChecked(
  value: Writable,
  take: Take,
  usedObjects?: UsedObjects,
): WritableNode {
  const type = classOf(value);
  const Class = constructorOf<WritableClass>(type);
  const bytes = bytesWrittenBy(value, out);
  const used = usedObjects?.get(type);
  const reader = used?.object ?? (usedObjects ? readBack(Class, bytes) : construct(Class));
  const isStable = writesBack(reader);
  if (!isStable) {
    usedObjects?.set(type, { bytes: used?.bytes ?? bytes });
    checkSecondTrip(Class, bytes);
    if (usedObjects) checkClearing(Class, used?.bytes ?? bytes, bytes);
  }
  usedObjects?.set(type, { object: isStable ? reader : undefined, bytes });
  const settled = isStable ? bytes : settle(Class, bytes);
  const identity = holdsUnordered(reader) ? inFixedOrder(Class, settled) : settled;
  const builtIn = type.holds ? KINDS.scalar : builtInNameOf(value) && KINDS.wrapper;
  const plain = builtIn ? builtIn.takeApart(readBack(Class, bytes), take).plain : undefined;
  return new SerializedWritable(type, bytes, identity, plain);
}

/** Whether the reader writes again the bytes that are in `out`. That settles nearly every case at once. */
function writesBack(reader: Writable): boolean {
  const length = out.getLength();
  input.reset(out.getData(), length);
  try {
    reader.readFields(input);
    reader.write(out);
  } catch {
    // The full check names the cause.
    return false;
  }
  if (input.available() > 0 || out.getLength() !== 2 * length) return false;
  const data = out.getData();
  for (let at = 0; at < length; at++) if (data[at] !== data[length + at]) return false;
  return true;
}

/** Rounding may change the bytes for a few trips, but not for ever. */
const MAX_TRIPS = 16;

/** The bytes that further trips no longer change, so that a value equals its own round trip. */
function settle(type: WritableClass, bytes: ByteString): ByteString {
  for (let trip = 0; trip < MAX_TRIPS; trip++) {
    const next = bytesWrittenBy(readBack(type, bytes));
    if (next === bytes) break;
    bytes = next;
  }
  return bytes;
}
