import { types } from "node:util";
import { contentOf, type Scalar } from "../../hadoop/io/scalar";
import { type ClassInfo, classOf } from "./classes";
import { bytesOf, field, fieldsOf, isList, markIrregular } from "./content";

// Looking up a global is slow inside Jest's sandbox.
const {
  create,
  defineProperty,
  getOwnPropertyNames,
  getOwnPropertySymbols,
  getPrototypeOf,
  keys,
  setPrototypeOf,
} = Object;
const [OBJECT, ARRAY] = [Object.prototype, Array.prototype];
const { propertyIsEnumerable } = Object.prototype;

const DATA = { writable: true, configurable: true };

/** Copies a value by its structure, keeping its classes, cycles and shared parts. */
export abstract class Copier {
  // Most values are flat, so the outermost object is kept apart, and the Map is seldom made.
  private outermost: object | undefined;
  private outermostCopy: object | undefined;
  private copies: Map<object, object> | undefined;

  /** Decides what becomes of each part. The outermost value has the depth 1. */
  protected abstract copyPart(value: unknown, depth: number): unknown;

  copy(value: unknown): unknown {
    try {
      return this.copyPart(value, 1);
    } finally {
      this.outermost = this.outermostCopy = this.copies = undefined;
    }
  }

  protected earlierCopyOf(value: object): object | undefined {
    return value === this.outermost ? this.outermostCopy : this.copies?.get(value);
  }

  protected remember<T extends object>(value: object, copy: T, depth: number): T {
    if (depth === 1) {
      this.outermost = value;
      this.outermostCopy = copy;
    } else (this.copies ??= new Map()).set(value, copy);
    return copy;
  }

  protected copyField(owner: object, key: PropertyKey, depth: number): unknown {
    return this.copyPart(field(owner, key), depth);
  }

  protected copyStructure(value: object, info: ClassInfo, depth: number): object {
    const done = this.earlierCopyOf(value);
    if (done) return done;
    const { kind } = info;
    const prototype: unknown = getPrototypeOf(value);
    if (prototype === OBJECT && isRecord(value)) {
      const record = this.remember(value, { ...value }, depth) as Record<string, unknown>;
      for (const key of keys(record)) record[key] = this.copyField(record, key, depth + 1);
      return record;
    }
    const isRegular = isList(value, kind);
    if (isRegular && prototype === ARRAY) {
      const items = this.remember(value, value.slice(), depth);
      for (let i = 0; i < items.length; i++) items[i] = this.copyPart(items[i], depth + 1);
      return items;
    }
    const target = this.remember(value, emptyLike(value, info), depth);
    if (kind === "array" && !isRegular) markIrregular(target);
    if (kind === "map") {
      for (const [key, item] of Map.prototype.entries.call(value)) {
        Map.prototype.set.call(
          target,
          this.copyPart(key, depth + 1),
          this.copyPart(item, depth + 1),
        );
      }
    } else if (kind === "set") {
      for (const item of Set.prototype.values.call(value)) {
        Set.prototype.add.call(target, this.copyPart(item, depth + 1));
      }
    }
    for (const key of fieldsOf(value, kind)) {
      const item = this.copyField(value, key, depth + 1);
      const enumerable = propertyIsEnumerable.call(value, key);
      // Assigning to an inherited name, such as __proto__, could run a setter.
      if (enumerable && !(key in target)) (target as Record<PropertyKey, unknown>)[key] = item;
      else Reflect.defineProperty(target, key, { ...DATA, value: item, enumerable });
    }
    return target;
  }
}

/** True if Object.keys() lists all of its fields. */
function isRecord(value: object): boolean {
  return (
    getOwnPropertyNames(value).length === keys(value).length &&
    getOwnPropertySymbols(value).length === 0
  );
}

class ShallowCopier extends Copier {
  protected copyPart(value: unknown, depth: number): unknown {
    return depth > 1 ? value : this.copyStructure(value as object, classOf(value as object), depth);
  }
}

export function shallowCopy<T extends object>(value: T): T {
  return new ShallowCopier().copy(value) as T;
}

export function copyScalar(scalar: Scalar, type: unknown = scalar.constructor): Scalar {
  return new (type as new (content: unknown) => Scalar)(contentOf(scalar));
}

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
