import type * as hadoop from "../../../hadoop";
import type { ArrayWritable } from "../../../hadoop/io/array-writable";
import type { BytesWritable } from "../../../hadoop/io/bytes-writable";
import { MapWritable } from "../../../hadoop/io/map-writable";
import type { NullWritable } from "../../../hadoop/io/null-writable";
import { isScalar, type Scalar } from "../../../hadoop/io/scalar";
import type { Writable, WritableClass } from "../../../hadoop/io/writable";
import { compareTexts } from "../../../support/text";
import { kindOf, type Node } from "../tree";

// The built-in Writables that hold no primitive. One that does needs no entry: it is a Scalar.

/** All that is particular to one of them. `Content` is the plain value that stands for it. */
export interface Wrapper<W extends Writable = Writable, Content = unknown> {
  contentOf(value: W): Content;
  /**
   * The class of its members, if that is part of the value. It then cannot be built without
   * arguments.
   */
  valueClassOf(value: W): WritableClass | undefined;
  /**
   * `Class` is its own, which after jest.resetModules() may not be the one that this file would
   * import.
   */
  create(Class: new (...args: unknown[]) => W, content: Content, valueClass?: WritableClass): W;
  /** How it prints, given its content as printed. Without this it prints as Node prints it. */
  readonly print:
    ((name: string, content: string, valueClass?: WritableClass) => string) | undefined;
  /**
   * It is copied member by member. What must be tried at a write, to notice a member that Hadoop
   * would not take?
   */
  trial(content: Node): "nothing" | "write" | "round trip";
  /**
   * For one that files its members under their bytes. Those are no content, and may go out of date.
   */
  readonly filing: Filing<W> | undefined;
}

interface Filing<W> {
  /** What it keeps the members in. */
  storeOf(value: W): object;
  /** Files them anew, in the order of their ranks, after their own collections have been sorted. */
  refile(value: W, rankOf: (member: Writable) => string): void;
}

const NULL: Wrapper<NullWritable, null> = {
  contentOf: () => null,
  valueClassOf: () => undefined,
  create: (Class) => (Class as unknown as typeof NullWritable).get(),
  print: undefined,
  trial: () => "nothing",
  filing: undefined,
};

const BYTES: Wrapper<BytesWritable, Uint8Array> = {
  contentOf: (value) => value.getBytes(),
  valueClassOf: () => undefined,
  create: (Class, bytes) => new Class(bytes),
  print: undefined,
  trial: () => "nothing",
  filing: undefined,
};

const ARRAY: Wrapper<ArrayWritable, Writable[]> = {
  contentOf: (array) => [...array.get()],
  valueClassOf: (array) => array.getValueClass(),
  create: (Class, values, valueClass) => new Class(valueClass, values),
  print: (name, values, valueClass) => `${name}(${valueClass!.name}, ${values})`,
  trial: () => "write",
  filing: undefined,
};

const MAP: Wrapper<MapWritable, Map<Writable, Writable>> = {
  contentOf(map) {
    // A key that was changed after put() may now equal another. Reading the map merges the two.
    const entries = map.entrySet();
    const merged = filled(new MapWritable(), entries);
    return new Map(merged.size() < entries.length ? merged.entrySet() : entries);
  },
  valueClassOf: () => undefined,
  create: (Class, entries) => filled(new Class(), entries),
  print: (name, entries) => entries.replace("Map", name),
  // A map of scalars is sure to come back from its bytes, and trying it would double the cost of a
  // write.
  trial: (entries) => (holdsOnlyScalars(entries) ? "nothing" : "round trip"),
  filing: {
    storeOf: (map) => map["entries"],
    refile(map, rankOf) {
      const entries = map.entrySet();
      if (entries.every(([key]) => isScalar(key))) return;
      const rankOfKey = (key: Writable): string => `${key.constructor.name} ${rankOf(key)}`;
      entries.sort(([a], [b]) => compareTexts(rankOfKey(a), rankOfKey(b)));
      map.clear();
      filled(map, entries);
    },
  },
};

type Exports = typeof hadoop;

/**
 * The name of each such class that the package exports, so that the compiler asks for the entry of
 * a new one.
 */
type WrapperName = {
  [Name in keyof Exports]: Exports[Name] extends abstract new (...args: never[]) => infer Instance
    ? Instance extends Scalar
      ? never
      : Instance extends Writable
        ? Name
        : never
    : never;
}[keyof Exports];

const WRAPPERS: Record<WrapperName, Wrapper> = {
  NullWritable: NULL,
  BytesWritable: BYTES,
  ArrayWritable: ARRAY,
  MapWritable: MAP,
};

/** The entry for a built-in Writable, or for a subclass of one. Each inherits its name as a tag. */
export function wrapperOf(instance: object): Wrapper | undefined {
  const tag = (instance as { [Symbol.toStringTag]?: WrapperName })[Symbol.toStringTag];
  return tag && Object.hasOwn(WRAPPERS, tag) ? WRAPPERS[tag] : undefined;
}

function filled(map: MapWritable, entries: Iterable<[Writable, Writable]>): MapWritable {
  for (const [key, value] of entries) map.put(key, value);
  return map;
}

function holdsOnlyScalars({ members }: Node): boolean {
  const entries = members as Node[];
  return entries.every(({ items }) => items!.every((side) => kindOf(side) === "scalar"));
}
