import { field, fieldsOf } from "./content";
import { Comparison, same } from "./equality";
import type { Serialized } from "./serialized";
import { looseSnapshot } from "./snapshot";

/**
 * The fields that a user's Writable has once it is read back, as the snapshot of a plain object.
 * Functions and serial numbers are left out: they differ between two copies.
 */
export function fieldsOfWritable(stored: Serialized): Record<PropertyKey, unknown> {
  const [copy, twin] = [stored.restore(), stored.restore()];
  const entries = fieldsOf(copy, "writable").flatMap((key) => {
    try {
      const [value, other] = [copy, twin].map((each) => looseSnapshot(field(each, key)));
      return typeof value !== "function" && same(value, other) ? [[key, value] as const] : [];
    } catch {
      // A part that works only inside this Writable is left out.
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** Compares with fields that were read back, where a float is rounded and a long is a bigint. */
export function matchesReadBack(expected: unknown, actual: unknown): boolean {
  return new ReadBackComparison().equal(expected, actual, 0);
}

class ReadBackComparison extends Comparison {
  override equal(expected: unknown, actual: unknown, depth: number): boolean {
    return isReadBackAs(expected, actual) || super.equal(expected, actual, depth);
  }
}

export function isReadBackAs(expected: unknown, actual: unknown): boolean {
  if (typeof expected !== "number") return false;
  if (typeof actual === "bigint") return Number.isInteger(expected) && BigInt(expected) === actual;
  return Math.fround(expected) === actual && !Number.isInteger(actual);
}
