import { DataOutputBuffer } from "../../../hadoop/io/data-output";
import type { WritableClass } from "../../../hadoop/io/writable";
import { messageOf, UsageError } from "../../../support/usage";
import type { Part } from "../parts";
import { printPath } from "../print";
import type { ByteString } from "../tree";
import { changes, describeChange, differByRounding } from "./changes";
import { readInFixedOrder } from "./fixed-order";
import { bytesWrittenBy, readBack, readInto } from "./round-trip";

// The checks of a Writable that does not simply write back the bytes that it has read.

const ORDER_ADVICE =
  "Check that readFields() reads the fields in the order in which write() writes them.";

const TABLE_ADVICE =
  "If it holds a table whose order means nothing, such as a hash table, make write() write the entries in sorted order.";

const CONVERSION_ADVICE =
  "Look for a conversion that is made one way only: what write() does to a field, readFields() must undo.";

export function checkSecondTrip(type: WritableClass, bytes: ByteString): void {
  const opening = `${type.name} does not survive write() and readFields(): on a second round trip`;
  const once = readBack(type, bytes);
  let problem = "its bytes change";
  let again = "";
  try {
    again = bytesWrittenBy(once);
    const change = changeBetween(type, bytes, again);
    if (!change && readAlike(type, bytes, again)) return;
    const words = change && describeChange(change);
    if (words) {
      problem = `its field ${words.field} changes ${words.within}from ${words.from} to ${words.to}`;
    }
  } catch (cause) {
    const message = `${opening} it fails (${messageOf(cause)}). ${ORDER_ADVICE} ${CONVERSION_ADVICE}`;
    throw new UsageError(message, { cause });
  }
  const isReordered = [...bytes].sort().join("") === [...again].sort().join("");
  const advice = isReordered ? `${ORDER_ADVICE} ${TABLE_ADVICE}` : CONVERSION_ADVICE;
  throw new UsageError(`${opening} ${problem}. ${advice}`);
}

export function checkClearing(type: WritableClass, earlier: ByteString, bytes: ByteString): void {
  const used = readBack(type, earlier);
  try {
    const reads = [bytes, bytes].map((each) => bytesWrittenBy(readInto(used, each)));
    const fresh = bytesWrittenBy(readBack(type, bytes));
    if (reads.every((read) => readAlike(type, read, fresh))) return;
  } catch {
    // A new object has read these bytes, so the earlier value is the cause.
  }
  throw new UsageError(
    `${type.name}.readFields() does not clear the object: part of the value that it read before stays in it. ` +
      "Hadoop reads every value into the same object. Make readFields() empty each list and map, and set each optional field.",
  );
}

/** The same value with its collections sorted, unless their order turns out to mean something. */
export function inFixedOrder(type: WritableClass, bytes: ByteString): ByteString {
  try {
    const sorted = bytesWrittenBy(readInFixedOrder(type, bytes));
    return sorted === bytes || changeBetween(type, bytes, sorted) ? bytes : sorted;
  } catch {
    // Its write() needs the order that it had.
    return bytes;
  }
}

/**
 * A field in which two sets of bytes read differently. One that differs even for the same bytes
 * says nothing.
 */
function changeBetween(type: WritableClass, a: ByteString, b: ByteString): Part[] | undefined {
  const first = readBack(type, a);
  const found = [...changes(first, b)];
  if (found.length === 0) return undefined;
  const noise = new Set(Array.from(changes(first, a), printPath));
  return found.find((path) => !noise.has(printPath(path)));
}

/**
 * Whether new objects that read these bytes then write the same, apart from rounding and the order
 * of collections.
 */
function readAlike(type: WritableClass, ...both: [ByteString, ByteString]): boolean {
  const [one, other] = both.map((bytes) => writtenAgain(type, bytes));
  if (one.rest !== other.rest || one.doubles.length !== other.doubles.length) return false;
  return one.doubles.every((double, i) => differByRounding(double, other.doubles[i]));
}

/** What a new object writes after it has read these bytes: its doubles, and all the rest. */
function writtenAgain(
  type: WritableClass,
  bytes: ByteString,
): { doubles: number[]; rest: ByteString } {
  const doubles: number[] = [];
  const out = new DataOutputBuffer();
  out.writeDouble = (double) => void doubles.push(double);
  const rest = bytesWrittenBy(readBack(type, inFixedOrder(type, bytes)), out);
  return { doubles, rest };
}
