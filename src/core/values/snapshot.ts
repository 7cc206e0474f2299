import type { Writable } from "../../hadoop/io/writable";
import { isFunction, isIterator, isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import { classNameOf, classOf, isWritableKind, structureOf, typeOf } from "./kinds/classify";
import { isClass } from "./kinds/reflect";
import { KINDS } from "./kinds/table";
import { SPY_REMEDY } from "./kinds/writables";
import {
  isNode,
  kindOf,
  type Leaf,
  type Node,
  type Snapshot,
  somePart,
  type Take,
  type Type,
} from "./tree";

const MAX_NESTING = 1000;
const TOO_DEEP = `A value is nested deeper than the limit of ${MAX_NESTING} levels. Flatten it, for instance into an array.`;
const HIDDEN =
  "cannot be copied: it has state that cannot be seen, such as #private fields, getters and no fields, or a Proxy around a Map. " +
  "Give the class write() and readFields(), or clone() and equals(), or toJSON(); or write a plain value in its place. " +
  SPY_REMEDY;
const ITERATOR =
  "An iterator cannot be copied, since reading it uses it up. Write its items instead: [...values].";

/**
 * What differs between the snapshot of a written value, of an expected one, and of a Writable's
 * fields.
 */
export interface Rules {
  /** Has the first say on each part. It returns undefined to have the part taken as usual. */
  readonly replace?: Take;
  /** Makes the node of a user's Writable. Without this, such a value is taken by its fields. */
  readonly serialize?: (value: Writable, take: Take, isInCollection: boolean) => Node;
  readonly onNode?: (node: Node, value: object) => void;
}

/** The one walk that copies a user's value. A loose one keeps by identity what it cannot copy. */
export function snapshot(root: unknown, rules: Rules, { isLoose = false } = {}): Snapshot {
  const nodes = new Map<object, Node>();
  let depth = 0;
  /** How many built-in Writables, such as ArrayWritable, the walk is inside. */
  let wrappers = 0;

  const take: Take = (value, owner, key) => {
    const replaced = rules.replace?.(value, owner, key);
    if (replaced !== undefined) return replaced;
    if (!isObject(value)) return isLoose ? (value as Leaf) : checkLeaf(value, owner, key);
    if (nodes.has(value)) return nodes.get(value);

    const type = typeOf(value);
    const problem = problemWith(value, type, depth);
    if (problem && isLoose) return referenceTo(value);
    if (problem) throw new UsageError(problem);

    const isByFields = type.kind === "writable" && !rules.serialize;
    let node: Node = { type: isByFields ? { ...type, kind: structureOf(value) } : type };
    const { kind } = node.type;
    // A cycle leads back to this node. A Writable is never shared, as it is not on a cluster.
    if (!isWritableKind(kind)) nodes.set(value, node);
    depth++;
    if (kind === "wrapper") wrappers++;
    if (kind === "writable") node = rules.serialize!(value as Writable, take, wrappers > 0);
    else Object.assign(node, KINDS[kind].takeApart(value, take));
    if (kind === "wrapper") wrappers--;
    depth--;
    rules.onNode?.(node, value);
    return node;
  };
  return take(root);
}

/** Why an object cannot be copied, if it cannot. */
function problemWith(value: object, { kind, name }: Type, depth: number): string | undefined {
  if (kind === "reference") {
    return isIterator(value) ? ITERATOR : `A value of class ${name} ${HIDDEN}`;
  }
  // A Text adds no level, as a string does not.
  return depth >= MAX_NESTING && kind !== "scalar" ? TOO_DEEP : undefined;
}

/**
 * For an argument that need not be data. If a part cannot be copied, it also keeps the very object.
 */
export function looseSnapshot(value: unknown, rules: Rules): Snapshot {
  let taken: Snapshot;
  try {
    taken = snapshot(value, rules, { isLoose: true });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // One of its own getters has thrown, or its toJSON().
    return referenceTo(value as object);
  }
  const isUncopied = (part: Snapshot): boolean =>
    kindOf(part) === "reference" || (isFunction(part) && !isClass(part));
  if (isNode(taken) && somePart(taken, isUncopied)) Object.assign(taken, { original: value });
  return taken;
}

export function referenceTo(value: object): Node {
  return { type: { ...classOf(value), kind: "reference" }, atom: value };
}

function checkLeaf(value: unknown, owner?: object, key?: PropertyKey): Leaf {
  if (typeof value !== "function" || isClass(value)) return value as Leaf;
  if (isIterator(owner)) throw new UsageError(ITERATOR);
  const place = owner ? `${classNameOf(owner)}.${String(key)}` : "The value";
  throw new UsageError(
    `${place} is a function, which cannot be copied or compared. Write its result instead, ` +
      "or give the class that holds it write() and readFields(), or clone() and equals(). " +
      `${SPY_REMEDY} ` +
      "If it is a matcher, call it: any(), not any.",
  );
}
