import { inspect } from "node:util";
import { asFields } from "../kinds/value-types";
import { isMatcher } from "../matcher";
import { unwrap } from "../plain";
import {
  childrenByStep,
  isValueNode,
  isWritableNode,
  kindOf,
  type Node,
  nodeOf,
  type Snapshot,
  somePart,
} from "../tree";
import { isLargeFloat } from "./key";

// A row cannot be looked up by a matcher, but it can by what stands beside one. For
// write("a", { id: 7, at: any() }), the places are the key and the value's field id.

/** The arguments of one call. */
export type Row = readonly Snapshot[];

/** A part of an expected row, and how to get that part of a recorded row. */
export interface Place {
  /** Two places that have one name must read the same part, since they share a lookup. */
  readonly name: string;
  readonly expected: Snapshot;
  readonly read: (row: Row) => Snapshot;
}

/** What a search is for. */
export type Goal = "matches" | "look-alikes";

/**
 * The largest parts of `wanted` whose key each row that is searched for must have. It goes `depth`
 * levels inside.
 */
export function exactPlaces(wanted: Row, goal: Goal, depth: number): Place[] {
  return wanted.flatMap((expected, column) =>
    exactPlacesIn({ name: `${column}`, expected, read: (row) => row[column] }, goal, depth),
  );
}

function exactPlacesIn(place: Place, goal: Goal, depth: number): Place[] {
  const hasNoKey = goal === "matches" ? isWildcard : hasLookAlikesWithOtherKeys;
  if (!somePart(place.expected, hasNoKey)) return [place];
  if (depth === 0) return [];

  // In having({ user: { role: "a" } }), a look-alike's role may be a getter, which only having()
  // can read.
  // So the search goes into the matcher's own fields, and no further.
  const stopsAtFields = goal === "look-alikes" && isMatcher(place.expected);
  const depthLeft = stopsAtFields ? Math.min(depth - 1, 1) : depth - 1;
  return placesInside(place).flatMap((inner) => exactPlacesIn(inner, goal, depthLeft));
}

/** Whether values with any key may match it. */
export function isWildcard(expected: Snapshot): boolean {
  if (isMatcher(expected)) return true;
  // It matches the very object that was passed, however that has changed.
  return nodeOf(expected)?.original !== undefined;
}

function hasLookAlikesWithOtherKeys(expected: Snapshot): boolean {
  if (isWildcard(expected)) return true;
  // The class Text looks like any Text, and /a/ like any text with an a.
  if (typeof expected === "function" || kindOf(expected) === "regexp") return true;
  // FloatWritable(2 ** 30) looks like 2 ** 30 + 1.
  if (isLargeFloat(expected)) return true;
  // A literal looks like a Writable with the same fields, whose key is its bytes. And the other way
  // round.
  if (isWritableNode(expected) || isValueNode(expected)) return asFields(expected) !== undefined;
  return kindOf(expected) === "object";
}

/** The places one level further in. */
function placesInside(place: Place): Place[] {
  const { name, expected, read } = place;
  if (isMatcher(expected) && expected.aspect) {
    const { id, expected: inner, of } = expected.aspect;
    return [{ name: `${name} ${id}`, expected: inner, read: (row) => of(read(row)) }];
  }
  if (isWildcard(expected)) return [];
  // Two values of a value type are equal by their JSON, though their fields may differ.
  if (isValueNode(expected) && "json" in expected) return [];
  // The one field of a RegExp, lastIndex, says nothing about the texts that look like it.
  if (kindOf(expected) === "regexp") return [];
  return childrenByStep(opened(expected)).map(([step, child]) => ({
    // inspect() tells the index 0 from the name "0", and "a.b" from b inside a.
    name: `${name}.${inspect(step)}`,
    expected: child,
    read: (row) => childAt(opened(read(row)), step),
  }));
}

/**
 * The node that has a value's items and fields: the array in an ArrayWritable, or the fields of a
 * Writable.
 */
function opened(snapshot: Snapshot): Node | undefined {
  return asFields(nodeOf(unwrap(snapshot)));
}

function childAt(node: Node | undefined, step: PropertyKey): Snapshot {
  return typeof step === "number" ? node?.items?.[step] : node?.fields?.get(step);
}
