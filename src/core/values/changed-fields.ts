import { isDeepStrictEqual } from "node:util";
import type { Pair } from "../../hadoop/context";
import type { Writable } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { classIdOf, classOf } from "./classes";
import { childrenOf, field, fieldsOf, ownText } from "./content";
import { sameInnerState } from "./equality";
import { sortedMembers } from "./fixed-order";
import { textIn } from "./plain";
import { hasJson, isValueType, type SelfDescribing } from "./value-types";

/** A field that a round trip has changed. */
export interface ChangedField {
  /** For messages: `stops[0].name`. */
  readonly path: string;
  /** The objects that hold the field after the trip, from the outermost Writable inwards. */
  readonly owners: readonly object[];
  /** The name under which each of them holds the next, or the field. */
  readonly keys: readonly unknown[];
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
  private readonly keys: unknown[] = [];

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
    this.owners.push(after);
    const changed = a.filter((item, i) => {
      if (i >= b.length) return true;
      if (kind !== "map") return this.hasItemChanged(i, [item, b[i], c[i]], `${path}[${i}]`);
      const [was, is, twins] = [item, b[i], c[i] ?? b[i]] as Pair[];
      const place = `${path}[${i}]`;
      return (
        this.hasItemChanged(is[0], [was[0], is[0], twins[0]], place) ||
        this.noteChange(is[0], [was[1], is[1], twins[1]], place)
      );
    });
    this.owners.pop();
    return changed.length > 0 || a.length !== b.length;
  }

  /** A list inside a list is like a field. The change of any other item is one of the list itself. */
  private hasItemChanged(key: unknown, values: Versions, path: string): boolean {
    const isNested =
      Array.isArray(this.owners.at(-1)) && Array.isArray(values[0]) && Array.isArray(values[1]);
    if (isNested) return this.noteChange(key, values, path);
    this.keys.push(key);
    const hasChanged = this.hasChanged(...values, path);
    this.keys.pop();
    return hasChanged;
  }

  private noteFields(before: object, after: object, twin: object, path: string): void {
    const { kind } = classOf(before);
    this.owners.push(after);
    for (const key of fieldsOf(before, kind)) {
      const place = kind === "scalar" ? path : `${path && `${path}.`}${String(key)}`;
      this.noteChange(key, [field(before, key), field(after, key), field(twin, key)], place);
    }
    this.owners.pop();
  }

  private noteChange(key: unknown, [before, after, twin]: Versions, path: string): false {
    this.keys.push(key);
    if (this.hasChanged(before, after, twin, path)) {
      this.found.push({ path, owners: [...this.owners], keys: [...this.keys], before, after });
    }
    this.keys.pop();
    return false;
  }
}

type Versions = [before: unknown, after: unknown, twin: unknown];

function isLeaf(value: object): boolean {
  const { kind, isHidden } = classOf(value);
  if (kind === "object") return isHidden || isValueType(value);
  return ["date", "regexp", "bytes", "boxed"].includes(kind);
}

/** Compares two values as a whole. Of two objects with fields it compares the class only. */
function isSameLeaf(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b);
  if (classOf(a).kind === "bytes" && classOf(b).kind === "bytes")
    return sameInnerState(a, b, "bytes");
  if (classIdOf(a) !== classIdOf(b)) return false;
  if (!isLeaf(a)) return true;
  const shown = (value: SelfDescribing): unknown =>
    hasJson(value) ? value.toJSON!() : classOf(value).isHidden ? ownText(value) : value;
  return isDeepStrictEqual(shown(a), shown(b));
}

/** A number comes back from writeFloat rounded, and from writeLong as a bigint. */
export function isNearly(before: unknown, after: unknown): boolean {
  if (typeof before === "number" && typeof after === "number") {
    return Math.fround(before) === after || differByRounding(before, after);
  }
  const isNumeric = (value: unknown): boolean => ["number", "bigint"].includes(typeof value);
  if (isNumeric(before) && isNumeric(after)) return before == after;
  if (before == null || after == null) return isEmpty(before) && isEmpty(after);
  return isSameLeaf(before, after);
}

/** An optional list or text may come back as an empty one, or the other way round. */
function isEmpty(value: unknown): boolean {
  if (!isObject(value)) return value == null;
  const { kind } = classOf(value);
  return (
    textIn(value) === "" ||
    (["array", "map", "set"].includes(kind) && childrenOf(value).length === 0)
  );
}

/** True for two equal doubles, and for two that differ as a few steps of arithmetic make them. */
export function differByRounding(a: number, b: number): boolean {
  if (a === b || (a !== a && b !== b)) return true;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  return Math.abs(a - b) <= 1e-14 * Math.min(Math.abs(a), Math.abs(b));
}
