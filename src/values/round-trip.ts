import { DataInputBuffer, EndOfInput } from "../hadoop/io/data-input";
import { serialize } from "../hadoop/io/data-output";
import { NullWritable } from "../hadoop/io/null-writable";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { messageOf, UsageError } from "../support/usage-error";
import { classNameOf, classOf, field } from "./classes";

/** Copies a Writable as a cluster does. */
export function roundTrip<T extends Writable>(source: T): T {
  const bytes = bytesWrittenBy(source);
  return readInto(construct(source.constructor as WritableClass<T>), bytes);
}

export function construct<T extends Writable>(type: WritableClass<T>): T {
  if (type === (NullWritable as unknown)) return NullWritable.get() as Writable as T;
  try {
    return new type();
  } catch (cause) {
    throw new UsageError(
      `${type.name} cannot be built without arguments (${messageOf(cause)}). ` +
        "Hadoop needs that to read it back: give each constructor parameter a default.",
      { cause },
    );
  }
}

const sharedByClass = new WeakMap<object, [string, unknown][]>();

/** The fields whose default is one object for all instances. readFields may fill it in place. */
export function sharedDefaults(type: WritableClass): readonly [key: string, value: unknown][] {
  let shared = sharedByClass.get(type);
  if (!shared) {
    const other = construct(type);
    const isContainer = (value: unknown): boolean =>
      isObject(value) && ["scalar", "array", "map", "set"].includes(classOf(value).kind);
    shared = Object.entries(construct(type)).filter(
      ([key, value]) => isContainer(value) && value === field(other, key),
    );
    sharedByClass.set(type, shared);
  }
  return shared;
}

export function bytesWrittenBy(source: Writable): Uint8Array {
  try {
    return serialize(source);
  } catch (cause) {
    throw new UsageError(`${classNameOf(source)}.write() failed: ${messageOf(cause)}`, { cause });
  }
}

export function readInto<T extends Writable>(target: T, bytes: Uint8Array): T {
  const input = new DataInputBuffer(bytes);
  try {
    target.readFields(input);
  } catch (cause) {
    const problem =
      cause instanceof EndOfInput
        ? `read more bytes than the ${bytes.length} that write() wrote.`
        : `failed (${messageOf(cause)}) on an object built without arguments, whose fields may need defaults.`;
    throw lopsided(target, problem, { cause });
  }
  if (input.available() === 0) return target;
  const read = bytes.length - input.available();
  throw lopsided(target, `read fewer bytes than write() wrote: ${read} of ${bytes.length}.`);
}

function lopsided(target: Writable, problem: string, options?: ErrorOptions): UsageError {
  return new UsageError(
    `${classNameOf(target)}.readFields() ${problem} ` +
      "It must read the fields that write() writes, with the same types and in the same order.",
    options,
  );
}
