import { Buffer } from "node:buffer";
import { isString } from "../../../support/is";
import type { Kind, Node, Snapshot, Take, Type } from "../tree";
import { classOf, constructorOf, structureOf } from "./classify";
import { chainOf, field, idOfPrototype, membersOf } from "./reflect";

// The kinds of JavaScript's own objects, and of the classes that extend them.

export const OBJECT: Kind<object> = {
  takeApart: takeFields,
  create({ type }) {
    const built = type.needsConstructor && constructEmpty(type);
    return built || (Object.create(type.prototype) as object);
  },
};

/** An array with holes has its length as its atom, and its items among its fields. */
export const ARRAY: Kind<unknown[]> = {
  takeApart(array, take) {
    const { length } = array;
    const hasHoles = array.includes(undefined) && array.flat(0).length < length;
    if (hasHoles) return { atom: length, ...takeFields(array, take, "length") };
    const items: Snapshot[] = [];
    for (let i = 0; i < length; i++) items.push(take(array[i]));
    // Listing the keys would make a string of each index.
    const count = Object.values(array).length + Object.getOwnPropertySymbols(array).length;
    return count === length ? { items } : { items, ...takeFields(array, take, "length", length) };
  },
  create: (node) => as(node, new Array((node.atom as number | undefined) ?? 0)),
};

/** A Map or a Set. */
export const COLLECTION: Kind<object> = {
  takeApart(collection, take) {
    const isMap = structureOf(collection) === "map";
    const members: Snapshot[] = [];
    for (const it of membersOf(collection) as unknown[][]) {
      members.push(isMap ? listOf([take(it[0]), take(it[1])]) : take(it));
    }
    return { members, ...takeFields(collection, take) };
  },
  create: (node) => as(node, node.type.kind === "map" ? new Map() : new Set()),
};

/** Fake timers give each Date a constructor of its own. */
export const DATE: Kind<Date> = {
  takeApart: (date, take) => ({ atom: date.getTime(), ...takeFields(date, take, "constructor") }),
  create: (node) => as(node, new Date(node.atom as number)),
};

export const REGEXP: Kind<RegExp> = {
  takeApart: (it, take) => ({ atom: `${it.source}/${it.flags}`, ...takeFields(it, take) }),
  create: (node) =>
    as(node, new RegExp(...((node.atom as string).split(/\/(?=\w*$)/) as [string]))),
};

/** A copy has the stack too, but that is no field: it does not count in a comparison. */
export const ERROR: Kind<Error, Node & { stack?: string }> = {
  takeApart: (error, take) => ({ stack: error.stack, ...takeFields(error, take, "stack") }),
  create: (node) => as(node, Object.assign(new Error(), { stack: node.stack })),
};

export const BYTES: Kind<object> = {
  takeApart: (value) => ({ atom: bytesOf(value).toString("latin1") }),
  create(node) {
    const { buffer } = new Uint8Array(Buffer.from(node.atom as string, "latin1"));
    const native = chainOf(node.type.prototype).map(idOfPrototype).find(isString) as string;
    const View = field(globalThis, native) as typeof DataView;
    return as(node, native.endsWith("ArrayBuffer") ? buffer : new View(buffer));
  },
};

export const BOXED: Kind<object> = {
  takeApart: (box) => ({ atom: box.valueOf() }),
  create: (node) => as(node, Object(node.atom) as object),
};

/** The bytes behind a buffer or a view of one, not copied. */
export function bytesOf(value: object): Buffer {
  if (!ArrayBuffer.isView(value)) return Buffer.from(value as ArrayBuffer);
  return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
}

/** The snapshot of a plain object with these fields. */
export function recordOf(fields: Iterable<readonly [PropertyKey, Snapshot]>): Node {
  return { type: classOf({}), fields: new Map(fields) };
}

/** The snapshot of an array with these items. */
export function listOf(items: readonly Snapshot[]): Node {
  return { type: classOf(items), items };
}

/** Takes an object's own properties from the number `from` on, but for one that is no content. */
function takeFields(owner: object, take: Take, skipped?: string, from = 0): Omit<Node, "type"> {
  const fields = new Map<PropertyKey, Snapshot>();
  let unlisted: PropertyKey[] | undefined;
  for (const key of Reflect.ownKeys(owner).slice(from)) {
    if (key === skipped) continue;
    fields.set(key, take(field(owner, key), owner, key));
    if (!Object.prototype.propertyIsEnumerable.call(owner, key)) (unlisted ??= []).push(key);
  }
  return { fields, unlisted };
}

/** Gives a new object the node's class, without running that class's constructor. */
function as({ type }: Node, value: object): unknown {
  return Object.setPrototypeOf(value, type.prototype);
}

/** Only its constructor can give an object its class's private methods. */
function constructEmpty(type: Type): object | undefined {
  try {
    const target = new (constructorOf(type))();
    const isEmpty = Reflect.ownKeys(target).every((key) => Reflect.deleteProperty(target, key));
    return isEmpty && Object.isExtensible(target) ? target : undefined;
  } catch {
    return undefined;
  }
}
