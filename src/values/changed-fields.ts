import { isDeepStrictEqual } from "node:util";
import type { Writable } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { classIdOf, classOf } from "./classes";
import { bytesOf, field, fieldsOf, ownText } from "./content";
import { sortedMembers } from "./fixed-order";
import { hasJson, isValueType, type SelfDescribing } from "./value-types";

/** A field that a round trip has changed. */
export interface ChangedField {
  /** For messages: `stops[0].name`. */
  readonly path: string;
  /** The objects that hold the field after the trip, from the outermost Writable inwards. */
  readonly owners: readonly object[];
  /** The name under which each of them holds the next, or the field. */
  readonly keys: readonly PropertyKey[];
  readonly before: unknown;
  readonly after: unknown;
}

/**
 * The fields, at any depth, that differ beyond rounding between a Writable and its round trip.
 * `twin` is a second trip of the same bytes. A field in which the two trips differ, such as a serial
 * number, is no content and is left out. So is a function.
 */
export function changedFields(before: Writable, after: Writable, twin: Writable): ChangedField[] {
  const walk = new Walk();
  walk.hasChanged(before, after, twin, "");
  return walk.found;
}

class Walk {
  readonly found: ChangedField[] = [];
  private readonly seen = new Set<object>();
  private readonly owners: object[] = [];
  private readonly keys: PropertyKey[] = [];

  /** True if the value as a whole has changed. A change in one of its fields is noted instead. */
  hasChanged(before: unknown, after: unknown, twin: unknown, path: string): boolean {
    if (before === after || typeof before === "function") return false;
    if (!isObject(before) || !isObject(after) || classIdOf(before) !== classIdOf(after)) {
      return !isNearly(before, after) && isSameLeaf(after, twin);
    }
    const { kind } = classOf(before);
    if (isLeaf(before)) return !isSameLeaf(before, after) && isSameLeaf(after, twin);
    if (this.seen.has(before)) return false;
    this.seen.add(before);
    const other = classIdOf(twin) === classIdOf(after) ? (twin as object) : after;
    if (kind !== "array" && kind !== "map" && kind !== "set") {
      this.noteFields(before, after, other, path);
      return false;
    }
    const [a, b, c] = [before, after, other].map((each) =>
      kind === "array" ? (each as unknown[]) : sortedMembers(each, kind),
    );
    const changed = a.filter(
      (item, i) => i < b.length && this.hasChanged(item, b[i], c[i], `${path}[${i}]`),
    );
    return changed.length > 0 || a.length !== b.length;
  }

  private noteFields(before: object, after: object, twin: object, path: string): void {
    const { kind } = classOf(before);
    this.owners.push(after);
    for (const key of fieldsOf(before, kind)) {
      const [was, is] = [field(before, key), field(after, key)];
      const place = kind === "scalar" ? path : `${path && `${path}.`}${String(key)}`;
      this.keys.push(key);
      if (this.hasChanged(was, is, field(twin, key), place)) {
        const [owners, keys] = [[...this.owners], [...this.keys]];
        this.found.push({ path: place, owners, keys, before: was, after: is });
      }
      this.keys.pop();
    }
    this.owners.pop();
  }
}

function isLeaf(value: object): boolean {
  const { kind, isHidden } = classOf(value);
  if (kind === "object") return isHidden || isValueType(value);
  return ["date", "regexp", "bytes", "boxed"].includes(kind);
}

/** Compares two values as a whole. Of two objects with fields it compares the class only. */
function isSameLeaf(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b);
  if (classOf(a).kind === "bytes" && classOf(b).kind === "bytes") {
    // Zeros at the end of a buffer are spare room.
    const [shorter, longer] = [bytesOf(a), bytesOf(b)].sort((x, y) => x.length - y.length);
    return longer.every((byte, i) => byte === (shorter[i] ?? 0));
  }
  if (classIdOf(a) !== classIdOf(b)) return false;
  if (!isLeaf(a)) return true;
  const shown = (value: SelfDescribing): unknown =>
    hasJson(value) ? value.toJSON!() : classOf(value).isHidden ? ownText(value) : value;
  return isDeepStrictEqual(shown(a), shown(b));
}

/** A number comes back from writeFloat rounded, and from writeLong as a bigint. */
function isNearly(before: unknown, after: unknown): boolean {
  if (typeof before === "number" && typeof after === "number") {
    return Math.fround(before) === after || differByRounding(before, after);
  }
  const isNumeric = (value: unknown): boolean => ["number", "bigint"].includes(typeof value);
  if (isNumeric(before) && isNumeric(after)) return before == after;
  return isSameLeaf(before, after) || (before == null && after == null);
}

/** True for two equal doubles, and for two that differ as a few steps of arithmetic make them. */
export function differByRounding(a: number, b: number): boolean {
  if (a === b || (a !== a && b !== b)) return true;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  return Math.abs(a - b) <= 1e-14 * Math.min(Math.abs(a), Math.abs(b));
}
