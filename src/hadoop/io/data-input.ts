import { Buffer } from "node:buffer";
import { checkBytes, checkNothingMore, checkRange } from "./checks";

/** Java's DataInput. Reading past the end throws a RangeError. */
export interface DataInput {
  /** Fills `target`, or `length` bytes of it from `offset` on. */
  readFully(target: Uint8Array, offset?: number, length?: number): void;
  /** Reads one byte. Any but 0 is true. */
  readBoolean(): boolean;
  /** Reads one byte, from -128 to 127. */
  readByte(): number;
  /** Reads one byte, from 0 to 255. */
  readUnsignedByte(): number;
  /** Reads two bytes, from -32,768 to 32,767. */
  readShort(): number;
  /** Reads two bytes, from 0 to 65,535. */
  readUnsignedShort(): number;
  /** Reads a 32-bit integer. */
  readInt(): number;
  /** Reads a 64-bit integer. */
  readLong(): bigint;
  /** Reads a 32-bit float. */
  readFloat(): number;
  /** Reads a 64-bit float. */
  readDouble(): number;
  /** Reads a string that `writeUTF` wrote. */
  readUTF(): string;
}

export class EndOfInput extends RangeError {}

/**
 * A DataInput over bytes in memory.
 * @example
 * new DataInputBuffer(Uint8Array.of(0, 0, 0, 7)).readInt(); // 7
 */
export class DataInputBuffer implements DataInput {
  /** As a #private field, it keeps a buffer from being copied as part of a value. */
  #bytes!: Buffer;
  // A test's toEqual() sees these three. Without them it would call any two buffers equal.
  private source!: Uint8Array;
  private position = 0;
  private end = 0;

  constructor(bytes: Uint8Array, ...extra: []) {
    checkNothingMore("new DataInputBuffer()", extra, "Pass bytes.subarray(start, end).");
    this.reset(bytes);
  }

  /** Starts again, on the first `length` of these bytes. */
  reset(bytes: Uint8Array, length?: number, ...extra: []): void {
    checkNothingMore("reset()", extra, "Pass bytes.subarray(start, end).");
    if (bytes !== this.#bytes || !bytes) {
      this.#bytes = Buffer.isBuffer(bytes)
        ? bytes
        : Buffer.from(checkBytes(bytes, "DataInputBuffer"));
    }
    this.source = this.#bytes;
    this.position = 0;
    this.end = length === undefined || length > bytes.length ? bytes.length : length;
  }

  /** The number of bytes not yet read. */
  available(): number {
    return this.end - this.position;
  }

  readFully(target: Uint8Array, offset?: number, length?: number): void {
    const part = checkRange("readFully", target, offset, length);
    const start = this.#take(part.length);
    this.#bytes.copy(part, 0, start, this.position);
  }

  readBoolean(): boolean {
    return this.readUnsignedByte() !== 0;
  }

  readByte(): number {
    return this.#bytes.readInt8(this.#take(1));
  }

  readUnsignedByte(): number {
    return this.#bytes[this.#take(1)];
  }

  readShort(): number {
    return this.#bytes.readInt16BE(this.#take(2));
  }

  readUnsignedShort(): number {
    return this.#bytes.readUInt16BE(this.#take(2));
  }

  readInt(): number {
    return this.#bytes.readInt32BE(this.#take(4));
  }

  readLong(): bigint {
    return this.#bytes.readBigInt64BE(this.#take(8));
  }

  readFloat(): number {
    return this.#bytes.readFloatBE(this.#take(4));
  }

  readDouble(): number {
    return this.#bytes.readDoubleBE(this.#take(8));
  }

  readUTF(): string {
    const start = this.#take(this.readUnsignedShort());
    const bytes = this.#bytes;
    const end = this.position;
    const units: number[] = [];
    for (let at = start; at < end;) {
      const first = bytes[at++];
      const more = bytesAfter(first);
      let unit = more === 0 ? first : first & (0x3f >> more);
      let valid = more >= 0 && at + more <= end;
      for (let i = 0; i < more; i++) {
        valid &&= bytes[at] >> 6 === 2;
        unit = (unit << 6) | (bytes[at++] & 0x3f);
      }
      if (!valid) throw new RangeError("readUTF met malformed input: writeUTF did not write it.");
      units.push(unit);
    }
    return String.fromCharCode(...units);
  }

  #take(count: number): number {
    if (count > this.available()) {
      throw new EndOfInput(`End of input: wanted ${count} more bytes, found ${this.available()}.`);
    }
    this.position += count;
    return this.position - count;
  }
}

/** How many more bytes a character has that starts with this one, or -1 if none does. */
function bytesAfter(first: number): number {
  if (first < 0x80) return 0;
  if (first >> 5 === 0b110) return 1;
  return first >> 4 === 0b1110 ? 2 : -1;
}

export function readBytes(input: DataInput, length: number): Uint8Array {
  if (length < 0) throw new RangeError(`Read a negative length, ${length}.`);
  const bytes = Buffer.allocUnsafe(length);
  input.readFully(bytes);
  return bytes;
}
