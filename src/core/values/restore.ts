import { addMember, setField } from "./kinds/reflect";
import { KINDS } from "./kinds/table";
import { toPrimitive } from "./plain";
import { isNode, type Node, type Snapshot } from "./tree";

/** The parts that are restored already. */
type Copies = Map<Snapshot, unknown>;

/** A new copy of the value that a snapshot was taken of, for users' code to have. */
export function restore(snapshot: Snapshot, copies?: Copies): unknown {
  if (!isNode(snapshot)) return snapshot;
  const { original, type } = snapshot;
  if (type.kind === "scalar") return KINDS.scalar.create(snapshot, restore);
  // A copy of a connection would not work.
  if (original && type.id !== "Object" && type.id !== "Array") return original;
  return rebuild(snapshot, copies ?? new Map<Snapshot, unknown>(), restore);
}

/**
 * The same, with each built-in Writable as the plain value that it holds, also inside arrays and
 * plain objects.
 */
export function restorePlain(snapshot: Snapshot, copies: Copies = new Map()): unknown {
  // The methods of an instance need the Writables that it holds.
  if (!isNode(snapshot) || typeof snapshot.type.id !== "string") return restore(snapshot);
  if (snapshot.type.kind === "wrapper") return restorePlain(snapshot.plain, copies);
  if (snapshot.plain !== undefined) return restore(toPrimitive(snapshot));
  return rebuild(snapshot, copies, restorePlain);
}

function rebuild(node: Node, copies: Copies, copy: typeof restore): unknown {
  if (copies.has(node)) return copies.get(node);
  const { type, items = [], fields = [], members = [], unlisted = [] } = node;
  const value = KINDS[type.kind].create(node, (part) => copy(part, copies)) as unknown[];
  copies.set(node, value);
  for (let i = 0; i < items.length; i++) value[i] = copy(items[i], copies);
  for (const [key, it] of fields) setField(value, key, copy(it, copies), !unlisted.includes(key));
  for (const member of members) addMember(value, copy(member, copies));
  return value;
}
