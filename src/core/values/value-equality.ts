import { asFields, keptBy } from "./kinds/value-types";
import type { Comparison } from "./parts";
import { restore } from "./restore";
import { childrenByStep, nodeOf, type Snapshot, type ValueNode } from "./tree";

// Rules 4 and 5 of docs/values.md: when two values of a value type are equal.

export function areEqualValues(
  expected: ValueNode,
  actual: ValueNode,
  { fits }: Comparison,
): boolean {
  // Equal fields always suffice, but they cannot always be seen.
  const expectedFields = asFields(expected);
  const actualFields = asFields(actual);
  if (expectedFields && actualFields && fits(expectedFields, actualFields)) return true;

  // Two dates of luxon may differ in a cache, and still have the same JSON. A class without
  // toJSON() has none on both sides.
  if (!fits(expected.json, actual.json)) return false;
  // The equals() of one class cannot be asked about another of the same name.
  if (expected.type.id !== actual.type.id) return expected.text === actual.text;
  const hasEquals = "equals" in (expected.kept ?? expected.type.prototype!);
  if (!hasEquals) return true;
  if (saysEqual(expected, actual, new Map())) return true;
  // A collection may compare its members by identity, which copies have lost. So both get the same
  // ones.
  return saysEqual(expected, actual, sharedMembers(expected, actual));
}

/** Asks the value's own equals(). `copies` has the parts that are restored already. */
function saysEqual(
  expected: ValueNode,
  actual: ValueNode,
  copies: Map<Snapshot, unknown>,
): boolean {
  const valueOf = (node: ValueNode): unknown => (node.kept ? keptBy(node) : restore(node, copies));
  const own = valueOf(expected) as { equals(other: unknown): unknown };
  return Boolean(own.equals(valueOf(actual)));
}

/**
 * One copy for each member of the expected JSON and for the member in its place in the actual one.
 */
function sharedMembers(expected: ValueNode, actual: ValueNode): Map<Snapshot, unknown> {
  const actualMembers = new Map(childrenByStep(nodeOf(actual.json)));
  const copies = new Map<Snapshot, unknown>();
  for (const [step, member] of childrenByStep(nodeOf(expected.json))) {
    const copy = restore(member);
    copies.set(member, copy);
    copies.set(actualMembers.get(step), copy);
  }
  return copies;
}
