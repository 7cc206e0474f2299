import { checkInt, checkLong } from "./checks";
import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";
import { markScalar, Scalar } from "./scalar";
import { WritableUtils } from "./writable-utils";

/** A 32-bit integer. Any other number is a RangeError. */
export class IntWritable extends Scalar<number> {
  declare private readonly brand: never;

  constructor(value = 0) {
    super();
    this.value = checkInt(value, "IntWritable");
  }

  set(value: number): void {
    this.value = checkInt(value, "IntWritable");
  }

  write(out: DataOutput): void {
    out.writeInt(this.get());
  }

  readFields(input: DataInput): void {
    this.value = input.readInt();
  }

  hashCode(): number {
    return this.get();
  }
}

/** A 32-bit integer, written in one to five bytes. */
export class VIntWritable extends Scalar<number> {
  declare private readonly brand: never;

  constructor(value = 0) {
    super();
    this.value = checkInt(value, "VIntWritable");
  }

  set(value: number): void {
    this.value = checkInt(value, "VIntWritable");
  }

  write(out: DataOutput): void {
    WritableUtils.writeVInt(out, this.get());
  }

  readFields(input: DataInput): void {
    this.value = WritableUtils.readVInt(input);
  }

  hashCode(): number {
    return this.get();
  }
}

/** A 64-bit integer. It takes a safe integer or a bigint, and returns a bigint. */
export class LongWritable extends Scalar<bigint> {
  declare private readonly brand: never;

  constructor(value: number | bigint = 0n) {
    super();
    this.value = checkLong(value, "LongWritable");
  }

  set(value: number | bigint): void {
    this.value = checkLong(value, "LongWritable");
  }

  write(out: DataOutput): void {
    out.writeLong(this.get());
  }

  readFields(input: DataInput): void {
    this.value = input.readLong();
  }

  hashCode(): number {
    return Number(BigInt.asIntN(32, this.get()));
  }
}

/** A 64-bit integer, written in one to nine bytes. */
export class VLongWritable extends Scalar<bigint> {
  declare private readonly brand: never;

  constructor(value: number | bigint = 0n) {
    super();
    this.value = checkLong(value, "VLongWritable");
  }

  set(value: number | bigint): void {
    this.value = checkLong(value, "VLongWritable");
  }

  write(out: DataOutput): void {
    WritableUtils.writeVLong(out, this.get());
  }

  readFields(input: DataInput): void {
    this.value = WritableUtils.readVLong(input);
  }

  hashCode(): number {
    return Number(BigInt.asIntN(32, this.get()));
  }
}

markScalar("integer", IntWritable, VIntWritable, LongWritable, VLongWritable);
