import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";
import { INSPECT, isBuiltIn, markBuiltIn, type WritableComparable } from "./writable";

/** Names the sort of plain value that a Scalar holds. */
export const HOLDS: unique symbol = Symbol.for("mrmock.holds");

/** The sort of plain value that a Scalar holds. */
export type Holds = "text" | "integer" | "float" | "double" | "boolean";

/** A Writable that holds one string, number, bigint or boolean. */
export abstract class Scalar<T = unknown> implements WritableComparable {
  /** Each class sets this in its own constructor: a shared one would be slow for all of them. */
  declare protected value: unknown;

  declare readonly [HOLDS]: Holds;
  /** Replaces what it holds. A value that it cannot hold is an error. */
  abstract set(value: T): void;
  abstract write(out: DataOutput): void;
  abstract readFields(input: DataInput): void;
  /** Hadoop's hash of the value, which picks the reducer. */
  abstract hashCode(): number;

  /** What it holds. */
  get(): T {
    return this.value as T;
  }

  /** Whether the other has the same built-in class, and holds the same. */
  equals(other: unknown): boolean {
    return isScalar(other) && builtInOf(other) === builtInOf(this) && this.value === other.value;
  }

  compareTo(other: this): number {
    return compareNumbers(this.value as number, other.value as number);
  }

  toString(): string {
    return String(this.value);
  }

  [INSPECT](): string {
    return `${this.constructor.name}(${this.toString()})`;
  }
}

export function markScalar(holds: Holds, ...classes: { name: string; prototype: Scalar }[]): void {
  markBuiltIn(...classes);
  for (const { prototype } of classes) Object.defineProperty(prototype, HOLDS, { value: holds });
}

/** A subclass of IntWritable equals an IntWritable, as in Java. */
function builtInOf(scalar: Scalar): object {
  let type: object = scalar.constructor;
  while (!isBuiltIn(type)) type = Object.getPrototypeOf(type) as object;
  return type;
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === "object" && value !== null && (value as Scalar)[HOLDS] !== undefined;
}

/** What a Scalar holds: the same as get(), except for the bytes of a Text that is not UTF-8. */
export function contentOf(scalar: Scalar): unknown {
  return scalar["value"];
}

/** Java's Double.compare: -0 sorts before 0, and NaN last. */
export function compareNumbers(a: number | bigint, b: number | bigint): number {
  if (a < b) return -1;
  if (a > b) return 1;
  if (a !== a || b !== b) return Number(a !== a) - Number(b !== b);
  return a === 0 ? Number(Object.is(b, -0)) - Number(Object.is(a, -0)) : 0;
}
