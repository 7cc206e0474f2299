// Generates recipes for values made of parts. Two values of one shape are equal if their contents
// are.

import fc from "fast-check";
import { LEAVES } from "./recipe-builder";

/** A kind, and then its name or the shapes of its parts. */
export type Shape = [kind: string, ...parts: any[]];

const leaf = (kind, names = Object.keys(LEAVES[kind])) =>
  fc.constantFrom(...names).map((name): Shape => [kind, name]);
const of = (kind, ...parts) => fc.tuple(fc.constant(kind), ...parts) as fc.Arbitrary<Shape>;
const withFields = (kind, part, minLength = 1) =>
  fc.array(part, { minLength, maxLength: 3 }).map((parts): Shape => [kind, ...parts]);

const builtIn = leaf("builtIn");
const subclass = leaf(
  "subclass",
  Object.keys(LEAVES.subclass).filter((name) => name !== "NullWritable"),
);

/** A Writable whose class can be built without arguments, and so can be declared or be a member. */
export function declarable(depth: number): fc.Arbitrary<Shape> {
  if (depth === 0) return fc.oneof(builtIn, subclass);
  const member = declarable(depth - 1);
  const part = field(depth - 1);
  return fc.oneof(
    declarable(0),
    { arbitrary: withFields("bean", part), weight: 3 },
    withFields("heir", part, 2),
    of("arraySubclass", member),
    of("MapWritable", member, member),
    of("mapSubclass", member, member),
    fc.oneof(of("listHeir", part), of("SetHeir", part), of("MapHeir", part, part)),
  );
}

function writable(depth: number): fc.Arbitrary<Shape> {
  if (depth === 0) return declarable(0);
  return fc.oneof(
    { arbitrary: declarable(depth), weight: 5 },
    of("ArrayWritable", declarable(depth - 1)),
  );
}

/** A field of a user's Writable. */
function field(depth: number): fc.Arbitrary<Shape> {
  const simple = fc.oneof(
    { arbitrary: fc.oneof(leaf("raw"), writable(depth)), weight: 3 },
    configured(depth),
  );
  if (depth === 0) return simple;
  const part = field(depth - 1);
  // null would stand both for a missing NullWritable and for one that is there.
  const notNull = part.filter(([kind, name]) => kind !== "optional" && name !== "NullWritable");
  return fc.oneof({ arbitrary: simple, weight: 6 }, ...containersOf(part), of("optional", notNull));
}

/** A Writable that works only with the arguments that its owner gives it. */
function configured(depth: number): fc.Arbitrary<Shape> {
  const part = writable(Math.max(0, depth - 1));
  return fc.oneof(leaf("fixed"), of("pair", part, part));
}

const containersOf = (part) => [
  of("list", part),
  of("Set", part),
  of("Map", part, part),
  withFields("object", part),
];

/** Plain data with these leaves. */
function data(depth: number, leaves: (depth: number) => fc.Arbitrary<Shape>): fc.Arbitrary<Shape> {
  const part = fc.oneof(
    leaf("primitive"),
    leaves(depth - 1),
    ...(depth > 1 ? [data(depth - 1, leaves)] : []),
  );
  return fc.oneof(...containersOf(part));
}

/** Anything that a job may write, three levels deep. */
export const anyShape = fc.oneof({ arbitrary: writable(3), weight: 3 }, data(3, writable));

/** The plain data that Streaming carries without a declared class. */
export const travellingData = fc.oneof(
  leaf("primitive"),
  data(3, () => builtIn),
);

const json = JSON.stringify;

/**
 * The members of a set, and the keys of a map, are distinct and sorted. So equal values have one
 * content.
 */
function unordered(member, keyOf) {
  return fc
    .uniqueArray(member, { maxLength: 3, selector: (it) => json(keyOf(it)) })
    .map((members) => members.sort((a, b) => (json(a) < json(b) ? -1 : 1)));
}

export function contentOf([kind, ...parts]: Shape): fc.Arbitrary<any> {
  if (kind in LEAVES) return fc.nat(LEAVES[kind][parts[0]].length - 1);
  const contents = parts.map(contentOf);
  if (/^Set/.test(kind)) return unordered(contents[0], (member) => member);
  if (/^map/i.test(kind)) return unordered(fc.tuple(...contents), ([key]) => key);
  if (kind === "optional") return fc.array(contents[0], { maxLength: 1 });
  if (/^(list|array)/i.test(kind)) return fc.array(contents[0], { maxLength: 2 });
  return fc.tuple(...contents);
}

/** A content that differs from this one in one place at most. */
export function contentNear(shape: Shape, content): fc.Arbitrary<any> {
  const [kind, ...parts] = shape;
  const isOrdered = /^(list|array|optional|bean|heir|object|pair)/i.test(kind);
  if (!isOrdered || content.length === 0) return contentOf(shape);
  return fc.nat(content.length - 1).chain((at) => {
    const near = contentNear(parts[at] ?? parts[0], content[at]);
    return near.map((part) => content.with(at, part));
  });
}

export const areEqual = (a, b) => json(a) === json(b);
