import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import type { MapWritable } from "../../hadoop/io/map-writable";
import type { NullWritable } from "../../hadoop/io/null-writable";
import { contentOf, HOLDS, isScalar, type Scalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { classIdOf } from "./classes";
import { Encoded } from "./encoded";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

/** The plain value that a built-in Writable holds. Any other type is left as it is. */
export type Plain<T> =
  T extends Scalar<bigint>
    ? number | bigint
    : T extends Scalar
      ? ReturnType<T["get"]>
      : T extends NullWritable
        ? null
        : T;

/** T with each built-in Writable as the plain value that it holds, also inside arrays and plain objects. */
export type DeepPlain<T> = T extends Scalar | NullWritable
  ? Plain<T>
  : T extends BytesWritable
    ? Uint8Array
    : T extends ArrayWritable<infer Item>
      ? DeepPlain<Item>[]
      : T extends MapWritable<infer K, infer V>
        ? Map<DeepPlain<K>, DeepPlain<V>>
        : T extends Map<infer K, infer V>
          ? Map<DeepPlain<K>, DeepPlain<V>>
          : T extends Set<infer Member>
            ? Set<DeepPlain<Member>>
            : T extends readonly unknown[] | Record<string, unknown>
              ? { [P in keyof T]: DeepPlain<T[P]> }
              : T;

const { is } = Object;
const { fround } = Math;

/** For a subclass of a built-in Writable, its built-in part. Any other snapshot stays as it is. */
export function asBuiltIn(snapshot: unknown): unknown {
  return snapshot instanceof Stored ? (snapshot.builtInPart ?? snapshot) : snapshot;
}

/** Looks inside a built-in Writable, or a subclass of one. A long is a number where that is exact. */
export function unwrap(snapshot: unknown): unknown {
  const value = asBuiltIn(snapshot);
  if (value instanceof Wrapper) return value.content;
  if (value instanceof Encoded) return value.decoded;
  if (!isScalar(value)) return value;
  const plain = value.get();
  return typeof plain === "bigint" && Number.isSafeInteger(Number(plain)) ? Number(plain) : plain;
}

/** Unwraps to a primitive, where nothing is lost: a subclass, or a Text that is not UTF-8, stays. */
export function toPrimitive(snapshot: unknown): unknown {
  if (snapshot instanceof Encoded) return snapshot.text;
  if (classIdOf(snapshot) === "NullWritable") return null;
  return isScalar(snapshot) && !isObject(contentOf(snapshot)) ? unwrap(snapshot) : snapshot;
}

export function holdsFloat(snapshot: unknown): boolean {
  const value = asBuiltIn(snapshot);
  return isScalar(value) && value[HOLDS] === "float";
}

/** The string, or the text of a Text that is UTF-8. */
export function textIn(snapshot: unknown): string | undefined {
  if (snapshot instanceof Encoded) return snapshot.text;
  const value = asBuiltIn(snapshot);
  const content = isScalar(value) ? contentOf(value) : value;
  return typeof content === "string" ? content : undefined;
}

/** Whether an expected plain value stands for this Writable. */
export function standsForScalar(plain: unknown, scalar: Scalar): boolean {
  const content = contentOf(scalar);
  if (typeof plain !== "number" && typeof plain !== "bigint") return plain === content;
  switch (scalar[HOLDS]) {
    case "integer":
      return plain == content;
    case "float":
      return is(fround(typeof plain === "number" ? plain : Number(plain)), content);
    case "double":
      return typeof plain === "number" ? is(plain, content) : plain == content;
    default:
      return false;
  }
}
