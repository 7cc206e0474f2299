import { isUtf8 } from "node:buffer";
import { DataOutputBuffer, serialize } from "../../hadoop/io/data-output";
import { VIntWritable } from "../../hadoop/io/integers";
import { Text } from "../../hadoop/io/text";

/** A number in a value. */
export interface FoundNumber {
  readonly value: number;
  readonly isFloat: boolean;
  /** How it was spelled, if it stood in a text. */
  readonly text?: string;
}

/**
 * A DataOutput that keeps apart the floats, the doubles and the numbers in texts that are written
 * to it.
 */
export class NumberFinder extends DataOutputBuffer {
  /** The texts and single bytes, with a # for each number. Any other bytes are in the buffer. */
  shape = "";
  readonly numbers: FoundNumber[] = [];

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
    const prefix = `<${serialize(new VIntWritable(bytes.length)).join("><")}>`;
    if (offset !== undefined || !this.shape.endsWith(prefix) || !isUtf8(bytes)) {
      return super.write(bytes, offset, length);
    }
    this.shape = this.shape.slice(0, -prefix.length);
    this.writeUTF(new Text(bytes).toString());
  }

  private addNumber(number: FoundNumber): void {
    this.shape += "#";
    this.numbers.push(number);
  }
}
