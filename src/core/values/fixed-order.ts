import { inspect } from "node:util";
import { isScalar } from "../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { classOf, isPlainObject, type Kind } from "./classes";
import { childrenOf, field, holds, membersOf } from "./content";
import { type ByteString, bytesWrittenBy, readBack } from "./round-trip";

// A Writable may write a Map, a Set or a plain object in any order. To compare two such Writables,
// we sort these collections in a copy, and let the copy write its bytes again.

export function holdsUnordered(writable: Writable): boolean {
  for (const key in writable) {
    const part = field(writable, key);
    // Most Writables are flat, and need no walk.
    if (isObject(part) && !isScalar(part))
      return holds(writable, (it) => isObject(it) && isUnordered(it));
  }
  return false;
}

function isUnordered(value: object): boolean {
  const { kind } = classOf(value);
  return kind === "map" || kind === "set" || isPlainObject(value);
}

/** A new object that has read these bytes, with each of its collections sorted. */
export function readInFixedOrder(type: WritableClass, bytes: ByteString): Writable {
  const copy = readBack(type, bytes);
  if (holdsUnordered(copy)) sortOwnParts(copy, readBack(type, bytes), new Set());
  return copy;
}

/** A part that a second copy has too belongs to the user, and must not change. */
function sortOwnParts(value: unknown, twin: unknown, seen: Set<object>): void {
  if (!isObject(value) || !isObject(twin) || value === twin || seen.has(value)) return;
  seen.add(value);
  const others = childrenOf(twin);
  childrenOf(value).forEach((child, i) => sortOwnParts(child, others[i], seen));
  const { kind } = classOf(value);
  if (kind === "map" || kind === "set") {
    const members = sortedMembers(value, kind);
    (kind === "map" ? Map : Set).prototype.clear.call(value);
    for (const member of members) {
      if (kind === "map") Map.prototype.set.apply(value, member as [unknown, unknown]);
      else Set.prototype.add.call(value, member);
    }
  } else if (isPlainObject(value)) {
    for (const key of Object.keys(value).sort()) {
      const property = Object.getOwnPropertyDescriptor(value, key)!;
      if (Reflect.deleteProperty(value, key)) Reflect.defineProperty(value, key, property);
    }
  }
}

/** The members of a Set or the entries of a Map, in an order that depends on their content alone. */
export function sortedMembers(collection: object, kind: Kind): unknown[] {
  return membersOf(collection, kind)
    .map((member) => ({ member, rank: rankOf(kind === "map" ? (member as unknown[])[0] : member) }))
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .map(({ member }) => member);
}

const WHOLE = { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null };

function rankOf(value: unknown): string {
  if (!isObject(value)) return `${typeof value} ${String(value)}`;
  return classOf(value).kind === "writable"
    ? bytesWrittenBy(value as Writable)
    : inspect(value, WHOLE);
}
