import { isMatcher } from "./matcher";
import type { KindName, Node, Snapshot, Type, ValueNode, WritableNode } from "./tree";

// The questions that can be asked of any snapshot.

export function isNode(snapshot: Snapshot): snapshot is Node {
  return typeof snapshot === "object" && snapshot !== null && "type" in snapshot;
}

export function nodeOf(snapshot: Snapshot): Node | undefined {
  return isNode(snapshot) ? snapshot : undefined;
}

export function kindOf(snapshot: Snapshot): KindName | undefined {
  return nodeOf(snapshot)?.type.kind;
}

export function isWritableNode(snapshot: Snapshot): snapshot is WritableNode {
  return kindOf(snapshot) === "writable";
}

export function isValueNode(snapshot: Snapshot): snapshot is ValueNode {
  return kindOf(snapshot) === "value";
}

/** The same for all values of one class. A primitive has the name of its type. */
export function classIdIn(snapshot: Snapshot): Type["id"] {
  return isNode(snapshot) ? snapshot.type.id : classNameIn(snapshot);
}

export function classNameIn(snapshot: Snapshot): string {
  return isNode(snapshot) ? snapshot.type.name : snapshot === null ? "null" : typeof snapshot;
}

/** Whether `test` holds for the snapshot, or for any part of it. */
export function somePart(root: Snapshot, test: (part: Snapshot) => boolean): boolean {
  if (!hasParts(root)) return test(root);
  const nodes = [root];
  let seen: Set<Node> | undefined;
  for (const node of nodes) {
    if (test(node)) return true;
    for (const child of childrenOf(node)) {
      if (!hasParts(child) && test(child)) return true;
      if (!hasParts(child) || (seen ??= new Set()).has(child)) continue;
      seen.add(child);
      nodes.push(child);
    }
  }
  return false;
}

export function hasParts(snapshot: Snapshot): snapshot is Node {
  return isNode(snapshot) && snapshot.type.kind !== "scalar";
}

export function childrenOf({ plain, items = [], fields, members }: Node): readonly Snapshot[] {
  if (plain !== undefined) return [plain];
  return fields ? [...items, ...fields.values(), ...(members ?? [])] : (members ?? items);
}

export function hasMatcher(snapshot: Snapshot): boolean {
  return somePart(snapshot, isMatcher);
}

/** A node's items with their indexes, and its fields with their names. */
export function childrenByStep(node: Node | undefined): [PropertyKey, Snapshot][] {
  return [...(node?.items?.entries() ?? []), ...(node?.fields ?? [])];
}
