import { types } from "node:util";
import { isScalar } from "../../../hadoop/io/scalar";
import { isBuiltIn } from "../../../hadoop/io/writable";
import { isObject } from "../../../support/is";

// Looks at users' objects and classes, and changes objects, without running their overrides.

export function field(owner: object, key: PropertyKey): unknown {
  return (owner as Record<PropertyKey, unknown>)[key];
}

export function setField(owner: object, key: PropertyKey, value: unknown, enumerable = true): void {
  // Assigning to an inherited name, such as __proto__, could run a setter.
  if (Object.hasOwn(owner, key) || (enumerable && !(key in owner))) Reflect.set(owner, key, value);
  else Object.defineProperty(owner, key, { value, enumerable, writable: true, configurable: true });
}

/** The members of a Set, or the entries of a Map. */
export function membersOf(owner: object): unknown[] {
  if (types.isMap(owner)) return [...Map.prototype.entries.call(owner)];
  return types.isSet(owner) ? [...(Set.prototype.values.call(owner) as Iterable<unknown>)] : [];
}

export function addMember(owner: object, member: unknown): void {
  if (types.isMap(owner)) Map.prototype.set.apply(owner, member as [unknown, unknown]);
  else if (types.isSet(owner)) Set.prototype.add.call(owner, member);
  else (owner as unknown[]).push(member);
}

/** What an object holds directly: in its fields, and as the members of a collection. */
export function heldBy(owner: object): unknown[] {
  if (ArrayBuffer.isView(owner) || types.isDate(owner) || isScalar(owner)) return [];
  const isContent = (key: PropertyKey): boolean => key !== "length" || !Array.isArray(owner);
  const fields = Reflect.ownKeys(owner)
    .filter(isContent)
    .map((key) => field(owner, key));
  return fields.concat(membersOf(owner).flat(types.isMap(owner) ? 1 : 0));
}

/**
 * Whether `test` holds for anything inside an object. It looks only inside what `enters` allows.
 */
export function someDescendant(
  root: object,
  test: (part: unknown) => boolean,
  enters?: (part: object) => boolean,
): boolean {
  const owners = new Set([root]);
  for (const owner of owners) {
    for (const part of heldBy(owner)) {
      if (test(part)) return true;
      if (isObject(part) && (!enters || enters(part))) owners.add(part);
    }
  }
  return false;
}

/** What toString() returns, unless it holds a default such as "[object Object]". */
export function ownText(value: unknown): string | undefined {
  if (!isObject(value)) return String(value);
  const text = typeof value.toString === "function" ? (value as Date).toString() : undefined;
  return !isScalar(value) && /\[object \w+\]/.test(text ?? "") ? undefined : text;
}

/** An object, its prototype, and so on. */
export function chainOf(object: object | null): object[] {
  return object ? [object, ...chainOf(Object.getPrototypeOf(object) as object | null)] : [];
}

export function idOfPrototype(prototype: object): object | string {
  const type: unknown = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
  if (typeof type !== "function") return prototype;
  // Fake timers replace Date by a subclass of this name.
  if (type.name === "ClockDate") return "Date";
  return isBuiltIn(type) || isNative(type) ? type.name : prototype;
}

/** Whether an object has the prototype of a class in its chain, be it from another realm. */
export function inherits(object: object | null, type: { prototype: unknown }): boolean {
  return chainOf(object ?? {})
    .map(idOfPrototype)
    .includes(idOfPrototype(type.prototype as object));
}

/** A class is a constant, and can be a field's value. Any other function may hide state. */
export function isClass(value: unknown): value is new () => object {
  return typeof value === "function" && /^class\b/.test(sourceOf(value));
}

export function isNative(callable: object): boolean {
  return /\{\s*\[native code\]\s*\}$/.test(sourceOf(callable).slice(-40));
}

export function sourceOf(callable: object): string {
  return Function.prototype.toString.call(callable);
}
