import { DataOutputBuffer } from "../../hadoop/io/data-output";
import { isWritable } from "../../hadoop/io/writable";
import { classOf, field, fieldsOf, isObject } from "../../values/classes";
import { format } from "../../values/format";
import { textIn } from "../../verification/messages/difference";

// The order of a floating-point sum changes its last digits. That is no fault of the job.

/** A generous bound on the relative error that rounding gathers. */
const DOUBLE = 1e-11;
const FLOAT = 1e-5;

interface Figure {
  readonly value: number;
  /** 0 for a whole number, or for a short decimal in a text, such as a version. */
  readonly error: number;
  /** How it was spelled, if it stood in a text. */
  readonly text?: string;
}

/** A value taken apart into the numbers that rounding may have touched, and everything else. */
export class Outline {
  shape = "";
  readonly figures: Figure[] = [];
  private readonly seen = new Set<object>();

  constructor(value: unknown) {
    this.add(value);
  }

  /** How far a sum of such values may be off, even where they cancel each other out. */
  get slack(): number {
    const slackOf = ({ value, error, text }: Figure): number =>
      Math.abs(value) * (text?.includes(".") ? DOUBLE : error);
    return this.figures.reduce((sum, figure) => sum + (slackOf(figure) % Infinity || 0), 0) / 100;
  }

  isCloseTo(other: Outline, slack: number): boolean {
    if (this.shape !== other.shape || this.figures.length !== other.figures.length) return false;
    return this.figures.every((a, i) => {
      const b = other.figures[i];
      const error = Math.max(a.error, b.error);
      if (error === 0) return a.text === b.text && a.value === b.value;
      const gap = Math.abs(a.value - b.value);
      return (
        Object.is(a.value, b.value) || (gap < Infinity && gap <= slack + error * Math.abs(a.value))
      );
    });
  }

  addNumber(value: number, error: number, text?: string): void {
    this.shape += "\0";
    this.figures.push({ value, error, text });
  }

  addText(text: string): void {
    text.split(/(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i).forEach((part, i) => {
      if (i % 2 === 0) this.shape += part;
      else this.addNumber(Number(part), errorInText(part), part);
    });
  }

  private add(value: unknown): void {
    const text = textIn(value);
    if (typeof value === "number")
      return this.addNumber(value, Number.isSafeInteger(value) ? 0 : DOUBLE);
    if (text !== undefined) return this.addText(`"${text}"`);
    if (!isObject(value) || this.seen.has(value)) return void (this.shape += format(value));
    this.seen.add(value);
    const { name, kind, isHidden } = classOf(value);
    this.shape += `${name}(`;
    if (isWritable(value)) {
      const out = new OutlineOutput(this);
      value.write(out);
      this.shape += out.toBytes().join();
    } else if (kind === "map" || kind === "set") {
      this.add(
        [...(value as Set<unknown>)]
          .map((member) => [format(member), member])
          .sort()
          .map(([, m]) => m),
      );
    } else if ((kind === "array" || kind === "object") && !isHidden) {
      for (const key of fieldsOf(value, kind).sort((a, b) => (String(a) < String(b) ? -1 : 1))) {
        this.shape += ` ${String(key)}:`;
        this.add(field(value, key));
      }
    } else this.shape += format(value);
    this.shape += ")";
  }
}

/** A decimal of seven digits or more looks computed; below ten it may have been a float. */
function errorInText(text: string): number {
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;
  return !text.includes(".") || digits < 7 ? 0 : digits < 10 ? FLOAT / 10 : DOUBLE;
}

/** Takes the floats out of a Writable's bytes. */
class OutlineOutput extends DataOutputBuffer {
  constructor(private readonly outline: Outline) {
    super();
  }

  override writeFloat(value: number): void {
    this.outline.addNumber(value, FLOAT);
  }

  override writeDouble(value: number): void {
    this.outline.addNumber(value, Number.isSafeInteger(value) ? 0 : DOUBLE);
  }

  override writeUTF(value: string): void {
    this.outline.addText(`"${value}"`);
  }
}
