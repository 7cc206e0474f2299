import { types } from "node:util";
import { isBuiltIn } from "../../hadoop/io/built-in";
import { isScalar } from "../../hadoop/io/scalar";
import { isWritable } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { hasPrivateFields, mayHavePrivateMethods } from "./private-state";
import { Stored } from "./stored";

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
  /** A built-in Writable that holds a primitive. */
  | "scalar"
  /** Any other built-in Writable. */
  | "wrapper"
  /** A user's Writable. */
  | "writable";

/** A function with any arguments and any result. */
export type AnyFunction = (...args: never[]) => unknown;

export interface ClassInfo {
  /** The same for a built-in class in every realm. */
  readonly id: object | string;
  readonly name: string;
  readonly prototype: object;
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
  prototype: Object.prototype,
  kind: "object",
  isHidden: false,
  isBranded: false,
};

const known = new WeakMap<object, ClassInfo>();
/** A job writes one class again and again. */
let latest = PLAIN;

/** The class of a value or of its snapshot. An object without a prototype counts as a plain object. */
export function classOf(value: object): ClassInfo {
  if (value instanceof Stored) return value.type;
  const prototype = getPrototypeOf(value) as object | null;
  if (prototype === null || prototype === PLAIN.prototype) return PLAIN;
  if (prototype === latest.prototype) return latest;
  let info = known.get(prototype);
  if (!info) known.set(prototype, (info = study(value, prototype)));
  return (latest = info);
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
  if (value == null) return false;
  const { prototype } = classOf(Object(value) as object);
  return [prototype, ...prototypesOf(prototype)].some((each) => idOfPrototype(each) === id);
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

function study(value: object, prototype: object): ClassInfo {
  const id = idOfPrototype(prototype);
  if (id === "Object") return PLAIN;
  const kind = kindOf(value, id);
  const prototypes = prototypesOf(value).filter((p) => idOfPrototype(p) !== "Object");
  const sources = prototypes.flatMap(sourcesOf);
  const hasNativeState = kind === "object" && prototypes.some(hasNativeMethods);
  return {
    id,
    name: typeof id === "string" ? id : value.constructor?.name || "(anonymous)",
    prototype,
    kind,
    isHidden: hasNativeState || sources.some(hasPrivateFields),
    isBranded: sources.some(mayHavePrivateMethods),
  };
}

function kindOf(value: object, id: object | string): Kind {
  if (isWritable(value)) {
    return typeof id !== "string" ? "writable" : isScalar(value) ? "scalar" : "wrapper";
  }
  if (Array.isArray(value)) return "array";
  if (types.isMap(value)) return "map";
  if (types.isSet(value)) return "set";
  if (types.isDate(value)) return "date";
  if (types.isRegExp(value)) return "regexp";
  if (types.isNativeError(value)) return "error";
  if (types.isAnyArrayBuffer(value) || ArrayBuffer.isView(value)) return "bytes";
  return types.isBoxedPrimitive(value) ? "boxed" : "object";
}

export function prototypesOf(value: object): object[] {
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

/** The source of a class, and of each method that was added to it from outside, as ES5 code does. */
function sourcesOf(prototype: object): string[] {
  const type = constructorOf(prototype);
  const whole = type ? sourceOf(type) : "";
  const methods = ownKeys(prototype)
    .flatMap((key) => Object.values(getOwnPropertyDescriptor(prototype, key)!) as unknown[])
    .filter((member) => typeof member === "function")
    .map(sourceOf);
  return [whole, ...methods.filter((source) => !whole.includes(source))];
}

export function sourceOf(callable: object): string {
  return Function.prototype.toString.call(callable);
}

function isNative(callable: object): boolean {
  return /\{\s*\[native code\]\s*\}$/.test(sourceOf(callable));
}
