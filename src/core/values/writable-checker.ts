import { isBuiltIn } from "../../hadoop/io/built-in";
import { DataInputBuffer } from "../../hadoop/io/data-input";
import { DataOutputBuffer } from "../../hadoop/io/data-output";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { messageOf, UsageError } from "../../support/usage-error";
import { type ChangedField, changedFields, differByRounding } from "./changed-fields";
import { type ClassInfo, prototypesOf } from "./classes";
import { holdsUnordered, readInFixedOrder } from "./fixed-order";
import { format } from "./format";
import { type ByteString, bytesWrittenBy, construct, readBack, readInto } from "./round-trip";
import { Serialized } from "./serialized";

/** Rounding may change the bytes for a few trips, but not for ever. */
const MAX_TRIPS = 16;

/** Takes the snapshots of one class of Writables, and checks that a second round trip changes nothing. */
export class WritableChecker {
  /** The built-in Writable that the class extends, if any. */
  readonly builtIn: WritableClass | undefined;
  readonly type: WritableClass;
  /** An object that has read the values so far, as Hadoop's own has. */
  private used: Writable | undefined;
  private lastBytes: ByteString | undefined;
  private readonly out = new DataOutputBuffer();
  private readonly input = new DataInputBuffer(this.out.getData());

  constructor(readonly info: ClassInfo) {
    this.type = info.prototype.constructor as WritableClass;
    const classes = prototypesOf(info.prototype).map((each) => each.constructor);
    this.builtIn = classes.find(isBuiltIn) as WritableClass | undefined;
  }

  store(value: Writable, readsIntoUsed: boolean): Serialized {
    const bytes = bytesWrittenBy(value, this.out);
    const reader = readsIntoUsed ? (this.used ?? readBack(this.type, bytes)) : construct(this.type);
    let identity = bytes;
    if (this.writesBack(reader)) {
      if (readsIntoUsed) this.used = reader;
    } else {
      if (readsIntoUsed) this.used = undefined;
      this.checkSecondTrip(bytes);
      if (readsIntoUsed) this.checkClearing(bytes);
      identity = this.settle(bytes);
    }
    if (readsIntoUsed) this.lastBytes = bytes;
    if (holdsUnordered(reader)) identity = this.inFixedOrder(identity);
    return new Serialized(this.info, bytes, identity);
  }

  /** Whether the reader writes again the bytes that are in `out`. That settles nearly every case at once. */
  private writesBack(reader: Writable): boolean {
    const { out, input } = this;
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

  private checkSecondTrip(bytes: ByteString): void {
    const { type } = this;
    const once = readBack(type, bytes);
    let change: ChangedField | undefined;
    let again = "";
    try {
      again = bytesWrittenBy(once);
      // The twin is read first, so that a field that holds the time differs between it and the second trip.
      const [twin, first, second] = [again, bytes, again].map((each) => readBack(type, each));
      [change] = changedFields(first, second, twin);
      if (!change && this.readAlike(bytes, again)) return;
    } catch (cause) {
      throw this.unstable(
        `it fails (${messageOf(cause)})`,
        `${ORDER_ADVICE} ${CONVERSION_ADVICE}`,
        { cause },
      );
    }
    const sorted = (each: ByteString): string => [...each].sort().join("");
    throw this.unstable(
      change
        ? `its field ${change.path} changes from ${format(change.before)} to ${format(change.after)}`
        : "its bytes change",
      sorted(bytes) === sorted(again) ? ORDER_ADVICE : CONVERSION_ADVICE,
    );
  }

  private checkClearing(bytes: ByteString): void {
    const used = readBack(this.type, this.lastBytes ?? bytes);
    try {
      const reads = [bytes, bytes].map((each) => bytesWrittenBy(readInto(used, each)));
      const fresh = bytesWrittenBy(readBack(this.type, bytes));
      if (reads.every((read) => this.readAlike(read, fresh))) return;
    } catch {
      // A new object has read these bytes, so the earlier value is the cause.
    }
    const { name } = this.info;
    throw new UsageError(
      `${name}.readFields() does not clear the object: part of the value that it read before stays in it. ` +
        "Hadoop reads every value into the same object. Make readFields() empty each list and map, and set each optional field.",
    );
  }

  /** Whether new objects that read these bytes then write the same, apart from rounding and the order of collections. */
  private readAlike(...both: [ByteString, ByteString]): boolean {
    const [a, b] = both.map((bytes) => {
      const out = new DoublesApart();
      return {
        rest: bytesWrittenBy(readBack(this.type, this.inFixedOrder(bytes)), out),
        doubles: out.doubles,
      };
    });
    return (
      a.rest === b.rest &&
      a.doubles.length === b.doubles.length &&
      a.doubles.every((double, i) => differByRounding(double, b.doubles[i]))
    );
  }

  /** The same value with its collections sorted, unless their order turns out to mean something. */
  private inFixedOrder(bytes: ByteString): ByteString {
    try {
      const sorted = bytesWrittenBy(readInFixedOrder(this.type, bytes));
      if (sorted === bytes) return bytes;
      const [twin, before, after] = [sorted, bytes, sorted].map((each) =>
        readBack(this.type, each),
      );
      return changedFields(before, after, twin).length === 0 ? sorted : bytes;
    } catch {
      // Its write() needs the order that it had.
      return bytes;
    }
  }

  /** The bytes that further trips no longer change, so that a value equals its own round trip. */
  private settle(bytes: ByteString): ByteString {
    for (let trip = 0; trip < MAX_TRIPS; trip++) {
      const next = bytesWrittenBy(readBack(this.type, bytes));
      if (next === bytes) break;
      bytes = next;
    }
    return bytes;
  }

  private unstable(problem: string, advice: string, options?: ErrorOptions): UsageError {
    return new UsageError(
      `${this.info.name} does not survive write() and readFields(): on a second round trip ${problem}. ${advice}`,
      options,
    );
  }
}

const ORDER_ADVICE =
  "Check that readFields() reads the fields in the order in which write() writes them.";

const CONVERSION_ADVICE =
  "Look for a conversion that is made one way only: what write() does to a field, readFields() must undo.";

class DoublesApart extends DataOutputBuffer {
  readonly doubles: number[] = [];

  override writeDouble(value: number): void {
    this.doubles.push(value);
  }
}
