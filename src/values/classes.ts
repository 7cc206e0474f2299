import { types } from "node:util";
import { isBuiltIn } from "../hadoop/io/built-in";
import { isScalar } from "../hadoop/io/scalar";
import { isWritable } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { hasPrivateFields, mayHavePrivateMethods } from "./private-state";

/** Where an object keeps its content, besides in its own fields. */
export type Kind =
  | "object"
  | "array"
  | "map"
  | "set"
  | "date"
  | "regexp"
  | "error"
  | "bytes"
  | "boxed"
  | "scalar"
  | "writable";

export interface ClassInfo {
  /** The same for a built-in class in every realm. */
  readonly id: object | string;
  readonly name: string;
  readonly kind: Kind;
  /** It has state that no reflection shows. */
  readonly isHidden: boolean;
  /** Its methods work only on an object that its constructor made. */
  readonly isBranded: boolean;
}

const { getPrototypeOf, getOwnPropertyDescriptor } = Object;
const { ownKeys } = Reflect;

const PLAIN: ClassInfo = {
  id: "Object",
  name: "Object",
  kind: "object",
  isHidden: false,
  isBranded: false,
};

const known = new WeakMap<object, ClassInfo>();

/** An object without a prototype counts as a plain object. */
export function classOf(value: object): ClassInfo {
  const prototype = getPrototypeOf(value) as object | null;
  if (prototype === null) return PLAIN;
  let info = known.get(prototype);
  if (!info) known.set(prototype, (info = study(value, prototype)));
  return info;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && classOf(value) === PLAIN;
}

export function classNameOf(value: unknown): string {
  return isObject(value) ? classOf(value).name : value === null ? "null" : typeof value;
}

export function classIdOf(value: unknown): object | string {
  return isObject(value) ? classOf(value).id : classNameOf(value);
}

/** instanceof, across realms. */
export function isInstance(value: unknown, type: { prototype: unknown }): boolean {
  const id = idOfPrototype(type.prototype as object);
  return (
    value != null && prototypesOf(Object(value) as object).some((p) => idOfPrototype(p) === id)
  );
}

/** A class is a constant, and can be a field's value. Any other function may hide state. */
export function isClass(value: unknown): value is new () => object {
  return typeof value === "function" && /^class\b/.test(sourceOf(value));
}

export function idOfPrototype(prototype: object): object | string {
  const type = constructorOf(prototype);
  // Fake timers replace Date by a subclass of this name.
  if (type?.name === "ClockDate") return "Date";
  return type && (isNative(type) || isBuiltIn(type)) ? type.name : prototype;
}

/** The own properties that are part of the content. */
export function fieldsOf(value: object, kind: Kind): PropertyKey[] {
  if (kind === "bytes" || kind === "boxed") return [];
  const keys = ownKeys(value);
  const skipped = NOT_CONTENT[kind];
  return skipped === undefined ? keys : keys.filter((key) => key !== skipped);
}

const NOT_CONTENT: Partial<Record<Kind, string>> = {
  array: "length",
  error: "stack",
  date: "constructor",
};

export function field(value: object, key: PropertyKey): unknown {
  return (value as Record<PropertyKey, unknown>)[key];
}

/** The bytes behind a buffer or a view of one, not copied. */
export function bytesOf(value: object): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}

function study(value: object, prototype: object): ClassInfo {
  const id = idOfPrototype(prototype);
  if (id === "Object") return PLAIN;
  const kind = kindOf(value, id);
  const prototypes = prototypesOf(value).filter((p) => idOfPrototype(p) !== "Object");
  const sources = prototypes.map(constructorOf).map((type) => (type ? sourceOf(type) : ""));
  const hasNativeState = kind === "object" && prototypes.some(hasNativeMethods);
  return {
    id,
    name: typeof id === "string" ? id : value.constructor?.name || "(anonymous)",
    kind,
    isHidden: hasNativeState || sources.some(hasPrivateFields),
    isBranded: sources.some(mayHavePrivateMethods),
  };
}

function kindOf(value: object, id: object | string): Kind {
  if (typeof id === "string" && isScalar(value)) return "scalar";
  // An ArrayWritable cannot be built without arguments, so it is copied by its fields.
  if (isWritable(value) && id !== "ArrayWritable") return "writable";
  if (Array.isArray(value)) return "array";
  if (types.isMap(value)) return "map";
  if (types.isSet(value)) return "set";
  if (types.isDate(value)) return "date";
  if (types.isRegExp(value)) return "regexp";
  if (types.isNativeError(value)) return "error";
  if (types.isAnyArrayBuffer(value) || ArrayBuffer.isView(value)) return "bytes";
  return types.isBoxedPrimitive(value) ? "boxed" : "object";
}

function prototypesOf(value: object): object[] {
  const prototype = getPrototypeOf(value) as object | null;
  return prototype === null ? [] : [prototype, ...prototypesOf(prototype)];
}

function constructorOf(prototype: object): { name: string } | undefined {
  const type: unknown = getOwnPropertyDescriptor(prototype, "constructor")?.value;
  return typeof type === "function" ? type : undefined;
}

function hasNativeMethods(prototype: object): boolean {
  return ownKeys(prototype).some((key) => {
    const member: unknown = getOwnPropertyDescriptor(prototype, key)?.value;
    return typeof member === "function" && isNative(member);
  });
}

function sourceOf(callable: object): string {
  return Function.prototype.toString.call(callable);
}

function isNative(callable: object): boolean {
  return /\{\s*\[native code\]\s*\}$/.test(sourceOf(callable));
}
