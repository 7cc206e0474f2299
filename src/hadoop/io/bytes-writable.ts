import { Buffer } from "node:buffer";
import { checkNothingMore, checkRange } from "./checks";
import { type DataInput, readBytes } from "./data-input";
import type { DataOutput } from "./data-output";
import { INSPECT, markBuiltIn, type WritableComparable } from "./writable";

/** A sequence of bytes. It copies what it is given and what it returns. */
export class BytesWritable implements WritableComparable<BytesWritable> {
  declare private readonly brand: never;
  declare private bytes: Uint8Array;

  constructor(bytes: Uint8Array = Buffer.alloc(0), length?: number, ...extra: []) {
    checkNothingMore("new BytesWritable()", extra, "Call set(bytes, offset, length).");
    this.bytes = Buffer.from(
      checkRange("BytesWritable", bytes, length === undefined ? undefined : 0, length),
    );
  }

  /** The same as `getBytes()`. */
  get(): Uint8Array {
    return this.getBytes();
  }

  /** A copy of exactly the content. */
  getBytes(): Uint8Array {
    return Buffer.from(this.bytes);
  }

  /** The number of bytes. */
  getLength(): number {
    return this.bytes.length;
  }

  /** Copies all of the bytes, or `length` of them from `offset` on. */
  set(bytes: Uint8Array, offset?: number, length?: number): void {
    this.bytes = Buffer.from(checkRange("BytesWritable.set", bytes, offset, length));
  }

  write(out: DataOutput): void {
    out.writeInt(this.bytes.length);
    out.write(this.bytes);
  }

  readFields(input: DataInput): void {
    this.bytes = readBytes(input, input.readInt());
  }

  compareTo(other: BytesWritable): number {
    return Buffer.compare(this.bytes, other.bytes);
  }

  /** Whether the other is a BytesWritable with the same bytes. */
  equals(other: unknown): boolean {
    return other instanceof BytesWritable && this.compareTo(other) === 0;
  }

  /** Hadoop's hash of the bytes, which picks the reducer. */
  hashCode(): number {
    return hashBytes(this.bytes);
  }

  toString(): string {
    return spacedHex(this.bytes);
  }

  [INSPECT](): string {
    return `${this.constructor.name}(${this.toString()})`;
  }
}

markBuiltIn(BytesWritable);

/** Hadoop's WritableComparator.hashBytes, in which bytes are signed. */
export function hashBytes(bytes: Uint8Array): number {
  let hash = 1;
  for (let i = 0; i < bytes.length; i++) hash = (31 * hash + ((bytes[i] << 24) >> 24)) | 0;
  return hash;
}

export function spacedHex(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString("hex")
    .replace(/..(?!$)/g, "$& ");
}
