import { types } from "node:util";
import { contentOf, type Scalar } from "../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import { classOf, constructorOf, isSpy } from "./kinds/classify";
import { wrapperOf } from "./kinds/wrappers";
import { isMatcher } from "./matcher";
import { looseSnapshot, type Rules, snapshot } from "./snapshot";
import type { Leaf, Node, Snapshot } from "./tree";
import { bytesWrittenBy, readBack } from "./writables/round-trip";
import { serializeChecked, type UsedObjects } from "./writables/serialize";

/** What V8 takes for a node, for each of its children and so on, in bytes and roughly. */
export const SIZE = { node: 100, child: 32, call: 120, sinonCall: 1600, mock: 1500 };

/** A string from this length on is worth keeping only once. */
const LONG = 256;

/**
 * Takes the snapshots of what one mock or one task is given, and estimates the memory that they
 * use.
 */
export class Snapshotter {
  bytes = 0;
  private readonly lastOfLength = new Map<number, string>();
  private lastUncopied: unknown;

  readonly rules: Rules = {
    replace: (part) => (typeof part === "string" ? this.counted(part) : rejectMatcher(part)),
    serialize: serializerOfTask(),
    onNode: (node, value) => {
      if (node.type.kind === "wrapper") checkMembers(value as Writable, node);
      this.bytes += estimatedBytesOf(node);
    },
  };

  /** Takes a key or a value, which cannot be undefined. */
  argument(value: unknown, method: string, parameter: string): Snapshot {
    if (typeof value === "string" || typeof value === "number") return this.counted(value);
    // Nearly every write has a Writable that holds a primitive, which needs no walk.
    const type = isObject(value) ? classOf(value) : undefined;
    if (
      type?.kind === "scalar" &&
      !isSpy(value as object) &&
      isPrimitive(contentOf(value as Scalar))
    ) {
      this.bytes += SIZE.child;
      return { type, plain: this.counted(contentOf(value as Scalar) as Leaf) };
    }
    if (value !== undefined) return snapshot(value, this.rules);
    throw new UsageError(
      `The ${parameter} passed to ${method}() is undefined. Look for a missing field or an index ` +
        "out of range; to write nothing on purpose, pass null or NullWritable.get().",
    );
  }

  pair(key: unknown, value: unknown, method: string): { key: Snapshot; value: Snapshot } {
    return { key: this.argument(key, method, "key"), value: this.argument(value, method, "value") };
  }

  /** Counts a result, which is held but not copied. It looks at the outermost level only. */
  countUncopied(value: unknown): void {
    if (value === this.lastUncopied) return;
    this.lastUncopied = value;
    this.bytes += SIZE.node;
    if (typeof value === "string" || types.isUint8Array(value)) this.bytes += value.length;
    else if (Array.isArray(value)) this.bytes += SIZE.child * value.length;
  }

  /**
   * Counts a string, and returns the one to keep: a document that is written with each word is held
   * once.
   */
  private counted(leaf: Leaf): Leaf {
    if (typeof leaf !== "string") return leaf;
    const isLong = leaf.length >= LONG;
    const last = isLong && this.lastOfLength.get(leaf.length);
    if (last === leaf) return last;
    if (isLong) this.lastOfLength.set(leaf.length, leaf);
    this.bytes += isLong && /[^\0-\xff]/.test(leaf) ? 2 * leaf.length : leaf.length;
    return leaf;
  }
}

/** The snapshot of a value that nothing keeps count of. It need not be data. */
export function snapshotOf(value: unknown, rules = UNCOUNTED): Snapshot {
  return isObject(value) ? looseSnapshot(value, rules) : (value as Leaf);
}

export const UNCOUNTED: Rules = {
  replace: rejectMatcher,
  serialize: (value, take) => serializeChecked(value, take),
};

/** Checks each Writable as a task reads it: into an object that has read the earlier ones. */
export function serializerOfTask(): Rules["serialize"] {
  const usedObjects: UsedObjects = new Map();
  // Hadoop's collections make a new object for each member.
  return (value, take, isInCollection) =>
    serializeChecked(value, take, isInCollection ? undefined : usedObjects);
}

/** A collection is copied member by member, so nothing else would notice one of a wrong class. */
function checkMembers(collection: Writable, { type, plain }: Node): void {
  const trial = wrapperOf(collection)!.trial(plain as Node);
  if (trial === "nothing") return;
  const bytes = bytesWrittenBy(collection);
  if (trial === "round trip") readBack(constructorOf<WritableClass>(type), bytes);
}

function isPrimitive(content: unknown): boolean {
  return content !== undefined && !isObject(content);
}

function rejectMatcher(part: unknown): undefined {
  if (!isMatcher(part)) return;
  throw new UsageError(
    "A matcher was passed as a real value. Matchers belong in a verification: " +
      "verify(context).write(any(), 1), not context.write(any(), 1).",
  );
}

function estimatedBytesOf({ type, atom, items, fields, members }: Node): number {
  const children = (items?.length ?? 0) + 2 * (fields?.size ?? 0) + 4 * (members?.length ?? 0);
  // A stack, and what a value type keeps, cannot be seen.
  const unseen = type.kind === "error" || type.kind === "value" ? 1000 : 0;
  return SIZE.node + SIZE.child * children + unseen + (typeof atom === "string" ? atom.length : 0);
}
