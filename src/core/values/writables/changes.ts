import type { Writable } from "../../../hadoop/io/writable";
import { UsageError } from "../../../support/usage";
import { areByteArrays } from "../align";
import { differences } from "../compare";
import { classOf } from "../kinds/classify";
import { ownText } from "../kinds/reflect";
import { ABSENT, type Part } from "../parts";
import { isNumeric, unwrap } from "../plain";
import { print, printPath } from "../print";
import { restore } from "../restore";
import { classIdIn, classNameIn, isNode, kindOf, nodeOf } from "../tree";
import type { ByteString, Snapshot } from "../tree";
import { fieldsOf, readWatched } from "./fields";

/** The places in a Writable's fields, at any depth, that are otherwise in a new one that reads these bytes. */
export function* changes(before: Writable, bytes: ByteString): Generator<Part[], undefined> {
  const { value, markNumbers } = readWatched(classOf(before), bytes);
  const top = { expected: fieldsOf(before), actual: fieldsOf(value, markNumbers) };
  for (const path of differences([top])) {
    if (!isHarmless(path.at(-1)!)) yield path;
  }
}

/** A function, a field that the value did not have, a rounded number, or an empty list or text for a missing one. */
function isHarmless({ step, expected: before, actual: after }: Part): boolean {
  const isField = typeof step === "string" || typeof step === "symbol";
  if (typeof before === "function" || (isField && before === ABSENT)) return true;
  const [a, b] = [unwrap(before), unwrap(after)];
  if (isNode(before) && isNode(after) && before.type.id !== after.type.id)
    return areByteArrays(before.type, after.type) && before.atom === after.atom;
  if (isNumeric(a) && isNumeric(b)) return Math.fround(Number(a)) === b || differByRounding(a, b);
  // Such an object shows its state by its text at most.
  if (kindOf(a) === "reference" && classIdIn(a) === classIdIn(b))
    return ownText(restore(a)) === ownText(restore(b));
  const isMissing = (it: Snapshot): boolean => it == null || (isField && it === ABSENT);
  const isEmpty = (it: Snapshot): boolean =>
    isMissing(it) ||
    (nodeOf(it)?.atom ?? it) === "" ||
    (nodeOf(it)?.items ?? nodeOf(it)?.members)?.length === 0;
  return (isMissing(a) || isMissing(b)) && isEmpty(a) && isEmpty(b);
}

/** True for two equal numbers, and for two doubles that differ as a few steps of arithmetic make them. */
export function differByRounding(a: number | bigint, b: number | bigint): boolean {
  if (a == b || (a !== a && b !== b)) return true;
  if (typeof a !== "number" || typeof b !== "number" || [a, b].every(Number.isSafeInteger))
    return false;
  return Math.abs(a - b) <= 1e-14 * Math.min(Math.abs(a), Math.abs(b));
}

/** A change, in the words of a message. An item or a member is named as a place `within` its field. */
export function describeChange(path: Part[]): Record<"field" | "within" | "from" | "to", string> {
  const { step, expected, actual } = path.at(-1)!;
  const [from, to] = [expected, actual].map((it) => (it === ABSENT ? "nothing" : print(it)));
  const field = printPath(typeof step === "string" ? path : path.slice(0, -1)) || printPath(path);
  return { field, within: field === printPath(path) ? "" : `at ${printPath(path)}, `, from, to };
}

/** Rejects an expected Writable that loses a field. Two different claims could have the same bytes. */
export function checkComesBack(value: Writable, bytes: ByteString): void {
  const path = changes(value, bytes).next().value;
  if (!path) return;
  const { field, within, from, to } = describeChange(path);
  // A plain object has no class that could declare its field transient.
  const at = path.findLastIndex(
    ({ step }, i) => typeof step === "string" && classIdIn(path[i - 1].expected) !== "Object",
  );
  const declare = (): string =>
    `; or, if it is no part of the value, give ${classNameIn(path[at - 1].expected)} the line: static transient = [${print(path[at].step as string)}]`;
  throw new UsageError(
    `${classOf(value).name} loses its field ${field} in write() and readFields(): ${within}${from} came back as ${to}, as it would on a cluster. ` +
      `Fix write() or readFields(); or expect the value as it comes back${at > 0 ? declare() : "."}`,
  );
}
