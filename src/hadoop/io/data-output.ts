import { Buffer } from "node:buffer";
import { checkBoolean, checkInt, checkLong, checkNumber, checkRange, checkString } from "./checks";
import type { Writable } from "./writable";

/** Java's DataOutput: big-endian, with strings in modified UTF-8. */
export interface DataOutput {
  /** Writes all of the bytes, or `length` of them from `offset` on. */
  write(bytes: Uint8Array, offset?: number, length?: number): void;
  /** Writes one byte, 1 or 0. */
  writeBoolean(value: boolean): void;
  /** Writes the low 8 bits of an integer. */
  writeByte(value: number): void;
  /** Writes the low 16 bits of an integer. */
  writeShort(value: number): void;
  /** Writes a 32-bit integer. Any other number is a RangeError. */
  writeInt(value: number): void;
  /** Writes a safe integer or a bigint, in 64 bits. */
  writeLong(value: number | bigint): void;
  /** Writes a number, rounded to a 32-bit float. */
  writeFloat(value: number): void;
  /** Writes a number, in 64 bits. */
  writeDouble(value: number): void;
  /** Writes a string of at most 65,535 bytes. For a longer one, use `Text.writeString`. */
  writeUTF(value: string): void;
}

// Java writes every NaN as the same bits; JavaScript keeps those that the processor made.
const FLOAT_NAN = 0x7fc00000;
const DOUBLE_NAN = 0x7ff8000000000000n;

/**
 * Without a property that shows its content, a test's toEqual() would call any two buffers equal.
 */
const WRITTEN = Symbol("written");

/**
 * A DataOutput in memory.
 * @example
 * const out = new DataOutputBuffer();
 * new Text("a").write(out);
 * out.toBytes(); // 01 61
 */
export class DataOutputBuffer implements DataOutput {
  #bytes = Buffer.allocUnsafe(64);
  #length = 0;

  static readonly #AS_PROPERTY = {
    enumerable: true,
    get(this: object) {
      // Jest copies an object with its getters, and without its private fields.
      return #bytes in this ? this.toBytes() : undefined;
    },
  };

  constructor() {
    Object.defineProperty(this, WRITTEN, DataOutputBuffer.#AS_PROPERTY);
  }

  /** A copy of what was written. */
  toBytes(): Uint8Array {
    const bytes = Buffer.allocUnsafe(this.#length);
    this.#bytes.copy(bytes);
    return bytes;
  }

  /** The buffer itself, of which the first `getLength()` bytes are valid until the next write. */
  getData(): Uint8Array {
    return this.#bytes;
  }

  /** The number of bytes that were written. */
  getLength(): number {
    return this.#length;
  }

  /** Forgets what was written. */
  reset(): void {
    this.#length = 0;
  }

  write(bytes: Uint8Array, offset?: number, length?: number): void {
    const part = checkRange("write", bytes, offset, length);
    this.#room(part.length).set(part, this.#length);
    this.#length += part.length;
  }

  writeBoolean(value: boolean): void {
    this.writeByte(checkBoolean(value, "writeBoolean") ? 1 : 0);
  }

  writeByte(value: number): void {
    const byte = checkInt(value, "writeByte");
    this.#room(1)[this.#length++] = byte;
  }

  writeShort(value: number): void {
    const short = checkInt(value, "writeShort") & 0xffff;
    this.#length = this.#room(2).writeUInt16BE(short, this.#length);
  }

  writeInt(value: number): void {
    this.#length = this.#room(4).writeInt32BE(checkInt(value, "writeInt"), this.#length);
  }

  writeLong(value: number | bigint): void {
    this.#length = this.#room(8).writeBigInt64BE(checkLong(value, "writeLong"), this.#length);
  }

  writeFloat(value: number): void {
    if (checkNumber(value, "writeFloat") !== value) this.writeInt(FLOAT_NAN);
    else this.#length = this.#room(4).writeFloatBE(value, this.#length);
  }

  writeDouble(value: number): void {
    if (checkNumber(value, "writeDouble") !== value) this.writeLong(DOUBLE_NAN);
    else this.#length = this.#room(8).writeDoubleBE(value, this.#length);
  }

  writeUTF(value: string): void {
    const bytes = this.#room(2 + 3 * checkString(value, "writeUTF").length);
    const start = this.#length + 2;
    let end = start;
    for (let i = 0; i < value.length; i++) {
      const unit = value.charCodeAt(i);
      if (unit > 0 && unit < 0x80) {
        bytes[end++] = unit;
        continue;
      }
      if (unit < 0x800) {
        bytes[end++] = 0xc0 | (unit >> 6);
      } else {
        bytes[end++] = 0xe0 | (unit >> 12);
        bytes[end++] = 0x80 | ((unit >> 6) & 0x3f);
      }
      bytes[end++] = 0x80 | (unit & 0x3f);
    }
    if (end - start > 0xffff) {
      throw new RangeError(
        `The string is too long for writeUTF: ${end - start} bytes, where 65535 fit. Use Text.writeString.`,
      );
    }
    bytes.writeUInt16BE(end - start, this.#length);
    this.#length = end;
  }

  #room(count: number): Buffer {
    if (this.#length + count > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(2 * this.#length + count);
      this.#bytes.copy(larger, 0, 0, this.#length);
      this.#bytes = larger;
    }
    return this.#bytes;
  }
}

export function serialize(value: Writable): Uint8Array {
  const out = new DataOutputBuffer();
  value.write(out);
  return out.toBytes();
}
