import { Buffer } from "node:buffer";
import { DataInputBuffer } from "../../hadoop/io/data-input";
import { FloatWritable } from "../../hadoop/io/floats";
import { LongWritable } from "../../hadoop/io/integers";
import type { Scalar } from "../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { type ClassInfo, classOf } from "./classes";
import { field, fieldsOf } from "./content";
import { same } from "./equality";
import { construct, readInto } from "./round-trip";
import type { Serialized } from "./serialized";
import { looseSnapshot, Snapshotter } from "./snapshot";
import { Stored } from "./stored";

/** A number that a Writable read as a float or a long. It matches as a FloatWritable or a LongWritable does. */
class ReadNumber extends Stored {
  override readonly type: ClassInfo;
  override readonly builtInPart: Scalar;

  constructor(private readonly number: number | bigint) {
    super();
    this.type = classOf(Object(number) as object);
    this.builtInPart =
      typeof number === "number" ? new FloatWritable(number) : new LongWritable(number);
  }

  restore(): number | bigint {
    return this.number;
  }
}

class WatchedInput extends DataInputBuffer {
  readonly numbers = new Set<unknown>();

  override readFloat(): number {
    const float = super.readFloat();
    this.numbers.add(float);
    return float;
  }
}

/** A user's Writable after its round trip. It takes snapshots of parts of that copy. */
export class ReadBack extends Snapshotter {
  readonly value: Writable;
  private readonly input: WatchedInput;

  constructor({ type, bytes }: Serialized) {
    super();
    this.input = new WatchedInput(Buffer.from(bytes, "latin1"));
    this.value = readInto(
      construct(type.prototype.constructor as WritableClass),
      bytes,
      this.input,
    );
  }

  /** The test expects 0.1 and 5, where the Writable has read a rounded float and a bigint. */
  protected override copyPart(value: unknown, depth: number): unknown {
    const isLong = typeof value === "bigint" && BigInt.asIntN(64, value) === value;
    return isLong || this.input.numbers.has(value)
      ? new ReadNumber(value as number | bigint)
      : super.copyPart(value, depth);
  }

  snapshotOf(part: unknown): unknown {
    return isObject(part)
      ? this.copyLoosely(part)
      : typeof part === "function"
        ? part
        : this.copy(part);
  }
}

/**
 * The fields that a user's Writable has once it is read back, as the snapshot of a plain object.
 * Functions and serial numbers are left out: they differ between two copies.
 */
export function fieldsOfWritable(
  stored: Serialized,
  marksNumbers: boolean,
): Record<PropertyKey, unknown> {
  const [read, twin] = [new ReadBack(stored), stored.restore()];
  const entries = fieldsOf(read.value, "writable").flatMap((key) => {
    try {
      const [value, other] = [read.value, twin].map((each) => looseSnapshot(field(each, key)));
      if (typeof value === "function" || !same(value, other)) return [];
      return [[key, marksNumbers ? read.snapshotOf(field(read.value, key)) : value] as const];
    } catch {
      // A part that works only inside this Writable is left out.
      return [];
    }
  });
  return Object.fromEntries(entries);
}
