import type { Holds } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import type { BaseMatcher } from "./matcher";

// A mock never keeps a value. It keeps a snapshot: a tree that has the value's content, and that no
// code of a user ever sees or changes. snapshot() makes one, and restore() makes a new value from it.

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
  /** The fields of that object, as a plain object, unless some of them cannot be seen. */
  open(): Node | undefined;
}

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
  /** A built-in class has its name, which is the same in every realm. Any other has its prototype. */
  readonly id: object | string;
  readonly name: string;
  readonly prototype: object | null;
  readonly kind: KindName;
  /** For a Writable that holds a primitive. */
  readonly holds?: Holds;
  readonly hasPrivateFields: boolean;
  /** It has #private methods, which work only on an object that its constructor made. */
  readonly needsConstructor: boolean;
  readonly hasNativeMethods: boolean;
  readonly hasGetters: boolean;
}

/** kinds/classify.ts says which kind a value is, and kinds/table.ts has the Kind of each name. */
export type KindName =
  | ("object" | "array" | "map" | "set" | "date" | "regexp" | "error" | "bytes" | "boxed")
  /** A built-in Writable that holds a primitive, any other built-in one, and a user's. */
  | ("scalar" | "wrapper" | "writable")
  /** A value type; an object that cannot be copied; and a number that a Writable has read. */
  | ("value" | "reference" | "number");

/** How to take an object apart, and how to build it again. */
export interface Kind<Value = unknown, Own extends Node = Node> {
  takeApart(value: Value, take: Take): Omit<Own, "type">;
  /** A new object. restore() then gives it the node's items, fields and members. */
  create(node: Own, restore: (part: Snapshot) => unknown): unknown;
}

/** Takes the snapshot of a child. For a field it is told whose field that is. */
export type Take = (part: unknown, owner?: object, key?: PropertyKey) => Snapshot;
