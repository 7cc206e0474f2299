import { Buffer, isUtf8 } from "node:buffer";
import { types } from "node:util";
import { hashBytes, spacedHex } from "./bytes-writable";
import { checkNothingMore, checkRange, checkString, wrongType } from "./checks";
import { type DataInput, readBytes } from "./data-input";
import type { DataOutput } from "./data-output";
import { HOLDS, markScalar, Scalar } from "./scalar";
import { INSPECT } from "./writable";
import { WritableUtils } from "./writable-utils";

/**
 * UTF-8 text. Bytes that are not UTF-8 are kept as they are.
 * @example
 * const word = new Text();
 * word.set("dog");
 */
export class Text extends Scalar<string> {
  declare private readonly brand: never;
  /** A string whenever the bytes are UTF-8, so that equal texts have equal fields. */
  declare protected value: string | Uint8Array;

  constructor(value: string | Uint8Array | Text = "", offset?: number, length?: number) {
    super();
    this.value = toContent(value, offset, length);
  }

  /** Writes a string of any length, as a Text writes itself. */
  static writeString(out: DataOutput, value: string, ...extra: []): void {
    checkNothingMore("Text.writeString()", extra, "Check the length yourself.");
    new Text(checkString(value, "Text.writeString")).write(out);
  }

  /** Reads a string that `writeString` or a Text wrote. */
  static readString(input: DataInput, ...extra: []): string {
    checkNothingMore("Text.readString()", extra, "Check the length yourself.");
    return new Text(readBytes(input, WritableUtils.readVInt(input))).toString();
  }

  override get(): string {
    return this.value.toString();
  }

  /** Bytes may be followed by an offset and a length. */
  set(value: string | Uint8Array | Text, offset?: number, length?: number): void {
    this.value = toContent(value, offset, length);
  }

  /** A copy of exactly the content. Hadoop's may have the tail of an earlier text after it. */
  getBytes(): Uint8Array {
    return Buffer.from(this.value);
  }

  /** The length in bytes. */
  getLength(): number {
    return Buffer.byteLength(this.value);
  }

  write(out: DataOutput): void {
    const bytes = this.getBytes();
    WritableUtils.writeVInt(out, bytes.length);
    out.write(bytes);
  }

  readFields(input: DataInput): void {
    this.value = toContent(readBytes(input, WritableUtils.readVInt(input)));
  }

  override compareTo(other: Text): number {
    return typeof this.value === "string" && typeof other.value === "string"
      ? compareAsUtf8(this.value, other.value)
      : Buffer.compare(this.getBytes(), other.getBytes());
  }

  override equals(other: unknown): boolean {
    return other instanceof Text && this.compareTo(other) === 0;
  }

  hashCode(): number {
    const { value } = this;
    if (typeof value !== "string" || /[^ -~]/.test(value)) return hashBytes(this.getBytes());
    // These characters are their own bytes, so no buffer is needed.
    let hash = 1;
    for (let at = 0; at < value.length; at++) {
      hash = (Math.imul(31, hash) + value.charCodeAt(at)) | 0;
    }
    return hash;
  }

  override toString(): string {
    return this.value.toString();
  }

  override [INSPECT](): string {
    const { value } = this;
    const shown = typeof value === "string" ? JSON.stringify(value) : `bytes ${spacedHex(value)}`;
    return `${this.constructor.name}(${shown})`;
  }
}

markScalar("text", Text);

type Content = string | Uint8Array;

function toContent(source: string | Uint8Array | Text, offset?: number, length?: number): Content {
  if (offset !== undefined) source = checkRange("Text", source as Uint8Array, offset, length);
  if (typeof source === "string") return wellFormed(source);
  if ((source as Partial<Text> | null)?.[HOLDS] === "text") {
    const content = (source as Text)["value"];
    return typeof content === "string" ? content : Buffer.from(content);
  }
  if (!types.isUint8Array(source)) throw wrongType("Text", "a string, bytes or a Text", source);
  const bytes = Buffer.from(source);
  return isUtf8(bytes) ? bytes.toString() : bytes;
}

/** Java's encoder turns a lone surrogate into a question mark. */
export function wellFormed(text: string): string {
  return text.isWellFormed() ? text : text.replace(/\p{Surrogate}/gu, "?");
}

/** UTF-8 order is UTF-16 order, except that surrogates come after all other units. */
export function compareAsUtf8(a: string, b: string): number {
  if (a === b) return 0;
  const shared = a.length < b.length ? a.length : b.length;
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return rank(x) - rank(y);
  }
  return a.length - b.length;
}

function rank(unit: number): number {
  return unit >= 0xd800 && unit < 0xe000 ? unit + 0x10000 : unit;
}
