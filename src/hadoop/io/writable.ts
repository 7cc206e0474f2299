import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";

/** A value that serializes itself. Its class must be constructible without arguments. */
export interface Writable {
  write(out: DataOutput): void;
  readFields(input: DataInput): void;
}

/** A Writable that can be a key in the shuffle. */
export interface WritableComparable<T = never> extends Writable {
  compareTo(other: T): number;
}

/** A Writable class, which can be built without arguments. */
export type WritableClass<T extends Writable = Writable> = new () => T;

export function isWritable(value: unknown): value is Writable {
  const candidate = value as Partial<Writable> | null | undefined;
  return typeof candidate?.write === "function" && typeof candidate.readFields === "function";
}
