import { inspect, types } from "node:util";
import type { Pair } from "../../../hadoop/context";
import { isScalar } from "../../../hadoop/io/scalar";
import { isWritable, type Writable, type WritableClass } from "../../../hadoop/io/writable";
import { isObject } from "../../../support/is";
import { compareTexts } from "../../../support/text";
import { isPlainObject } from "../kinds/classify";
import { addMember, heldBy, membersOf, someDescendant } from "../kinds/reflect";
import { wrapperOf } from "../kinds/wrappers";
import type { ByteString } from "../tree";
import { bytesWrittenBy, readBack } from "./round-trip";

// A Writable may write a Map, a Set or a plain object in any order. To compare two such Writables,
// we sort these collections in a copy, and let the copy write its bytes again.

export function holdsUnordered(writable: Writable): boolean {
  // Most Writables are flat, and need no walk.
  const isFlat = Object.values(writable).every((part) => !isObject(part) || isScalar(part));
  return isUnordered(writable) || (!isFlat && someDescendant(writable, isUnordered));
}

function isUnordered(value: unknown): boolean {
  return isObject(value) && (isPlainObject(value) || types.isMap(value) || types.isSet(value));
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
  const others = heldBy(twin);
  heldBy(value).forEach((child, i) => sortOwnParts(child, others[i], seen));
  const filing = wrapperOf(value)?.filing;
  if (filing) {
    filing.refile(value as Writable, rankOf);
  } else if (types.isMap(value) || types.isSet(value)) {
    const isMap = types.isMap(value);
    const ranked = membersOf(value).map(
      (it) => [rankOf(isMap ? (it as Pair)[0] : it), it] as const,
    );
    (isMap ? Map : Set).prototype.clear.call(value);
    for (const [, member] of ranked.sort(([a], [b]) => compareTexts(a, b))) {
      addMember(value, member);
    }
  } else if (isPlainObject(value)) {
    for (const key of Object.keys(value).sort()) {
      const property = Object.getOwnPropertyDescriptor(value, key)!;
      if (Reflect.deleteProperty(value, key)) Reflect.defineProperty(value, key, property);
    }
  }
}

const WHOLE = { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null };

function rankOf(value: unknown): string {
  if (!isObject(value)) return `${typeof value} ${String(value)}`;
  return isWritable(value) ? bytesWrittenBy(value) : inspect(value, WHOLE);
}
