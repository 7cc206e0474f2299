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

export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

// Registered, so that it is known to a second copy of this package, as after jest.resetModules().
const BUILT_IN = Symbol.for("mrmock.builtIn");

export function markBuiltIn(...classes: { name: string; prototype: object }[]): void {
  for (const type of classes) {
    Object.defineProperty(type, BUILT_IN, { value: type });
    // Jest's toEqual and sinon tell classes apart by this tag. lodash's isEqual needs it writable.
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, writable: true });
  }
}

/** True for Text itself, false for a user's subclass of it. */
export function isBuiltIn(type: object): boolean {
  return (type as { [BUILT_IN]?: object })[BUILT_IN] === type;
}

export function javaName(type: { name: string }): string {
  return isBuiltIn(type) ? `org.apache.hadoop.io.${type.name}` : type.name;
}
