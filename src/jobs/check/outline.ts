import { isUtf8 } from "node:buffer";
import { classOf } from "../../core/values/classes";
import { field, fieldsOf } from "../../core/values/content";
import { readInFixedOrder, sortedMembers } from "../../core/values/fixed-order";
import { format } from "../../core/values/format";
import { Serialized } from "../../core/values/serialized";
import { Stored } from "../../core/values/stored";
import { Wrapper } from "../../core/values/wrapper";
import type { Pair } from "../../hadoop/context";
import { DataOutputBuffer, serialize } from "../../hadoop/io/data-output";
import { VIntWritable } from "../../hadoop/io/integers";
import { isScalar } from "../../hadoop/io/scalar";
import { Text } from "../../hadoop/io/text";
import type { WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { compareKeys } from "../task/key-order";

/** A number in a value. */
export interface FoundNumber {
  readonly value: number;
  readonly isFloat: boolean;
  /** How it was spelled, if it stood in a text. */
  readonly text?: string;
}

/** A snapshot taken apart into the numbers that rounding may have touched, and everything else. */
export class Outline extends DataOutputBuffer {
  shape = "";
  readonly numbers: FoundNumber[] = [];
  /** The parts that have no numbers in reach. */
  readonly others: unknown[] = [];

  constructor(snapshot: unknown) {
    super();
    this.add(snapshot, []);
    this.shape += this.toBytes().join();
  }

  private add(value: unknown, ancestors: readonly object[]): void {
    if (typeof value === "string") return this.writeUTF(value);
    if (typeof value === "number") return this.writeDouble(value);
    const { kind, name, prototype } = classOf(Object(value) as object);
    this.shape += `${name}(`;
    if (value instanceof Serialized)
      readInFixedOrder(prototype.constructor as WritableClass, value.bytes).write(this);
    else if (isScalar(value)) value.write(this);
    else if (value instanceof Wrapper) this.add(value.content, ancestors);
    else if (name === "Float64Array") (value as Float64Array).forEach((it) => this.writeDouble(it));
    else if (name === "Float32Array") (value as Float32Array).forEach((it) => this.writeFloat(it));
    else if (
      !isObject(value) ||
      value instanceof Stored ||
      ancestors.includes(value) ||
      !["array", "object", "map", "set"].includes(kind)
    ) {
      this.shape += format(value);
      this.others.push(value);
    } else {
      const fields = fieldsOf(value, kind).map((key): Pair => [String(key), field(value, key)]);
      for (const [key, part] of kind === "array"
        ? fields
        : fields.sort((a, b) => compareKeys(a[0], b[0]))) {
        this.shape += ` ${key as string}:`;
        this.add(part, [...ancestors, value]);
      }
      for (const member of sortedMembers(value, kind)) this.add(member, [...ancestors, value]);
    }
    this.shape += ")";
  }

  override writeFloat(value: number): void {
    this.addNumber({ value: Math.fround(value), isFloat: true });
  }

  override writeDouble(value: number): void {
    this.addNumber({ value, isFloat: false });
  }

  override writeUTF(text: string): void {
    text.split(/(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i).forEach((part, i) => {
      // A long run of digits is an id, which a number could not hold.
      if (i % 2 === 0 || /^-?\d{16,}$/.test(part)) this.shape += JSON.stringify(part);
      else this.addNumber({ value: Number(part), isFloat: false, text: part });
    });
  }

  override writeByte(value: number): void {
    this.shape += `<${value & 0xff}>`;
  }

  /** A Text is its length, which changes with the digits in it, and then its bytes. */
  override write(bytes: Uint8Array, offset?: number, length?: number): void {
    const prefix = Array.from(serialize(new VIntWritable(bytes.length)), (it) => `<${it}>`).join(
      "",
    );
    if (offset !== undefined || !this.shape.endsWith(prefix) || !isUtf8(bytes))
      return super.write(bytes, offset, length);
    this.shape = this.shape.slice(0, -prefix.length);
    this.writeUTF(new Text(bytes).toString());
  }

  private addNumber(number: FoundNumber): void {
    this.shape += "#";
    this.numbers.push(number);
  }
}
