import { isUtf8 } from "node:buffer";
import { constructorOf } from "../../core/values/kinds/classify";
import { keyOf } from "../../core/values/lookup/key";
import { unwrap } from "../../core/values/plain";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import {
  classNameIn,
  isContainer,
  isWritableNode,
  kindOf,
  type Node,
  type Snapshot,
} from "../../core/values/tree";
import { readInFixedOrder } from "../../core/values/writables/fixed-order";
import { DataOutputBuffer, serialize } from "../../hadoop/io/data-output";
import { VIntWritable } from "../../hadoop/io/integers";
import { Text } from "../../hadoop/io/text";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { compareTexts } from "../../support/text";

/** A number in a value. */
export interface FoundNumber {
  readonly value: number;
  readonly isFloat: boolean;
  /** How it was spelled, if it stood in a text. */
  readonly text?: string;
}

/** A snapshot taken apart into the numbers that rounding may have touched, and everything else. */
export class Outline extends DataOutputBuffer {
  /** All but the numbers, each of which is a # in it. */
  shape = "";
  readonly numbers: FoundNumber[] = [];
  /** The parts that have no numbers in reach. */
  readonly others: Snapshot[] = [];

  constructor(snapshot: Snapshot) {
    super();
    this.add(snapshot, []);
    this.shape += this.toBytes().join();
  }

  private add(value: Snapshot, ancestors: readonly Node[]): void {
    if (typeof value === "string") return this.writeUTF(value);
    if (typeof value === "number") return this.writeDouble(value);
    this.shape += `${classNameIn(value)}(`;
    this.addContent(value, ancestors);
    this.shape += ")";
  }

  private addContent(value: Snapshot, ancestors: readonly Node[]): void {
    // A Writable shows its numbers by writing them to this outline.
    if (isWritableNode(value)) {
      return readInFixedOrder(constructorOf<WritableClass>(value.type), value.bytes).write(this);
    }
    if (kindOf(value) === "scalar") return (restore(value) as Writable).write(this);
    if (kindOf(value) === "wrapper") return this.add(unwrap(value), ancestors);
    if (classNameIn(value) === "Float64Array") {
      return (restore(value) as Float64Array).forEach((number) => this.writeDouble(number));
    }
    if (classNameIn(value) === "Float32Array") {
      return (restore(value) as Float32Array).forEach((number) => this.writeFloat(number));
    }
    if (isContainer(value) && !ancestors.includes(value)) {
      return this.addChildren(value, [...ancestors, value]);
    }
    this.shape += print(value);
    this.others.push(value);
  }

  private addChildren(node: Node, ancestors: readonly Node[]): void {
    const { type, atom = "", items = [], fields = [], members = [] } = node;
    // An array with holes has its length there.
    this.shape += String(atom);
    const named = Array.from(fields, ([key, part]) => ({ label: String(key), part }));
    const ranked = members.map((part) => ({
      part,
      rank: keyOf(type.kind === "map" ? (part as Node).items![0] : part),
    }));
    for (const item of items) this.add(item, ancestors);
    for (const { label, part } of named.sort((a, b) => compareTexts(a.label, b.label))) {
      this.shape += ` ${label}:`;
      this.add(part, ancestors);
    }
    for (const { part } of ranked.sort((a, b) => compareTexts(a.rank, b.rank))) {
      this.add(part, ancestors);
    }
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
