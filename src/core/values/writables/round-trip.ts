import { Buffer } from "node:buffer";
import { DataInputBuffer, EndOfInput } from "../../../hadoop/io/data-input";
import { DataOutputBuffer } from "../../../hadoop/io/data-output";
import { NullWritable } from "../../../hadoop/io/null-writable";
import { isWritable, type Writable, type WritableClass } from "../../../hadoop/io/writable";
import { isObject } from "../../../support/is";
import { entryOf } from "../../../support/lists";
import { messageOf, UsageError } from "../../../support/usage";
import { classNameOf, classOf, isHidden, isPlainObject } from "../kinds/classify";
import { field } from "../kinds/reflect";
import { restore } from "../restore";
import { referenceTo, type Rules, snapshot } from "../snapshot";
import type { ByteString } from "../tree";

export function bytesWrittenBy(source: Writable, out = new DataOutputBuffer()): ByteString {
  out.reset();
  try {
    source.write(out);
  } catch (cause) {
    throw new UsageError(`${classNameOf(source)}.write() failed: ${messageOf(cause)}`, { cause });
  }
  return (out.getData() as Buffer).toString("latin1", 0, out.getLength());
}

/** A new object that has read these bytes. */
export function readBack<T extends Writable>(type: WritableClass<T>, bytes: ByteString): T {
  return readInto(construct(type), bytes);
}

export function readInto<T extends Writable>(
  target: T,
  bytes: ByteString,
  input = inputOf(bytes),
): T {
  const badRead = (problem: string, options?: ErrorOptions): UsageError =>
    new UsageError(`${classNameOf(target)}.readFields() ${problem} ${READ_ADVICE}`, options);
  try {
    target.readFields(input);
  } catch (cause) {
    const tooMuch = `read more bytes than the ${bytes.length} that write() wrote.`;
    const failed = `failed (${messageOf(cause)}) on an object built without arguments, whose fields may need defaults.`;
    throw badRead(cause instanceof EndOfInput ? tooMuch : failed, { cause });
  }
  const read = bytes.length - input.available();
  if (read === bytes.length) return target;
  throw badRead(`read fewer bytes than write() wrote: ${read} of ${bytes.length}.`);
}

const READ_ADVICE =
  "It must read the fields that write() writes, with the same types and in the same order.";

export function inputOf(bytes: ByteString): DataInputBuffer {
  return new DataInputBuffer(Buffer.from(bytes, "latin1"));
}

const firstInstances = new WeakMap<object, Writable>();

/**
 * A new instance of a Writable class, into which readFields() can read without changing anything
 * else.
 */
export function construct<T extends Writable>(type: WritableClass<T>): T {
  if (type === (NullWritable as unknown)) return NullWritable.get() as Writable as T;
  try {
    const other = entryOf(firstInstances, type, () => new type());
    const instance = new type();
    ownDefaults(instance, other, 1);
    return instance;
  } catch (cause) {
    throw new UsageError(
      `${type.name} cannot be built without arguments (${messageOf(cause)}). ` +
        "Hadoop needs that to read it back: give each constructor parameter a default.",
      { cause },
    );
  }
}

const MAX_DEPTH = 5;

/**
 * Replaces each default that all instances share by a copy, since readFields() may fill it in
 * place.
 */
function ownDefaults(instance: object, other: object, depth: number): void {
  for (const key of Object.keys(instance)) {
    const own = field(instance, key);
    const others = field(other, key);
    if (!isObject(own) || !isObject(others)) continue;
    if (own === others) Reflect.set(instance, key, copyOfDefault(own));
    else if (depth < MAX_DEPTH && !ArrayBuffer.isView(own)) ownDefaults(own, others, depth + 1);
  }
}

function copyOfDefault(shared: object): unknown {
  return restore(snapshot(shared, DEFAULTS, { isLoose: true }));
}

/** Copies containers and Writables. An instance of any other class may be a constant, and stays. */
const DEFAULTS: Rules = {
  replace(part) {
    if (!isObject(part)) return;
    const isInstance = classOf(part).kind === "object" && !isPlainObject(part);
    if (isInstance || Object.isFrozen(part)) return referenceTo(part);
    if (!isWritable(part) || !isHidden(part)) return;
    return referenceTo(readBack(part.constructor as WritableClass, bytesWrittenBy(part)));
  },
};
