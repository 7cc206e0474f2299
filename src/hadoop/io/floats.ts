import { checkNumber } from "./checks";
import { type DataInput, DataInputBuffer } from "./data-input";
import { type DataOutput, serialize } from "./data-output";
import { doubleToString, floatToString } from "./java-float";
import { markScalar, Scalar } from "./scalar";

/** A 32-bit float. The number is rounded when it is set. */
export class FloatWritable extends Scalar<number> {
  declare private readonly brand: never;

  constructor(value = 0) {
    super();
    this.value = Math.fround(checkNumber(value, "FloatWritable"));
  }

  set(value: number): void {
    this.value = Math.fround(checkNumber(value, "FloatWritable"));
  }

  write(out: DataOutput): void {
    out.writeFloat(this.get());
  }

  readFields(input: DataInput): void {
    this.value = input.readFloat();
  }

  hashCode(): number {
    return new DataInputBuffer(serialize(this)).readInt();
  }

  override toString(): string {
    return floatToString(this.get());
  }
}

/** A 64-bit float. */
export class DoubleWritable extends Scalar<number> {
  declare private readonly brand: never;

  constructor(value = 0) {
    super();
    this.value = checkNumber(value, "DoubleWritable");
  }

  set(value: number): void {
    this.value = checkNumber(value, "DoubleWritable");
  }

  write(out: DataOutput): void {
    out.writeDouble(this.get());
  }

  readFields(input: DataInput): void {
    this.value = input.readDouble();
  }

  hashCode(): number {
    return new DataInputBuffer(serialize(this).subarray(4)).readInt();
  }

  override toString(): string {
    return doubleToString(this.get());
  }
}

markScalar("float", FloatWritable);
markScalar("double", DoubleWritable);
