import type { ArrayWritable } from "../../../hadoop/io/array-writable";
import type { BytesWritable } from "../../../hadoop/io/bytes-writable";
import { MapWritable } from "../../../hadoop/io/map-writable";
import type { NullWritable } from "../../../hadoop/io/null-writable";
import { contentOf, isScalar, type Scalar } from "../../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../../hadoop/io/writable";
import { UsageError } from "../../../support/usage";
import { isNumeric } from "../plain";
import type { Kind, Node, Snapshot, Take } from "../tree";
import { constructorOf } from "./classify";
import { field, idOfPrototype } from "./reflect";

// The kinds of Hadoop's built-in Writables. Each is its class and the plain value that it holds.

export const SPY_REMEDY =
  "If the value is made of stubs, pass spy(value), which equals only itself.";

export const SCALAR: Kind<Scalar> = {
  takeApart(scalar, take) {
    const content = contentOf(scalar);
    // The class says how exact its number is, so `take` must not mark that as a float or a long.
    if (isNumeric(content)) return { plain: content };
    if (content !== undefined) return { plain: take(content) };
    // Any two of them would be equal.
    throw new UsageError(
      `This ${scalar.constructor.name} was not made by its constructor. ${SPY_REMEDY}`,
    );
  },
  create: ({ type, plain }, restore) => new (constructorOf(type))(restore(plain)),
};

/** An ArrayWritable has the class of its values as its atom. */
export const WRAPPER: Kind<object, Node & { valueClass?: WritableClass }> = {
  takeApart(value, take) {
    const name = builtInNameOf(value);
    if (name === "NullWritable") return { plain: null };
    if (name === "BytesWritable") return { plain: take((value as BytesWritable).getBytes()) };
    if (name === "MapWritable") {
      // A key that was changed after put() may now equal another. Reading the map merges the two.
      const entries = (value as MapWritable).entrySet();
      const merged = filled(new MapWritable(), entries);
      return { plain: take(new Map(merged.size() < entries.length ? merged.entrySet() : entries)) };
    }
    const valueClass = (value as ArrayWritable).getValueClass();
    const atom = idOfPrototype(valueClass.prototype as object);
    return { valueClass, atom, plain: take([...(value as ArrayWritable).get()]) };
  },
  create({ type, plain, valueClass }, restore) {
    const Class = constructorOf(type);
    if (type.id === "NullWritable") return constructorOf<typeof NullWritable>(type).get();
    if (type.id === "MapWritable") {
      return filled(new Class() as MapWritable, restore(plain) as never);
    }
    return valueClass ? new Class(valueClass, restore(plain)) : new Class(restore(plain));
  },
};

/** What a built-in Writable holds, or a subclass of one. */
export function plainValueIn(value: object, take: Take): Snapshot {
  return (isScalar(value) ? SCALAR.takeApart(value, take) : WRAPPER.takeApart(value, take)).plain;
}

function filled(map: MapWritable, entries: Iterable<[Writable, Writable]>): MapWritable {
  for (const [key, value] of entries) map.put(key, value);
  return map;
}

/** The built-in Writable that the value is an instance of, if any. */
export function builtInNameOf(value: object): string | undefined {
  const tag = field(value, Symbol.toStringTag);
  return typeof tag === "string" && (isScalar(value) || tag.endsWith("Writable")) ? tag : undefined;
}
