import { field } from "../core/values/kinds/reflect";
import type { Context, Pair } from "../hadoop/context";
import type { Job } from "../jobs/task/job";
import type { CouchView } from "./view";

/**
 * A result of reduce, or a row. Its key and id stand apart, or their digits would widen the
 * allowance for rounding.
 */
type Part = { value: unknown; label?: bigint };

/** The JSON of the key that a query at this level groups a row under. */
function groupOf(key: unknown, level: number): string {
  if (level === 0) return "null";
  return JSON.stringify(Array.isArray(key) ? key.slice(0, level) : key);
}

/** With fewer, no two parts of a group differ in size, and even a mean of means is right. */
export function hasThreeRows(keys: readonly unknown[], level: number): boolean {
  const groups = keys.map((key) => groupOf(key, level)).sort();
  return groups.some((group, at) => group === groups[at + 2]);
}

/**
 * A query as a job, whose input keys are indexes of `docs`, and whose combiner brings on a
 * rereduce.
 */
export function jobFor(view: CouchView, docs: readonly object[], level: number): Job {
  const labels: Pair[] = [];
  function mapper(index: number, _value: unknown, context: Context): void {
    view.map(docs[index], (key, value) => {
      const label = BigInt(labels.push([key, field(docs[index], "_id")]) - 1);
      context.write(groupOf(key, level), { value, label });
    });
  }
  function reduce(parts: Part[]): unknown {
    const keys = parts.map(({ label }) => labels[Number(label)]);
    const isRereduce = !keys.every(Boolean);
    const values = parts.map((part, at) => (isRereduce && keys[at] ? reduce([part]) : part.value));
    return view.reduce(isRereduce ? null : keys, values, isRereduce);
  }
  type Stage = (group: string, parts: Iterable<Part>, context: Context) => void;
  const combiner: Stage = (group, parts, out) => out.write(group, { value: reduce([...parts]) });
  const reducer: Stage = (group, parts, out) => out.write(group, reduce([...parts]));
  return { mapper, combiner, reducer };
}
