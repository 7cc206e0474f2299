import { isScalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { classOf, type Kind } from "./classes";
import { isMatcher } from "./matcher";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

// The parts that an object is made of.

const { ownKeys } = Reflect;
const { values } = Object;
const { isArray } = Array;

const NOT_CONTENT: Partial<Record<Kind, string>> = {
  array: "length",
  error: "stack",
  date: "constructor",
};

/** The own properties that are part of the content. */
export function fieldsOf(value: object, kind: Kind): PropertyKey[] {
  if (kind === "bytes" || kind === "boxed") return [];
  const keys = ownKeys(value);
  const skipped = NOT_CONTENT[kind];
  return skipped === undefined ? keys : keys.filter((key) => key !== skipped);
}

export function field(value: object, key: PropertyKey): unknown {
  return (value as Record<PropertyKey, unknown>)[key];
}

/** True for an array with items only, no holes and no named fields. A loop over it is much faster. */
export function isList(value: object, kind: Kind): value is unknown[] {
  if (kind !== "array") return false;
  const items = value as unknown[];
  if (values(items).length !== items.length) return false;
  for (let i = 0; i < items.length; i++) if (items[i] === undefined) return false;
  return true;
}

const irregularArrays = new WeakSet<object>();
let areAllRegular = true;

/** Notes the copy of an array that is no list. */
export function markIrregular(copy: object): void {
  irregularArrays.add(copy);
  areAllRegular = false;
}

/** isList() for a snapshot, which takes no time: that was found out when it was made. */
export function isListSnapshot(snapshot: object): snapshot is unknown[] {
  return isArray(snapshot) && (areAllRegular || !irregularArrays.has(snapshot));
}

/** The members of a Set, or the `[key, value]` entries of a Map. */
export function membersOf(value: object, kind: Kind): unknown[] {
  if (kind === "map") return [...Map.prototype.entries.call(value)];
  return kind === "set" ? [...(Set.prototype.values.call(value) as Iterable<unknown>)] : [];
}

/** The time of a Date, or what a boxed primitive holds. */
export function primitiveIn(value: object, kind: "date" | "boxed"): unknown {
  return kind === "date" ? Date.prototype.getTime.call(value) : value.valueOf();
}

/** The bytes behind a buffer or a view of one, not copied. */
export function bytesOf(value: object): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}

/** The values that an object, or a snapshot, holds directly. */
export function childrenOf(value: object): readonly unknown[] {
  if (value instanceof Stored) return value instanceof Wrapper ? [value.content] : [];
  const { kind } = classOf(value);
  if (isList(value, kind)) return value;
  const fields = fieldsOf(value, kind).map((key) => field(value, key));
  if (kind !== "map" && kind !== "set") return fields;
  return fields.concat(membersOf(value, kind).flat(kind === "map" ? 1 : 0));
}

/** Whether `test` holds for an object or a function inside `root`. It looks only inside what `enters` allows. */
export function holds(
  root: object,
  test: (part: object) => boolean,
  enters: (part: object) => boolean = () => true,
): boolean {
  let seen: Set<object> | undefined;
  const queue = [root];
  for (const parent of queue) {
    for (const child of childrenOf(parent)) {
      if (!isObject(child) && typeof child !== "function") continue;
      if (test(child)) return true;
      if (!isObject(child) || classOf(child).kind === "scalar" || !enters(child)) continue;
      seen ??= new Set([root]);
      if (!seen.has(child)) queue.push(child);
      seen.add(child);
    }
  }
  return false;
}

export function hasMatcher(value: unknown): boolean {
  if (!isObject(value)) return false;
  return isMatcher(value) || (classOf(value).kind !== "scalar" && holds(value, isMatcher));
}

/** What toString() returns, unless it holds a default such as "[object Object]". It runs users' code. */
export function ownText(value: unknown): string | undefined {
  if (!isObject(value)) return String(value);
  const text = typeof value.toString === "function" ? (value as Date).toString() : undefined;
  const isDefault = !isScalar(value) && /\[object \w+\]/.test(text ?? "");
  return isDefault ? undefined : text;
}
