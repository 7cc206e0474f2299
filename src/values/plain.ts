import { isBuiltIn } from "../hadoop/io/built-in";
import type { NullWritable } from "../hadoop/io/null-writable";
import { contentOf, HOLDS, isScalar, type Scalar } from "../hadoop/io/scalar";
import { classIdOf } from "./classes";

/** The plain value that a built-in Writable holds. Any other type is left as it is. */
export type Plain<T> =
  T extends Scalar<bigint>
    ? number | bigint
    : T extends Scalar
      ? ReturnType<T["get"]>
      : T extends NullWritable
        ? null
        : T;

const { is } = Object;
const { fround } = Math;

/** Looks inside a built-in Writable, or a subclass of one. A long is a number where that is exact. */
export function unwrap(value: unknown): unknown {
  if (!isScalar(value)) return value;
  const plain = value.get();
  return typeof plain === "bigint" && Number.isSafeInteger(Number(plain)) ? Number(plain) : plain;
}

/** Unwraps only where nothing is lost: a subclass, or a Text that is not UTF-8, stays itself. */
export function toPlain<T>(value: T): Plain<T> {
  if (classIdOf(value) === "NullWritable") return null as Plain<T>;
  const isLossless =
    isScalar(value) && isBuiltIn(value.constructor) && typeof contentOf(value) !== "object";
  return (isLossless ? unwrap(value) : value) as Plain<T>;
}

/** A quick test for the commonest case: two built-in Writables of one class that hold the same. */
export function isSameScalar(a: unknown, b: unknown): boolean {
  return (
    isScalar(a) &&
    isScalar(b) &&
    is(contentOf(a), contentOf(b)) &&
    a.constructor === b.constructor &&
    isBuiltIn(a.constructor)
  );
}

/** Whether an expected plain value stands for this Writable. */
export function standsFor(plain: unknown, scalar: Scalar): boolean {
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
