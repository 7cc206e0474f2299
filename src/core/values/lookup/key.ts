import { createHash } from "node:crypto";
import { isObject } from "../../../support/is";
import { isMatcher } from "../matcher";
import { holdsFloat, isNumeric, unwrap } from "../plain";
import { childrenOf, hasParts, isNode, isWritableNode } from "../tree";
import type { ByteString, Node, Snapshot, ValueNode } from "../tree";

/** Ways to make a key coarser. */
export interface Grain {
  /** Rounds large numbers to floats too, so that they meet a FloatWritable. Timestamps then collide. */
  readonly roundsAll?: boolean;
  /** Ignores the order of items. Equal fields can give JSON in another order, if they hold a Set. */
  readonly isUnordered?: boolean;
  /** Hears of a FloatWritable that many plain numbers match, which have its key only under `roundsAll`. */
  readonly onLargeFloat?: () => void;
}

/** Up to here a float holds every whole number. */
const FLOAT_LIMIT = 2 ** 24;

/** A text that is the same for values that match, and seldom the same for others. */
export function keyOf(root: Snapshot, grain: Grain = {}): string {
  return hasParts(root) ? keyOfTree(root, grain) : flatKey(root, grain);
}

function keyOfTree(root: Node, grain: Grain): string {
  // Equal cycles can have different lengths. So a part that leads into one has no key, and does not count.
  let known: Map<Snapshot, string | undefined> | undefined;

  function keyOfNode(node: ValueNode): string | undefined {
    if (node.json !== undefined && !grain.isUnordered)
      return keyOf(node.json, { ...grain, isUnordered: true });
    const keys: (string | undefined)[] = [];
    for (const part of node.json !== undefined ? [node.json] : childrenOf(node)) {
      if (hasParts(part) && !(known ??= new Map([[root, undefined]])).has(part)) {
        known.set(part, undefined).set(part, keyOfNode(part));
      }
      keys.push(hasParts(part) ? known!.get(part) : flatKey(part, grain));
    }
    return node === root || !keys.includes(undefined) ? joined(node, keys, grain) : undefined;
  }
  return keyOfNode(root)!;
}

export function keyOfAll(snapshots: readonly Snapshot[], grain: Grain = {}): string {
  return snapshots.reduce((key: string, snapshot) => `${key}${keyOf(snapshot, grain)},`, "");
}

function flatKey(part: Snapshot, grain: Grain): string {
  if (typeof part === "string") return shortened(part);
  if (isLargeFloat(part)) grain.onLargeFloat?.();
  if (isNode(part)) return keyOf(part.plain, grain);
  if (!isNumeric(part)) return shortened(isMatcher(part) ? `matcher ${part.id}` : String(part));
  const number = Number(part);
  return `${grain.roundsAll || Math.abs(number) < FLOAT_LIMIT ? Math.fround(number) : number}`;
}

/** `keys` are those of the node's children. */
function joined(node: ValueNode, keys: (string | undefined)[], grain: Grain): string {
  const { atom, items = [], fields, plain, json } = node;
  if (isLargeFloat(node)) grain.onLargeFloat?.();
  if (plain !== undefined || json !== undefined) return keys[0] ?? "";
  if (isWritableNode(node)) return shortened(withoutSigns(node.atom));
  if (atom !== undefined && !isObject(atom)) return flatKey(atom, grain);
  const named: string[] = [];
  const ofFields = fields && keys.splice(items.length, fields.size).reverse();
  fields?.forEach((part, name) => {
    const key = ofFields!.pop();
    // A field that is undefined leaves the value a look-alike, which must be found too.
    if (part !== undefined) named.push(`${String(name)}:${key}`);
  });
  if (node.members || grain.isUnordered) keys.sort();
  return shortened(
    `[${keys.reduce((all, key) => `${all}${key},`, "")}${fields ? named.sort().join() : ""}]`,
  );
}

/** Shared parts would make a key grow without bounds, and V8 hashes a very long string by its length. */
function shortened(key: string): string {
  return key.length > 200 ? createHash("sha1").update(key).digest("base64") : key;
}

/** The bytes of -0 are those of 0, with 0x80 in place of the first. */
export function withoutSigns(bytes: ByteString): string {
  return bytes.replaceAll("\x80", "\0");
}

export function isLargeFloat(snapshot: Snapshot): boolean {
  return holdsFloat(snapshot) && Math.abs(unwrap(snapshot) as number) >= FLOAT_LIMIT;
}
