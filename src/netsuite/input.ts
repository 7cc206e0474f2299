import { isPlainObject } from "../core/values/kinds/classify";
import type { Pair } from "../hadoop/context";
import { isFunction } from "../support/is";
import { show, UsageError } from "../support/usage";
import { toText } from "./json";

const REFERENCE_TYPES: unknown[] = ["search", "query", "suiteql", "file"];

/**
 * The pairs of what getInputData returned. A search, or a mock of one, is a reference that only
 * NetSuite can read.
 */
export function returnedPairs(data: unknown): Pair<string, string>[] {
  const isReference =
    !Array.isArray(data) &&
    (!isPlainObject(data) ||
      REFERENCE_TYPES.includes(data.type) ||
      Object.values(data).some(isFunction));
  if (!isReference) return inputPairs(data);
  throw new UsageError(
    `getInputData returned ${show(data)}, which is not an array or an object with the data. ` +
      "Give a search's rows as runScript(script, { results }), or other data as { input }.",
  );
}

/** An array's keys are its indexes, and an object's its property names. */
export function inputPairs(data: object): Pair<string, string>[] {
  const entries: Pair[] = Array.isArray(data)
    ? [...(data as unknown[]).entries()]
    : Object.entries(data);
  return entries.map(([key, value]) => [String(key), toText(value, `The input ${show(key)}`)]);
}

/** A search result's key is its id, or its index if it has none. */
export function resultPairs(rows: readonly unknown[]): Pair<string, string>[] {
  const idAt = (at: number): unknown => (rows[at] as { id?: unknown } | null)?.id;
  return inputPairs(rows).map(([index, text], at) => [toText(idAt(at) ?? index, "An id"), text]);
}
