import { classNameOf, hasJson, typeOf } from "../../core/values/kinds/classify";
import { field } from "../../core/values/kinds/reflect";
import { bytesOf } from "../../core/values/kinds/structures";
import type { KindName } from "../../core/values/kinds/traits";
import { isNumeric } from "../../core/values/plain";
import { DoubleWritable } from "../../hadoop/io/floats";
import { hashCodeOf } from "../../hadoop/io/members";
import { compareNumbers } from "../../hadoop/io/scalar";
import { compareAsUtf8, Text, wellFormed } from "../../hadoop/io/text";
import { isWritable } from "../../hadoop/io/writable";
import { isObject } from "../../support/is";
import { show, UsageError } from "../../support/usage";

/** Orders two keys: below zero if `a` comes first, zero if they are equal, or above. */
export type Comparator<K = unknown> = (a: K, b: K) => number;

interface Key {
  compareTo?(other: unknown): number;
  hashCode?(): number;
}

/** The shuffle's order. A plain key sorts like its Writable, and a composite one part by part. */
export function compareKeys(a: unknown, b: unknown): number {
  if (typeof a === "string" && typeof b === "string") {
    return a === b ? 0 : compareAsUtf8(wellFormed(a), wellFormed(b));
  }
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(a, b);

  // The parts of a composite key may be of any classes, which sort by their names.
  if (!isObject(a) || !isObject(b) || a.constructor !== b.constructor) {
    const byClass = compareAsUtf8(sortingClass(a), sortingClass(b));
    if (byClass !== 0) return byClass;
  }
  // Two booleans, two nulls or two undefineds.
  if (!isObject(a)) return compareNumbers(a as number, b as number);
  if ((a as Key).compareTo) return checkOrder((a as Required<Key>).compareTo(b), "compareTo()");
  return compareParts(partsOf(a, NO_ORDER), partsOf(b as object, NO_ORDER));
}

function compareParts(a: readonly unknown[], b: readonly unknown[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compareKeys(a[i], b[i]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

export function checkOrder(order: unknown, source: string): number {
  if (typeof order === "number" && order === order) return order;
  throw new UsageError(
    `${source} returned ${show(order)}. It must return a number: below zero, zero, or above.`,
  );
}

/** What Hadoop's HashPartitioner does. */
export function hashPartition(key: unknown, partitions: number): number {
  return (hashKey(key) & 0x7fffffff) % partitions;
}

function hashKey(key: unknown): number {
  if (typeof key === "string") return new Text(key).hashCode();
  if (typeof key === "boolean") return key ? 0 : 1;
  if (typeof key === "bigint") return Number(BigInt.asIntN(32, key));
  if (typeof key === "number") {
    return Number.isInteger(key) ? key | 0 : new DoubleWritable(key).hashCode();
  }
  if (!isObject(key)) return 0;
  if (isWritable(key)) return hashCodeOf(key);
  // Equal values of a value type must meet, and they are equal by their JSON.
  const own = typeOf(key).kind === "value" && hasJson(key) ? undefined : (key as Key).hashCode?.();
  return (
    own ?? partsOf(key, NO_HASH).reduce((hash: number, part) => (31 * hash + hashKey(part)) | 0, 1)
  );
}

function sortingClass(value: unknown): string {
  // null comes before all else, as the marker of an order inversion must.
  if (value === null) return "";
  return typeof value === "bigint" ? "number" : classNameOf(value);
}

const UNSORTABLE = (): undefined => undefined;

/** For each kind, what a key without compareTo() is sorted and hashed by. */
const PARTS: Record<KindName, (key: never) => readonly unknown[] | undefined> = {
  array: (key: unknown[]) => key,
  object: (key: object) =>
    Object.keys(key)
      .sort()
      .flatMap((name) => [name, field(key, name)]),
  date: (key: Date) => [key.getTime()],
  bytes: (key: object) => [...bytesOf(key)],
  value: (key: object) => (hasJson(key) ? [key.toJSON()] : undefined),
  map: UNSORTABLE,
  set: UNSORTABLE,
  regexp: UNSORTABLE,
  error: UNSORTABLE,
  boxed: UNSORTABLE,
  scalar: UNSORTABLE,
  wrapper: UNSORTABLE,
  writable: UNSORTABLE,
  reference: UNSORTABLE,
  spy: UNSORTABLE,
  number: UNSORTABLE,
};

const NO_ORDER =
  "cannot be sorted. Give the class a compareTo() method, as a WritableComparable has, or give the job a key order comparator.";
const NO_HASH =
  "has no hash by which to choose its reducer. Give the job a partitioner, or give the class a hashCode() method.";

/** `problem` completes "A key of class Set ...". */
function partsOf(key: object, problem: string): readonly unknown[] {
  // Most composite keys are arrays, and this runs for every comparison.
  if (Array.isArray(key)) return key;
  const { name, kind } = typeOf(key);
  const parts = PARTS[kind](key as never);
  if (parts) return parts;
  throw new UsageError(`A key of class ${name} ${problem}`);
}
