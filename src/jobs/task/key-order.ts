import { classNameOf, classOf, hasJson, isHidden, typeOf } from "../../core/values/kinds/classify";
import { field } from "../../core/values/kinds/reflect";
import { bytesOf } from "../../core/values/kinds/structures";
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
  if (typeof a === "number" && typeof b === "number") return compareNumbers(a, b);
  if (!isObject(a) || !isObject(b) || a.constructor !== b.constructor) {
    const byClass = compareAsUtf8(sortingClass(a), sortingClass(b));
    if (byClass !== 0 || a == null) return byClass;
    if (!isObject(a)) return compareNumbers(a as number, b as number);
  }
  if ((a as Key).compareTo) return checkOrder((a as Required<Key>).compareTo(b), "compareTo()");
  const [x, y] = [partsOf(a), partsOf(b as object)];
  for (let i = 0; i < x.length && i < y.length; i++) {
    const order = compareKeys(x[i], y[i]);
    if (order !== 0) return order;
  }
  return x.length - y.length;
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
  return (
    (isValueType(key) ? undefined : (key as Key).hashCode?.()) ??
    partsOf(key).reduce((hash: number, part) => (31 * hash + hashKey(part)) | 0, 1)
  );
}

function isValueType(key: object): key is { toJSON(): unknown } {
  return hasJson(key) && typeOf(key).kind === "value";
}

function sortingClass(value: unknown): string {
  return value === null ? "" : typeof value === "bigint" ? "number" : classNameOf(value);
}

function partsOf(key: object): readonly unknown[] {
  if (isValueType(key)) return [key.toJSON()];
  if (Array.isArray(key)) return key;
  const { name, kind } = classOf(key);
  if (kind === "date") return [(key as Date).getTime()];
  if (kind === "bytes") return [...bytesOf(key)];
  if (kind === "object" && !isHidden(key)) {
    return Object.keys(key)
      .sort()
      .flatMap((part) => [part, field(key, part)]);
  }
  throw new UsageError(
    `A key of class ${name} cannot be sorted. Give the class a compareTo() method, as a ` +
      "WritableComparable has, or give the job a key order comparator.",
  );
}
