import type { Writable } from "../../../hadoop/io/writable";
import { isFunction } from "../../../support/is";
import { UsageError } from "../../../support/usage";
import { areByteArrays } from "../align";
import { differences } from "../compare";
import { classOf } from "../kinds/classify";
import { ownText } from "../kinds/reflect";
import { ABSENT, type Part } from "../parts";
import { isNumeric, unwrap } from "../plain";
import { print, printPath } from "../print";
import { restore } from "../restore";
import { type ByteString, classIdIn, classNameIn, isNode, kindOf, type Snapshot } from "../tree";
import { fieldsOf, readWatched } from "./fields";

/**
 * The places in a Writable's fields, at any depth, that are otherwise in a new one that reads these
 * bytes.
 */
export function* changes(before: Writable, bytes: ByteString): Generator<Part[], undefined> {
  const { value, markNumbers } = readWatched(classOf(before), bytes);
  const top = { expected: fieldsOf(before), actual: fieldsOf(value, { markNumbers }) };
  for (const path of differences([top])) {
    if (!isHarmless(path.at(-1)!)) yield path;
  }
}

/** Whether a change in one place of a Writable leaves it the same value. */
function isHarmless({ step, expected: before, actual: after }: Part): boolean {
  // A function or a class is no data, whether the field loses it or gains it.
  if (isFunction(before) || (before == null && isFunction(after))) return true;
  const isField = typeof step === "string" || typeof step === "symbol";
  // The constructor gave the copy a field that the value did not have.
  if (isField && before === ABSENT) return true;
  // Of the changes of class, only that from a Uint8Array to a Buffer loses nothing.
  if (isNode(before) && isNode(after) && before.type.id !== after.type.id) {
    return areByteArrays(before.type, after.type) && before.atom === after.atom;
  }

  const plainBefore = unwrap(before);
  const plainAfter = unwrap(after);
  if (isNumeric(plainBefore) && isNumeric(plainAfter)) return isRounded(plainBefore, plainAfter);
  if (classNameIn(before) === "Float64Array" && classNameIn(after) === "Float64Array") {
    return areAllRounded(restore(before) as Float64Array, restore(after) as Float64Array);
  }
  // An object that cannot be copied shows its state by its text at most.
  if (kindOf(before) === "reference" && isNode(after)) {
    return ownText(restore(before)) === ownText(restore(after));
  }
  // write() may put an empty list or text for a missing one, and readFields() may do the reverse.
  const isMissing = (side: Snapshot): boolean => side == null || (isField && side === ABSENT);
  if (isMissing(plainBefore)) return isMissing(plainAfter) || isEmpty(plainAfter);
  return isMissing(plainAfter) && isEmpty(plainBefore);
}

/** It was written as a float, or converted there and back. */
function isRounded(before: number | bigint, after: number | bigint): boolean {
  return Math.fround(Number(before)) === after || differByRounding(before, after);
}

function areAllRounded(before: Float64Array, after: Float64Array): boolean {
  return before.length === after.length && before.every((it, at) => isRounded(it, after[at]));
}

function isEmpty(snapshot: Snapshot): boolean {
  if (!isNode(snapshot)) return snapshot === "";
  // The atom of a Buffer is its bytes.
  return snapshot.atom === "" || (snapshot.items ?? snapshot.members)?.length === 0;
}

/**
 * True for two equal numbers, and for two doubles that differ as a few steps of arithmetic make
 * them.
 */
export function differByRounding(a: number | bigint, b: number | bigint): boolean {
  // `==` is true for 1 and 1n.
  if (a == b || Object.is(a, b)) return true;
  if (typeof a !== "number" || typeof b !== "number") return false;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  return Math.abs(a - b) <= 1e-14 * Math.min(Math.abs(a), Math.abs(b));
}

/**
 * A change, in the words of a message. An item or a member is named as a place `within` its field.
 */
export function describeChange(path: Part[]): Record<"field" | "within" | "from" | "to", string> {
  const { step, expected, actual } = path.at(-1)!;
  const shown = (side: Snapshot): string => (side === ABSENT ? "nothing" : print(side));
  const field = printPath(typeof step === "string" ? path : path.slice(0, -1)) || printPath(path);
  const within = field === printPath(path) ? "" : `at ${printPath(path)}, `;
  return { field, within, from: shown(expected), to: shown(actual) };
}

/**
 * Rejects an expected Writable that loses a field. Two different claims could have the same bytes.
 */
export function checkComesBack(value: Writable, bytes: ByteString): void {
  const path = changes(value, bytes).next().value;
  if (!path) return;
  const { field, within, from, to } = describeChange(path);
  throw new UsageError(
    `${classOf(value).name} loses its field ${field} in write() and readFields(): ${within}${from} came back as ${to}, as it would on a cluster. ` +
      `Fix write() or readFields(); or expect the value as it comes back${transientRemedy(path)}`,
  );
}

/**
 * For the innermost field on the path that belongs to a class, which may be a cache, and for the
 * outermost, which may be a whole table. A plain object cannot declare one transient.
 */
function transientRemedy(path: Part[]): string {
  const lines = path.flatMap(({ step }, at) => {
    const owner = path.at(at - 1)!.expected;
    if (typeof step !== "string" || classIdIn(owner) === "Object") return [];
    return [`${classNameIn(owner)} the line: static transient = [${print(step)}]`];
  });
  if (lines.length === 0) return ".";
  const choices = [...new Set([lines.at(-1), lines[0]])].join(", or ");
  return `; or, if the field only says how the value is stored, as a cache or spare room does, give ${choices}`;
}
