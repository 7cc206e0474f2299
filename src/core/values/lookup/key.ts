import { createHash } from "node:crypto";
import { isObject } from "../../../support/is";
import { isMatcher } from "../matcher";
import { holdsFloat, isNumeric, unwrap } from "../plain";
import {
  childrenOf,
  hasParts,
  isNode,
  isWritableNode,
  type Node,
  type Snapshot,
  type ValueNode,
} from "../tree";

// A key, here, is a text to look a value up by. Values that match share it, and others seldom do.
// Only matchers and large floats are exceptions, which places.ts and lookup.ts see to.
// So it leaves out whatever a match ignores: "a" and Text("a") have the key a, and 1, 1n and
// IntWritable(1) the key 1. Two values with one key must still be compared.

/** Ways to make a key coarser. */
export interface KeyOptions {
  /**
   * Rounds large numbers to floats too, so that they meet a FloatWritable. Timestamps then collide.
   */
  readonly roundsAll?: boolean;
  /** Gives [1, 2] the key of [2, 1]. */
  readonly isUnordered?: boolean;
  /** Is called for each large float. The caller must then make the key again, with `roundsAll`. */
  readonly onLargeFloat?: () => void;
}

export function keyOf(snapshot: Snapshot, options: KeyOptions = {}): string {
  if (!hasParts(snapshot)) return keyOfLeaf(snapshot, options);
  return new TreeKey(snapshot, options).ofNode(snapshot) ?? "";
}

export function keyOfAll(snapshots: readonly Snapshot[], options: KeyOptions = {}): string {
  let key = "";
  for (const snapshot of snapshots) key += `${keyOf(snapshot, options)},`;
  return key;
}

/** For a primitive, a matcher, or a built-in Writable that holds a primitive. */
function keyOfLeaf(leaf: Snapshot, options: KeyOptions): string {
  if (typeof leaf === "string") return shortened(leaf);
  if (isNumeric(leaf)) return keyOfNumber(Number(leaf), options);
  if (isMatcher(leaf)) return `matcher ${leaf.id}`;
  if (!isNode(leaf)) return shortened(String(leaf));
  if (isLargeFloat(leaf)) options.onLargeFloat?.();
  return keyOf(leaf.plain, options);
}

/** Up to here a float holds every whole number. */
const FLOAT_LIMIT = 2 ** 24;

/** 0.1 matches FloatWritable(0.1), which holds 0.10000000149. So both are rounded to a float. */
function keyOfNumber(number: number, { roundsAll }: KeyOptions): string {
  // Large numbers stay exact, or nearby ids and timestamps would share a key.
  const staysExact = Math.abs(number) >= FLOAT_LIMIT && !roundsAll;
  return String(staysExact ? number : Math.fround(number));
}

/** Many whole numbers match it: 2 ** 30 and 2 ** 30 + 1 both match FloatWritable(2 ** 30). */
export function isLargeFloat(snapshot: Snapshot): boolean {
  return holdsFloat(snapshot) && Math.abs(unwrap(snapshot) as number) >= FLOAT_LIMIT;
}

/**
 * The key of a node that leads into a cycle. Two equal cycles can have different lengths, as a → a
 * and a → b → a, so what is in a cycle must not count.
 */
const IN_CYCLE = undefined;

type ChildKey = string | typeof IN_CYCLE;

/** Makes the key of one tree, whose nodes may be shared and may form cycles. */
class TreeKey {
  /** It is made on demand, since most trees have no node inside their root. */
  private known: Map<Node, ChildKey> | undefined;

  constructor(
    private readonly root: Node,
    private readonly options: KeyOptions,
  ) {}

  ofNode(node: Node): ChildKey {
    const { json } = node as ValueNode;
    if (json !== undefined) return this.ofJson(json);
    // A Writable that extends Array looks like an array of its items, and so has that one's key.
    const opened = isWritableNode(node) && node.type.isCollection && node.open();
    if (opened) return keyOf({ ...opened, fields: undefined }, this.options);
    if (isLargeFloat(node)) this.options.onLargeFloat?.();

    const childKeys: ChildKey[] = [];
    for (const child of childrenOf(node)) childKeys.push(this.ofChild(child));
    // The root keeps a key even in a cycle, made from its other children.
    if (childKeys.includes(IN_CYCLE) && node !== this.root) return IN_CYCLE;
    return this.joined(node, childKeys);
  }

  /**
   * A value type has the key of its JSON. Equal values can list their members in another order
   * there.
   */
  private ofJson(json: Snapshot): ChildKey {
    if (this.options.isUnordered) return this.ofChild(json);
    return keyOf(json, { ...this.options, isUnordered: true });
  }

  private ofChild(child: Snapshot): ChildKey {
    if (!hasParts(child)) return keyOfLeaf(child, this.options);
    const known = (this.known ??= new Map([[this.root, IN_CYCLE]]));
    if (!known.has(child)) {
      // If the child is met again before it has its key, that is a cycle.
      known.set(child, IN_CYCLE);
      known.set(child, this.ofNode(child));
    }
    return known.get(child);
  }

  /** `childKeys` are in the order of childrenOf(): items, then fields, then members. */
  private joined(node: Node, childKeys: ChildKey[]): ChildKey {
    const { atom, items = [], fields, members, plain } = node;
    // An ArrayWritable has the key of the array that stands for it.
    if (plain !== undefined) return childKeys[0] ?? "";
    if (isWritableNode(node)) return shortened(node.atom);
    // A Date has the key of its time. An atom that is an object, such as a connection, has no text.
    if (atom !== undefined && !isObject(atom)) return keyOfLeaf(atom, this.options);

    // This takes out the keys of the fields, and leaves those of the items and the members.
    const fieldKeys = childKeys.splice(items.length, fields?.size ?? 0);
    const ofFields = fields ? keyOfFields(fields, fieldKeys) : "";
    if (members || this.options.isUnordered) childKeys.sort();
    return shortened(`[${childKeys.join()};${ofFields}]`);
  }
}

/** The order of fields does not count. */
function keyOfFields(
  fields: ReadonlyMap<PropertyKey, Snapshot>,
  keys: readonly ChildKey[],
): string {
  const named: string[] = [];
  let at = 0;
  for (const [name, value] of fields) {
    // { a: 1, b: undefined } looks like { a: 1 }, and a look-alike must be found too.
    if (value !== undefined) named.push(`${String(name)}:${keys[at]}`);
    at++;
  }
  return named.sort().join();
}

/** Shared parts would make a key grow without bounds. */
function shortened(key: string): string {
  return key.length > 200 ? createHash("sha1").update(key).digest("base64") : key;
}
