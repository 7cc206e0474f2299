import { Buffer } from "node:buffer";
import { DataInputBuffer, EndOfInput, latin1 } from "../../hadoop/io/data-input";
import { DataOutputBuffer } from "../../hadoop/io/data-output";
import { NullWritable } from "../../hadoop/io/null-writable";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { messageOf, UsageError } from "../../support/usage-error";
import { classNameOf, classOf, isPlainObject } from "./classes";
import { field } from "./content";
import { Copier } from "./copier";

/** Bytes, as a string with one character for each. It takes a sixth of the memory of a Buffer. */
export type ByteString = string;

export function bytesWrittenBy(source: Writable, out = new DataOutputBuffer()): ByteString {
  out.reset();
  try {
    source.write(out);
  } catch (cause) {
    throw new UsageError(`${classNameOf(source)}.write() failed: ${messageOf(cause)}`, { cause });
  }
  return latin1(out.getData(), 0, out.getLength());
}

/** A new object that has read these bytes. */
export function readBack<T extends Writable>(type: WritableClass<T>, bytes: ByteString): T {
  return readInto(construct(type), bytes);
}

export function readInto<T extends Writable>(
  target: T,
  bytes: ByteString,
  input = new DataInputBuffer(Buffer.from(bytes, "latin1")),
): T {
  try {
    target.readFields(input);
  } catch (cause) {
    const problem =
      cause instanceof EndOfInput
        ? `read more bytes than the ${bytes.length} that write() wrote.`
        : `failed (${messageOf(cause)}) on an object built without arguments, whose fields may need defaults.`;
    throw badRead(target, problem, { cause });
  }
  if (input.available() === 0) return target;
  const read = bytes.length - input.available();
  throw badRead(target, `read fewer bytes than write() wrote: ${read} of ${bytes.length}.`);
}

function badRead(target: Writable, problem: string, options?: ErrorOptions): UsageError {
  return new UsageError(
    `${classNameOf(target)}.readFields() ${problem} ` +
      "It must read the fields that write() writes, with the same types and in the same order.",
    options,
  );
}

const firstInstances = new WeakMap<object, Writable>();

/** A new instance of a Writable class, into which readFields() can read without changing anything else. */
export function construct<T extends Writable>(type: WritableClass<T>): T {
  if (type === (NullWritable as unknown)) return NullWritable.get() as Writable as T;
  const other = firstInstanceOf(type);
  const instance = build(type);
  ownDefaults(instance, other, 1);
  return instance;
}

function firstInstanceOf(type: WritableClass): Writable {
  let first = firstInstances.get(type);
  if (!first) firstInstances.set(type, (first = build(type)));
  return first;
}

function build<T extends Writable>(type: WritableClass<T>): T {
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

const MAX_DEPTH = 5;

/** Replaces each default that all instances share by a copy, since readFields() may fill it in place. */
function ownDefaults(instance: object, other: object, depth: number): void {
  for (const key of Object.keys(instance)) {
    const [own, others] = [field(instance, key), field(other, key)];
    if (!isObject(own) || !isObject(others)) continue;
    if (own === others) Reflect.set(instance, key, new DefaultCopier().copy(own));
    else if (depth < MAX_DEPTH && classOf(own).kind !== "bytes")
      ownDefaults(own, others, depth + 1);
  }
}

/** Copies containers and Writables. An instance of any other class may be a constant, and stays. */
class DefaultCopier extends Copier {
  protected copyPart(value: unknown, depth: number): unknown {
    if (!isObject(value) || Object.isFrozen(value)) return value;
    const info = classOf(value);
    if (info.kind === "writable" && info.isHidden) {
      return readBack(value.constructor as WritableClass, bytesWrittenBy(value as Writable));
    }
    const stays = info.id === "NullWritable" || (info.kind === "object" && !isPlainObject(value));
    return stays || info.isHidden ? value : this.copyStructure(value, info, depth);
  }
}
