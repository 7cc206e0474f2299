import { types } from "node:util";
import { IntWritable } from "../hadoop/io/integers";
import { contentOf, type Scalar } from "../hadoop/io/scalar";
import { Text } from "../hadoop/io/text";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { UsageError } from "../support/usage-error";
import { bytesOf, classIdOf, type ClassInfo, classOf, field, fieldsOf, isClass } from "./classes";
import { type Cloneable, needsClone } from "./content";
import { isMatcher } from "./matcher";
import { bytesWrittenBy, roundTrip, sharedDefaults } from "./round-trip";

const MAX_NESTING = 1000;

const { create, defineProperty, getPrototypeOf, setPrototypeOf } = Object;
const { propertyIsEnumerable } = Object.prototype;

/**
 * When the last object of a shape is collected, as happens between tests, V8 throws away the code
 * that it optimized for that shape. These two stay.
 */
export const KEEP_ALIVE = [new Text(), new IntWritable()];

/** A copy of the same class and content, which shares nothing that can change. */
export function copy<T>(value: T): T {
  if (!isObject(value)) return typeof value === "function" ? keepClass(value) : value;
  // Nearly every write has these two classes; naming them lets V8 inline the copy.
  const type: unknown = value.constructor;
  if (type === Text) return new Text(value as object as Text) as T;
  if (type === IntWritable) return new IntWritable((value as object as IntWritable).get()) as T;
  return new Copier().copy(value, 1) as T;
}

/** One deep copy. It keeps cycles and shared parts as they are. */
export class Copier {
  private copies: Map<object, object> | undefined;

  copy(value: unknown, depth: number): unknown {
    if (!isObject(value)) return typeof value === "function" ? keepClass(value) : value;
    if (isMatcher(value)) return this.copyMatcher(value);
    const info = classOf(value);
    if (info.kind === "scalar") {
      return new (value.constructor as new (content: unknown) => Scalar)(
        contentOf(value as Scalar),
      );
    }
    if (info.kind === "writable") return this.copyWritable(value as Writable, depth);
    if (needsClone(value)) return cloneOf(value);
    if (info.isHidden) throw hidden(info.name);
    if (info.id === "ArrayWritable") this.checkArrayWritable(value as Writable);
    return this.copyStructure(value, depth);
  }

  protected copyMatcher(_matcher: object): unknown {
    throw new UsageError(
      "A matcher was passed as a real value. Matchers belong in a verification: " +
        "verify(context).write(any(), 1), not context.write(any(), 1).",
    );
  }

  protected copyWritable(value: Writable, _depth: number): Writable {
    const target = roundTrip(value);
    for (const [key, shared] of sharedDefaults(value.constructor as WritableClass)) {
      if (field(target, key) === shared) Reflect.set(target, key, copy(shared));
    }
    return target;
  }

  /** It is copied by its fields, so its write() would otherwise never see a value of a wrong class. */
  protected checkArrayWritable(value: Writable): void {
    bytesWrittenBy(value);
  }

  protected copyStructure(value: object, depth: number): object {
    const done = this.copies?.get(value);
    if (done) return done;
    if (depth > MAX_NESTING) {
      throw new UsageError(
        `A value is nested deeper than the limit of ${MAX_NESTING} levels. Flatten it, for instance into an array.`,
      );
    }
    const info = classOf(value);
    const target = emptyLike(value, info);
    (this.copies ??= new Map()).set(value, target);
    if (info.kind === "map") {
      for (const [key, item] of Map.prototype.entries.call(value)) {
        Map.prototype.set.call(target, this.copy(key, depth + 1), this.copy(item, depth + 1));
      }
    } else if (info.kind === "set") {
      for (const item of Set.prototype.values.call(value)) {
        Set.prototype.add.call(target, this.copy(item, depth + 1));
      }
    }
    for (const key of fieldsOf(value, info.kind)) {
      const original = field(value, key);
      if (typeof original === "function") keepClass(original, `${info.name}.${String(key)}`);
      const item = this.copy(original, depth + 1);
      const enumerable = propertyIsEnumerable.call(value, key);
      // Assigning to an inherited name, such as __proto__, could run a setter.
      if (enumerable && !(key in target)) (target as Record<PropertyKey, unknown>)[key] = item;
      else Reflect.defineProperty(target, key, { ...DATA, value: item, enumerable });
    }
    return target;
  }
}

const DATA = { writable: true, configurable: true };

function emptyLike(value: object, { kind, isBranded }: ClassInfo): object {
  const prototype = getPrototypeOf(value) as object | null;
  const as = (base: object): object => setPrototypeOf(base, prototype) as object;
  switch (kind) {
    case "array":
      return as(new Array((value as unknown[]).length));
    case "map":
      return as(new Map());
    case "set":
      return as(new Set());
    case "date":
      return as(new Date((value as Date).getTime()));
    case "regexp":
      return as(
        Object.assign(new RegExp(value as RegExp), { lastIndex: field(value, "lastIndex") }),
      );
    case "error":
      return as(defineProperty(new Error(), "stack", { ...DATA, value: (value as Error).stack }));
    case "bytes":
      return as(copyBytes(value));
    case "boxed":
      return as(Object(value.valueOf()) as object);
    default:
      return (isBranded && constructEmpty(value)) || (create(prototype) as object);
  }
}

function copyBytes(value: object): object {
  const { buffer } = bytesOf(value).slice();
  if (types.isAnyArrayBuffer(value)) return buffer;
  const view = field(globalThis, field(value, Symbol.toStringTag) as string);
  return new (view as new (buffer: ArrayBuffer) => object)(buffer);
}

/** Only its constructor can give an object its class's private methods. */
function constructEmpty(value: object): object | undefined {
  try {
    const target = new (value.constructor as new () => object)();
    const isEmpty = Reflect.ownKeys(target).every((key) => Reflect.deleteProperty(target, key));
    return isEmpty && Object.isExtensible(target) && target !== value ? target : undefined;
  } catch {
    return undefined;
  }
}

function cloneOf(value: Cloneable): unknown {
  const clone = value.clone();
  if (classIdOf(clone) === classIdOf(value)) return clone;
  throw new UsageError(`${classOf(value).name}.clone() must return an object of its own class.`);
}

function keepClass<T>(callable: T, place = "The value"): T {
  if (isClass(callable)) return callable;
  throw new UsageError(
    `${place} is a function, which cannot be copied or compared. Write its result instead, ` +
      "or give the class that holds it write() and readFields(), or clone() and equals(). " +
      "If it is a matcher, call it: any(), not any.",
  );
}

function hidden(name: string): UsageError {
  return new UsageError(
    `A value of class ${name} cannot be copied: it has state that cannot be seen, such as #private fields. ` +
      "Give the class write() and readFields(), or clone() and equals(); or write a plain value in its place.",
  );
}

/** Copies the argument of a real call. */
export function copyArgument(value: unknown, method: string, parameter: string): unknown {
  if (value !== undefined) return copy(value);
  throw new UsageError(
    `The ${parameter} passed to ${method}() is undefined. Look for a missing field or an index ` +
      "out of range; to write nothing on purpose, pass null or NullWritable.get().",
  );
}
