import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";

/** A value that serializes itself. Its class must be constructible without arguments. */
export interface Writable {
  /** Writes all fields, in the order in which `readFields` reads them. */
  write(out: DataOutput): void;
  /**
   * Reads what `write` wrote. It must replace all of the earlier value, since Hadoop reuses the
   * object.
   */
  readFields(input: DataInput): void;
}

/** A Writable that can be a key in the shuffle. */
export interface WritableComparable<T = never> extends Writable {
  /** Below zero if this key sorts before the other, zero if they are equal, or above. */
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

/**
 * The classes that a map can name in its bytes, by their Java names: the built-in Writables, and
 * those that are registered.
 */
export const classByName = new Map<string, WritableClass>();

export function markBuiltIn(...classes: { name: string; prototype: object }[]): void {
  for (const type of classes) {
    Object.defineProperty(type, BUILT_IN, { value: type });
    // Jest's toEqual and sinon tell classes apart by this tag. lodash's isEqual needs it writable.
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, writable: true });
    if (isWritable(type.prototype)) classByName.set(javaName(type), type as WritableClass);
  }
}

/** True for Text itself, false for a user's subclass of it. */
export function isBuiltIn(type: object): boolean {
  return (type as { [BUILT_IN]?: object })[BUILT_IN] === type;
}

export function javaName(type: { name: string }): string {
  return isBuiltIn(type) ? `org.apache.hadoop.io.${type.name}` : type.name;
}
