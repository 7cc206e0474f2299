import { Buffer } from "node:buffer";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Scalar } from "../../hadoop/io/scalar";
import { inherits } from "./kinds/reflect";
import { isNode, isWritableNode, nodeOf, type Snapshot } from "./tree";

/** The plain value that a built-in Writable holds. Any other type is left as it is. */
export type Plain<T> =
  T extends Scalar<bigint>
    ? number | bigint
    : T extends Scalar
      ? ReturnType<T["get"]>
      : T extends NullWritable
        ? null
        : T;

/**
 * Looks inside a built-in Writable, or a subclass of one. A long is a number where that is exact.
 */
export function unwrap(snapshot: Snapshot): Snapshot {
  if (!isNode(snapshot) || snapshot.plain === undefined) return snapshot;
  const { type, plain } = snapshot;
  if (type.holds === "text" && isNode(plain)) {
    return Buffer.from(plain.atom as string, "latin1").toString();
  }
  return typeof plain === "bigint" && Number.isSafeInteger(Number(plain)) ? Number(plain) : plain;
}

/**
 * Unwraps to a primitive, where nothing is lost: a subclass, or a Text that is not UTF-8, stays.
 */
export function toPrimitive(snapshot: Snapshot): Snapshot {
  const node = nodeOf(snapshot);
  return node && !isWritableNode(node) && !isNode(node.plain) ? unwrap(node) : snapshot;
}

/** The items of an array or an ArrayWritable. A hole is undefined. */
export function itemsIn(snapshot: Snapshot): readonly Snapshot[] | undefined {
  const node = nodeOf(unwrap(snapshot));
  if (node?.type.kind !== "array") return undefined;
  const length = node.atom as number;
  return node.items ?? Array.from({ length }, (_, at) => node.fields!.get(String(at)));
}

export function holdsFloat(snapshot: Snapshot): boolean {
  return nodeOf(snapshot)?.type.holds === "float";
}

/** The string, or the text of a Text that is UTF-8. */
export function textIn(snapshot: Snapshot): string | undefined {
  const content = isNode(snapshot) ? snapshot.plain : snapshot;
  return typeof content === "string" ? content : undefined;
}

/** Whether the value is an instance of this class, or a Writable that holds such a primitive. */
export function isInstance(snapshot: Snapshot, type: { prototype: unknown }): boolean {
  const node = nodeOf(snapshot);
  if (node && inherits(node.type.prototype, type)) return true;
  const primitives = node?.type.holds ? [node.plain, unwrap(node)] : [snapshot];
  return primitives.some(
    (it) => it != null && !isNode(it) && inherits(Object.getPrototypeOf(it) as object, type),
  );
}

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}
