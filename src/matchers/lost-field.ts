import { isBuiltIn } from "../hadoop/io/built-in";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { UsageError } from "../support/usage-error";
import { classIdOf, classNameOf, classOf, field, fieldsOf } from "../values/classes";
import { same } from "../values/compare";
import { format } from "../values/format";
import { construct } from "../values/round-trip";

/**
 * Refuses an expected Writable with a field that write() and readFields() do not carry. The field
 * would be at its default on both sides, so that any value of it would seem to match.
 */
export function checkNothingLost(original: Writable, copy: Writable): void {
  const lost = findLost(original, copy, undefined, new Set());
  if (!lost) return;
  const name = classNameOf(original);
  throw new UsageError(
    `${name} loses its field ${lost.path.join(".")} in write() and readFields(): ` +
      `${format(lost.before)} came back as ${format(lost.after)}. A cluster would lose it too. ` +
      `Write and read the field; or, if it is only a cache, give ${name} an equals() that leaves it out.`,
  );
}

interface Loss {
  readonly path: string[];
  readonly before: unknown;
  readonly after: unknown;
}

/** `blank` is what a new instance has in the same place. */
function findLost(
  before: unknown,
  after: unknown,
  blank: unknown,
  seen: Set<object>,
): Loss | undefined {
  if (typeof before === "function" || (isObject(before) && seen.has(before))) return undefined;
  if (!isObject(before) || !isObject(after) || !hasParts(before, after)) {
    return same(after, blank) && !same(before, after) ? { path: [], before, after } : undefined;
  }
  seen.add(before);
  const { kind } = classOf(before);
  if (kind === "writable") {
    if (vouchesFor(before, after)) return undefined;
    blank = construct(before.constructor as WritableClass);
  }
  for (const [name, ...parts] of partsOf(before, after, blank)) {
    const lost = findLost(...parts, seen);
    if (lost) return { ...lost, path: [name, ...lost.path] };
  }
  return undefined;
}

function hasParts(before: object, after: object): boolean {
  const { id, kind } = classOf(before);
  if (id !== classIdOf(after)) return false;
  if (kind === "map") return (after as Map<unknown, unknown>).size > 0;
  return kind === "writable" || kind === "object" || kind === "array";
}

type Part = [name: string, before: unknown, after: unknown, blank: unknown];

function partsOf(before: object, after: object, blank: unknown): Part[] {
  const { kind } = classOf(before);
  if (kind === "map") {
    const copies = after as Map<unknown, unknown>;
    const entries = [...(before as Map<unknown, unknown>)].filter(([key]) => copies.has(key));
    return entries.map(([key, item]) => [`get(${format(key)})`, item, copies.get(key), undefined]);
  }
  return fieldsOf(before, kind).map((key) => [
    String(key),
    field(before, key),
    field(after, key),
    isObject(blank) ? field(blank, key) : undefined,
  ]);
}

/** The equals() that a subclass inherits from a built-in Writable knows nothing of its fields. */
function vouchesFor(before: { equals?(other: unknown): boolean }, after: object): boolean {
  let owner: object | null = before;
  while (owner && !Object.hasOwn(owner, "equals") && !isBuiltIn(owner.constructor)) {
    owner = Object.getPrototypeOf(owner) as object | null;
  }
  return owner !== null && !isBuiltIn(owner.constructor) && Boolean(before.equals?.(after));
}
