import { HOLDS, isScalar } from "../../../hadoop/io/scalar";
import { isBuiltIn, isWritable } from "../../../hadoop/io/writable";
import { isFunction, isObject } from "../../../support/is";
import { isMatcher } from "../matcher";
import type { Type } from "../tree";
import { privateMembersIn } from "./private-members";
import {
  chainOf,
  field,
  idOfPrototype,
  isClass,
  isNative,
  someDescendant,
  sourceOf,
} from "./reflect";
import { type KindName, TRAITS } from "./traits";

// The only place that decides what kind of thing a value is.

/** What a prototype says of its instances. Nothing in it comes from any one of them. */
interface Studied {
  readonly facts: Omit<Type, "kind">;
  /** The type of every instance, if the prototype decides it. */
  readonly ofAll?: Type;
  /** Otherwise the types of its instances so far, so that equal types are one object. */
  readonly byKind: Partial<Record<KindName, Type>>;
}

const studied = new WeakMap<object, Studied>();
const NO_PROTOTYPE = {};
const COLLECTIONS = new Set<unknown>(["Array", "Map", "Set"]);

/** The class of an object, and its kind unless typeOf() finds otherwise. */
export function classOf(value: object): Type {
  const prototype = Object.getPrototypeOf(value) as object | null;
  const { facts, ofAll, byKind } = studied.get(prototype ?? NO_PROTOTYPE) ?? study(prototype);
  if (ofAll) return ofAll;

  // Instances of one class may differ: a Proxy of a Map is no Map, and write() may be a field.
  const kind = isWritable(value) ? "writable" : structureOf(value);
  const type = (byKind[kind] ??= { ...facts, kind });
  // decimal.js and big.js give each value its constructor, and its prototype none.
  const isNamedByInstance = typeof type.id !== "string" && Object.hasOwn(value, "constructor");
  return isNamedByInstance ? { ...type, name: nameOfConstructor(value) } : type;
}

function study(prototype: object | null): Studied {
  // An object without a prototype counts as a plain object.
  const id = prototype ? idOfPrototype(prototype) : "Object";
  const members = chainOf(prototype)
    .filter((owner) => idOfPrototype(owner) !== "Object" && !isBuiltIn(owner.constructor ?? owner))
    .flatMap((owner) =>
      Reflect.ownKeys(owner).map((key) => Object.getOwnPropertyDescriptor(owner, key)!),
    );
  // The constructor's source is that of the whole class. A mixin or ES5 code adds methods from
  // outside.
  const methods = members.flatMap((it): unknown[] => [it.value, it.get, it.set]).filter(isFunction);
  const facts = {
    id,
    name: typeof id === "string" ? id : nameOfConstructor(id),
    prototype,
    // The chain of any other class is its own prototype and that of Object.
    isSubclass: typeof id !== "string" && chainOf(prototype).length > 2,
    isCollection: chainOf(prototype).some((owner) => COLLECTIONS.has(idOfPrototype(owner))),
    holds: isScalar(prototype) ? prototype[HOLDS] : undefined,
    ...privateMembersIn(methods.filter((method) => !isNative(method)).map(sourceOf)),
    hasNativeMethods: methods.some(isNative),
    hasGetters: members.some(({ get }) => get),
  };
  const kind = kindOfAll(facts);
  const result = { facts, ofAll: kind && { ...facts, kind }, byKind: {} };
  studied.set(prototype ?? NO_PROTOTYPE, result);
  return result;
}

function kindOfAll({ id, prototype, holds }: Studied["facts"]): KindName | undefined {
  if (id === "Object") return "object";
  if (!isWritable(prototype)) return undefined;
  if (typeof id !== "string") return "writable";
  return holds ? "scalar" : "wrapper";
}

function nameOfConstructor(owner: object): string {
  return owner.constructor?.name || "(anonymous)";
}

const RECOGNIZED = (Object.keys(TRAITS) as KindName[]).filter((kind) => TRAITS[kind].recognizes);

/** The kind of an object, apart from whether it is a Writable. */
export function structureOf(value: object): KindName {
  return RECOGNIZED.find((kind) => TRAITS[kind].recognizes!(value)) ?? "object";
}

const spies = new WeakSet<object>();

export function markAsSpy(spy: object): void {
  spies.add(spy);
}

export function isSpy(value: object): boolean {
  return spies.has(value);
}

/** The same as classOf(), but with the kind that says how this very object can be copied. */
export function typeOf(value: object): Type {
  const type = classOf(value);
  if (isSpy(value)) return { ...type, kind: "spy", holds: undefined };
  if (isWritableKind(type.kind)) return type;
  if (isValueType(value)) return { ...type, kind: "value" };
  if (isHidden(value)) return { ...type, kind: "reference" };
  return type;
}

/**
 * A decimal has toJSON() and equals(). A URL has toJSON() and private state. Others have clone()
 * and equals().
 */
function isValueType(value: object): boolean {
  if (hasJson(value)) return has(value, "equals") || hasUnseenState(value);
  return has(value, "clone") && has(value, "equals") && hasUnseenState(value);
}

export function isWritableKind(kind: KindName): boolean {
  return kind === "scalar" || kind === "wrapper" || kind === "writable";
}

/** Whether the object itself has state that no reflection shows. */
export function isHidden(value: object): boolean {
  const { kind, isSubclass, hasPrivateFields, hasNativeMethods, hasGetters } = classOf(value);
  if (isWritableKind(kind)) return hasPrivateFields;
  // A kind copies all the state of its own class, such as Map. A subclass may hide more.
  if (kind !== "object") return isSubclass && hasPrivateFields;
  return (
    hasPrivateFields || hasNativeMethods || (hasGetters && Reflect.ownKeys(value).length === 0)
  );
}

/** Whether a copy of its fields would miss some state, or share some that its clone would not. */
export function hasUnseenState(value: object): boolean {
  const needsCopy = (part: object): boolean => !isCopiedWhole(part, value);
  const isUnseen = (part: unknown): boolean =>
    isObject(part) ? isHidden(part) && needsCopy(part) : isFunction(part) && !isClass(part);
  return isHidden(value) || someDescendant(value, isUnseen, needsCopy);
}

/** Whether a snapshot takes this part of `owner` as it is, without looking at its fields. */
function isCopiedWhole(part: object, owner: object): boolean {
  if (isWritable(part) || isMatcher(part) || isSpy(part)) return true;
  if (has(part, "clone")) return has(part, "equals") || hasJson(part);
  // Without clone() the part is kept and not copied. The owner's own clone() would do better.
  return hasJson(part) && !has(owner, "clone");
}

/** A Date and a Buffer have a toJSON() too, but their content is known. */
export function hasJson(value: object): value is { toJSON(): unknown } {
  if (!has(value, "toJSON") || isPlainObject(value)) return false;
  return classOf(value).kind === "object" || isHidden(value);
}

/** A stub of toJSON(), as sinon's createStubInstance() makes, would call any two values equal. */
function has(value: object, name: string): boolean {
  const method = field(value, name);
  return isFunction(method) && !("isSinonProxy" in method && Object.hasOwn(value, name));
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && classOf(value).id === "Object";
}

/** A primitive has the name of its type. */
export function classNameOf(value: unknown): string {
  if (value === null) return "null";
  return isObject(value) ? classOf(value).name : typeof value;
}

export function constructorOf<T = new (...args: unknown[]) => object>({ prototype }: Type): T {
  return prototype!.constructor as T;
}
