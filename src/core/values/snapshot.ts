import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import { IntWritable } from "../../hadoop/io/integers";
import { MapWritable } from "../../hadoop/io/map-writable";
import { contentOf, isScalar, type Scalar } from "../../hadoop/io/scalar";
import { Text } from "../../hadoop/io/text";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { UsageError } from "../../support/usage-error";
import { classIdOf, type ClassInfo, classOf, isClass } from "./classes";
import { bytesOf, field, fieldsOf, hasMatcher } from "./content";
import { Copier, copyScalar, shallowCopy } from "./copier";
import { same } from "./equality";
import { isMatcher } from "./matcher";
import { MemoryMeter, SIZE } from "./memory-meter";
import { CopiedValue, KeptValue, Reference } from "./opaque";
import { rememberOriginal } from "./originals";
import { bytesWrittenBy, readBack } from "./round-trip";
import { Serialized } from "./serialized";
import { Stored } from "./stored";
import {
  hasCloneAndEquals,
  hasJson,
  hasUnseenState,
  isValueType,
  type SelfDescribing,
} from "./value-types";
import { Wrapper } from "./wrapper";
import { WritableChecker } from "./writable-checker";

const MAX_NESTING = 1000;

/** Takes the snapshots of one mock, or of one task's input or output. */
export class Snapshotter extends Copier {
  readonly meter = new MemoryMeter();
  private checkers: Map<ClassInfo, WritableChecker> | undefined;
  private lastChecker: WritableChecker | undefined;
  private lastInteger: IntWritable | undefined;
  private isInCollection = false;
  /** While a value need not be data: whether a part of it has been kept by identity. */
  private loose: { hasKeptPart: boolean } | undefined;

  /** Takes a key or a value, which cannot be undefined. */
  copyArgument(value: unknown, method: string, parameter: string): unknown {
    if (typeof value !== "object" || value === null) {
      if (value === undefined) throw undefinedArgument(method, parameter);
      return this.copyPrimitive(value);
    }
    // Nearly every write has these two classes; naming them lets V8 inline the copy.
    const type: unknown = value.constructor;
    if (type !== Text && type !== IntWritable) return this.copyObject(value, type);
    this.meter.add(SIZE.scalar);
    const content = this.copyContent(value as Scalar);
    if (type === Text) return new Text(content as string);
    // Most jobs write the same 1 again and again, and a snapshot never changes.
    if (this.lastInteger?.get() !== content) this.lastInteger = new IntWritable(content as number);
    return this.lastInteger;
  }

  /** Takes a value that need not be data. Each part of it that cannot be copied is kept by identity. */
  copyLoosely(value: unknown): unknown {
    if (!isObject(value)) return typeof value === "string" ? this.meter.addString(value) : value;
    const loose = (this.loose = { hasKeptPart: false });
    try {
      const snapshot = this.copy(value) as object;
      if (loose.hasKeptPart) rememberOriginal(snapshot, value);
      return snapshot;
    } catch (error) {
      if (error instanceof UsageError) throw error;
      // One of its own getters has thrown, or its toJSON().
      return new Reference(classOf(value), value);
    } finally {
      this.loose = undefined;
    }
  }

  protected copyPart(value: unknown, depth: number): unknown {
    this.meter.add(SIZE.item);
    if (!isObject(value)) return this.copyPrimitive(value);
    if (value instanceof Stored) return value;
    if (isMatcher(value)) return this.copyMatcher(value);
    const info = classOf(value);
    if (info.kind === "scalar") {
      this.meter.add(SIZE.scalar);
      return new (value.constructor as new (content: unknown) => Scalar)(
        this.copyContent(value as Scalar),
      );
    }
    this.meter.add(
      info.kind === "bytes"
        ? bytesOf(value).length
        : info.kind === "error"
          ? SIZE.error
          : SIZE.object,
    );
    if (depth > MAX_NESTING) {
      if (this.keepsByIdentity()) return new Reference(info, value);
      throw new UsageError(
        `A value is nested deeper than the limit of ${MAX_NESTING} levels. Flatten it, for instance into an array.`,
      );
    }
    if (info.kind === "writable") return this.copyWritable(value as Writable, info, depth);
    if (info.kind === "wrapper") {
      this.checkWrapper(value as Writable, info);
      return this.copyWrapper(value, info, depth);
    }
    if (hasJson(value) || hasCloneAndEquals(value)) {
      return this.earlierCopyOf(value) ?? this.copySelfDescribing(value, info, depth);
    }
    return info.isHidden ? this.copyHidden(value, info) : this.copyStructure(value, info, depth);
  }

  protected override copyField(owner: object, key: PropertyKey, depth: number): unknown {
    const value = field(owner, key);
    this.meter.add(SIZE.field);
    return typeof value === "function"
      ? this.copyFunction(value, `${classOf(owner).name}.${String(key)}`)
      : this.copyPart(value, depth);
  }

  private copyObject(value: object, type: unknown): unknown {
    const checker = this.lastChecker;
    if (!checker || checker.type !== type || checker.builtIn) return this.copy(value);
    this.meter.add(SIZE.object);
    return this.copyWritable(value as Writable, checker.info, 1);
  }

  private copyPrimitive(value: unknown): unknown {
    if (typeof value === "string") return this.meter.addString(value);
    return typeof value === "function" ? this.copyFunction(value, "The value") : value;
  }

  private copyContent(scalar: Scalar): unknown {
    const content = contentOf(scalar);
    if (typeof content === "string") return this.meter.addString(content);
    if (typeof content === "object") this.meter.addUncopied(content);
    return content;
  }

  private keepsByIdentity(): boolean {
    return this.loose !== undefined && (this.loose.hasKeptPart = true);
  }

  private copyFunction(callable: object, place: string): unknown {
    if (isClass(callable) || this.keepsByIdentity()) return callable;
    throw new UsageError(
      `${place} is a function, which cannot be copied or compared. Write its result instead, ` +
        "or give the class that holds it write() and readFields(), or clone() and equals(). " +
        "If it is a matcher, call it: any(), not any.",
    );
  }

  private copyHidden(value: object, info: ClassInfo): unknown {
    if (this.keepsByIdentity()) return new Reference(info, value);
    throw new UsageError(
      `A value of class ${info.name} cannot be copied: it has state that cannot be seen, such as #private fields. ` +
        "Give the class write() and readFields(), or clone() and equals(), or toJSON(); or write a plain value in its place.",
    );
  }

  protected copyMatcher(_matcher: object): unknown {
    throw new UsageError(
      "A matcher was passed as a real value. Matchers belong in a verification: " +
        "verify(context).write(any(), 1), not context.write(any(), 1).",
    );
  }

  /** Hadoop reads into a used object, but its collections make a new one for each member. */
  protected get readsIntoUsedObject(): boolean {
    return !this.isInCollection && !this.loose;
  }

  protected copyWritable(value: Writable, info: ClassInfo, depth: number): Serialized {
    const checker = this.checkerFor(info);
    const stored = checker.store(value, this.readsIntoUsedObject);
    this.meter.add(
      stored.bytes.length + (stored.identity === stored.bytes ? 0 : stored.identity.length),
    );
    const { builtIn } = checker;
    if (!builtIn) return stored;
    const read = stored.restore();
    const part = isScalar(read)
      ? copyScalar(read, builtIn)
      : this.copyWrapper(
          read,
          classOf(Object.create(builtIn.prototype as object) as object),
          depth,
        );
    return new Serialized(info, stored.bytes, stored.identity, part);
  }

  /** A collection is copied member by member, so nothing else would notice one of a wrong class. */
  protected checkWrapper(value: Writable, { id }: ClassInfo): void {
    if (id === "ArrayWritable") bytesWrittenBy(value);
    if (id === "MapWritable") readBack(value.constructor as WritableClass, bytesWrittenBy(value));
  }

  protected checkerFor(info: ClassInfo): WritableChecker {
    if (this.lastChecker?.info === info) return this.lastChecker;
    let checker = (this.checkers ??= new Map<ClassInfo, WritableChecker>()).get(info);
    if (!checker) this.checkers.set(info, (checker = new WritableChecker(info)));
    return (this.lastChecker = checker);
  }

  private copyWrapper(value: object, info: ClassInfo, depth: number): Wrapper {
    if (info.id === "NullWritable") return new Wrapper(info, null);
    if (info.id === "BytesWritable") {
      const bytes = (value as BytesWritable).getBytes();
      this.meter.addUncopied(bytes);
      return new Wrapper(info, bytes);
    }
    const was = this.isInCollection;
    this.isInCollection = true;
    try {
      if (info.id === "ArrayWritable") {
        const array = value as ArrayWritable;
        return new Wrapper(info, this.copyPart(array.get(), depth + 1), array.getValueClass());
      }
      // A key that was changed after put() may now equal another. Reading the map merges the two.
      const merged = new MapWritable();
      for (const [key, item] of (value as MapWritable).entrySet()) merged.put(key, item);
      const entries = merged
        .entrySet()
        .map((entry) => entry.map((it) => this.copyPart(it, depth + 1)));
      return new Wrapper(info, new Map(entries as [unknown, unknown][]));
    } finally {
      this.isInCollection = was;
    }
  }

  private copySelfDescribing(value: SelfDescribing, info: ClassInfo, depth: number): unknown {
    if (!hasUnseenState(value)) {
      if (!isValueType(value)) return this.copyStructure(value, info, depth);
      const copied = this.copyValueType(value, info, depth);
      if (copied) return this.remember(value, copied, depth);
    }
    const kept = typeof value.clone === "function" ? (value.clone() as SelfDescribing) : value;
    if (classIdOf(kept) !== info.id) {
      throw new UsageError(`${info.name}.clone() must return an object of its own class.`);
    }
    const json = hasJson(kept) ? { value: this.copyPart(kept.toJSON!(), depth + 1) } : undefined;
    // What the object itself holds cannot be seen.
    this.meter.add(SIZE.opaque);
    const hasSameJson = (): boolean => same(json?.value, looseSnapshot(kept.toJSON!()));
    return this.remember(value, new KeptValue(info, json, kept, hasSameJson), depth);
  }

  /** Returns nothing if a copy of its fields turns out not to work. */
  private copyValueType(value: SelfDescribing, info: ClassInfo, depth: number): object | undefined {
    if (fieldsOf(value, info.kind).length === 0) return undefined;
    const fields = this.copyStructure(value, info, depth);
    if (hasMatcher(fields)) return fields;
    // Its toJSON() may fill a cache, and the user's object must not change.
    const double = shallowCopy(value);
    let json: unknown;
    try {
      json = double.toJSON!();
    } catch {
      return undefined;
    }
    const stored = json === double ? fields : this.copyPart(json, depth + 1);
    return new CopiedValue(info, { value: stored }, fields);
  }
}

function undefinedArgument(method: string, parameter: string): UsageError {
  return new UsageError(
    `The ${parameter} passed to ${method}() is undefined. Look for a missing field or an index ` +
      "out of range; to write nothing on purpose, pass null or NullWritable.get().",
  );
}

export function looseSnapshot(value: unknown): unknown {
  return new Snapshotter().copyLoosely(value);
}
