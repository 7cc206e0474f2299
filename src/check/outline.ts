import { DataOutputBuffer } from "../hadoop/io/data-output";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { classOf } from "../values/classes";
import { field, fieldsOf } from "../values/content";
import { readInFixedOrder } from "../values/fixed-order";
import { format } from "../values/format";
import { Opaque } from "../values/opaque";
import { textIn } from "../values/plain";
import { Serialized } from "../values/serialized";
import { Wrapper } from "../values/wrapper";

export interface Figure {
  readonly value: number;
  readonly isFloat: boolean;
  /** How it was spelled, if it stood in a text. */
  readonly text?: string;
}

/** A value taken apart into the numbers that rounding may have touched, and everything else. */
export class Outline {
  shape = "";
  readonly figures: Figure[] = [];
  /** The parts that have no numbers in reach. */
  readonly others: unknown[] = [];
  private readonly ancestors = new Set<object>();

  constructor(value: unknown) {
    this.add(value, false);
  }

  addNumber(value: number, isFloat: boolean, text?: string): void {
    this.shape += "#";
    this.figures.push({ value, isFloat, text });
  }

  addText(text: string): void {
    text.split(/(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i).forEach((part, i) => {
      if (i % 2 === 0) this.shape += JSON.stringify(part);
      // A long run of digits is an id, which a number could not hold.
      else if (/^-?\d{16,}$/.test(part)) this.shape += part;
      else this.addNumber(Number(part), false, part);
    });
  }

  /** A Writable's field that is exactly a float was most likely written as one. */
  private add(value: unknown, isInWritable: boolean): void {
    const text = textIn(value);
    if (text !== undefined) return this.addText(text);
    if (typeof value === "number") {
      return this.addNumber(value, isInWritable && value % 1 !== 0 && Math.fround(value) === value);
    }
    if (!isObject(value) || this.ancestors.has(value) || value instanceof Opaque)
      return this.addOther(value);
    this.ancestors.add(value);
    this.shape += `${classOf(value).name}(`;
    this.addParts(value, isInWritable);
    this.shape += ")";
    this.ancestors.delete(value);
  }

  private addParts(value: object, isInWritable: boolean): void {
    const { name, kind } = classOf(value);
    if (value instanceof Wrapper) this.add(value.content, true);
    else if (kind === "scalar" || value instanceof Serialized) {
      const out = new OutlineOutput(this);
      (value instanceof Serialized
        ? readInFixedOrder(value.type.prototype.constructor as WritableClass, value.bytes)
        : (value as Writable)
      ).write(out);
      this.shape += out.toBytes().join();
    } else if (name === "Float64Array" || name === "Float32Array") {
      for (const item of value as Float64Array) this.addNumber(item, name === "Float32Array");
    } else if (kind === "map" || kind === "set") {
      for (const member of sortedBy([...(value as Set<unknown>)], format))
        this.add(member, isInWritable);
    } else if (kind === "array" || kind === "object" || kind === "writable") {
      for (const key of sortedBy(fieldsOf(value, kind), String)) {
        this.shape += ` ${String(key)}:`;
        this.add(field(value, key), isInWritable || kind === "writable");
      }
    } else this.addOther(value);
  }

  private addOther(value: unknown): void {
    this.shape += format(value);
    this.others.push(value);
  }
}

function sortedBy<T>(items: T[], nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, name: nameOf(item) }))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
    .map(({ item }) => item);
}

/** Takes the floats and the texts out of a Writable's bytes. */
class OutlineOutput extends DataOutputBuffer {
  constructor(private readonly outline: Outline) {
    super();
  }

  override writeFloat(value: number): void {
    this.outline.addNumber(value, true);
  }

  override writeDouble(value: number): void {
    this.outline.addNumber(value, false);
  }

  override writeUTF(value: string): void {
    this.outline.addText(value);
  }
}
