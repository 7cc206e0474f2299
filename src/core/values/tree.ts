import type { Holds } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { type KindName, TRAITS } from "./kinds/traits";
import { type BaseMatcher, isCaptor, isMatcher } from "./matcher";

// Of any value that can be copied, a mock keeps a snapshot: a tree that has the value's content,
// and that no code of a user ever sees or changes. snapshot() makes one, and restore() makes a new
// value from it.

/** A matcher occurs only in the snapshot of what a test expects. */
export type Snapshot = Leaf | Node | BaseMatcher;

/** What cannot change is its own snapshot. */
export type Leaf = string | number | bigint | boolean | symbol | null | undefined | AnyFunction;

/** A function with any arguments and any result. */
export type AnyFunction = (...args: never[]) => unknown;

/** The snapshot of an object. Nodes may be shared and may form cycles, as their objects did. */
export interface Node {
  readonly type: Type;
  /** State that is in no child: the time of a Date, or the bytes of a Writable. */
  readonly atom?: Leaf | object;
  /** The children that have an order. */
  readonly items?: readonly Snapshot[];
  /** The children that have a name. */
  readonly fields?: ReadonlyMap<PropertyKey, Snapshot>;
  /** The children that have neither: a Set's members, or a Map's entries, each with two items. */
  readonly members?: readonly Snapshot[];
  /** Those fields that are not enumerable. A copy keeps that, and a comparison ignores it. */
  readonly unlisted?: readonly PropertyKey[];
  /** What a built-in Writable holds: "a" for Text("a"). */
  readonly plain?: Snapshot;
  /** For an argument that could not be copied whole, such as a connection: the very object. */
  readonly original?: object;
}

/** The node of a user's Writable. Its atom is the same for all equal values. */
export interface WritableNode extends Node {
  readonly atom: ByteString;
  /** What the value wrote. */
  readonly bytes: ByteString;
  /** A new object that has read those bytes. */
  readBack(): Writable;
  /** One that is only to be looked at, and never handed to a user. */
  watched(): Watched;
  /**
   * The snapshot of that object by its fields and its content, unless it has none that can be seen.
   */
  open(view?: View): Node | undefined;
}

/**
 * An object that has read some bytes, and the rule that marks its floats and longs in a snapshot.
 */
export interface Watched {
  readonly value: Writable;
  readonly markNumbers: Take;
}

/** What to see of a Writable's fields. */
export type View =
  /** To compare them with a literal, in which 0.1 stands for a float. This is the default. */
  | "marked"
  /** To compare them with those of another Writable. */
  | "exact"
  /** The same, with the transient ones. */
  | "all";

/** The node of a value type. It has its fields if a copy of them works, and otherwise `kept`. */
export interface ValueNode extends Node {
  readonly json?: Snapshot;
  /** A clone, or else the very object. */
  readonly kept?: { equals?(other: unknown): boolean; clone?(): unknown };
  /** The JSON or the toString() of `kept` at the call, to notice a later change. */
  readonly text?: string;
}

/** Bytes, as a string with one character for each. It takes a sixth of the memory of a Buffer. */
export type ByteString = string;

/** A class, and the kind of its instances. */
export interface Type {
  /**
   * A built-in Writable, or a class of the engine itself, has its name, which is the same in every
   * realm. Any other has its prototype.
   */
  readonly id: object | string;
  readonly name: string;
  readonly prototype: object | null;
  readonly kind: KindName;
  /** Whether it extends another class, and is not built in as Buffer is. */
  readonly isSubclass: boolean;
  /** Whether it is or extends Array, Map or Set. */
  readonly isCollection: boolean;
  /** For a Writable that holds a primitive. */
  readonly holds?: Holds;
  readonly hasPrivateFields: boolean;
  /** It has #private methods, which work only on an object that its constructor made. */
  readonly needsConstructor: boolean;
  readonly hasNativeMethods: boolean;
  readonly hasGetters: boolean;
}

/** How to take an object apart, and how to build it again. */
export interface Kind<Value = unknown, Own extends Node = Node> {
  takeApart(value: Value, take: Take): Omit<Own, "type">;
  /** A new object. restore() then gives it the node's items, fields and members. */
  create(node: Own, restore: (part: Snapshot) => unknown): unknown;
}

/** Takes the snapshot of a child. For a field it is told whose field that is. */
export type Take = (part: unknown, owner?: object, key?: PropertyKey) => Snapshot;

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

/** An array, a Map, a Set or an object with fields. */
export function isContainer(snapshot: Snapshot): snapshot is Node {
  return isNode(snapshot) && TRAITS[snapshot.type.kind].isContainer;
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
  if (snapshot === null) return "null";
  return isNode(snapshot) ? snapshot.type.name : typeof snapshot;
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

/** Also inside another matcher. */
export function holdsCaptor(expected: Snapshot): boolean {
  return somePart(
    expected,
    (part) => isCaptor(part) || (isMatcher(part) && part.args.some(holdsCaptor)),
  );
}

/** A node's items with their indexes, and its fields with their names. */
export function childrenByStep(node: Node | undefined): [PropertyKey, Snapshot][] {
  return [...(node?.items?.entries() ?? []), ...(node?.fields ?? [])];
}
