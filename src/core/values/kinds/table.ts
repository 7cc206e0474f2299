import type { Kind, Leaf, WritableNode } from "../tree";
import { ARRAY, BOXED, BYTES, COLLECTION, DATE, ERROR, OBJECT, REGEXP } from "./structures";
import type { KindName } from "./traits";
import { VALUE } from "./value-types";
import { SCALAR, WRAPPER } from "./writables";

const BY_IDENTITY: Kind<object> = {
  takeApart: (value) => ({ atom: value }),
  create: ({ atom }) => atom,
};

/** How each kind of traits.ts is copied. */
export const KINDS: Readonly<Record<KindName, Kind>> = {
  object: OBJECT,
  array: ARRAY,
  map: COLLECTION,
  set: COLLECTION,
  date: DATE,
  regexp: REGEXP,
  error: ERROR,
  bytes: BYTES,
  boxed: BOXED,
  scalar: SCALAR,
  wrapper: WRAPPER,
  // The checks of a user's Writable take snapshots themselves, so snapshot() is handed what makes
  // its node.
  writable: { takeApart: () => ({}), create: (node) => (node as WritableNode).readBack() },
  value: VALUE,
  reference: BY_IDENTITY,
  spy: BY_IDENTITY,
  number: { takeApart: (number) => ({ plain: number as Leaf }), create: ({ plain }) => plain },
};
