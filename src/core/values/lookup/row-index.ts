import { inspect } from "node:util";
import { entryOf } from "../../../support/lists";
import { asFields } from "../kinds/value-types";
import { isMatcher } from "../matcher";
import { unwrap } from "../plain";
import {
  childrenByStep,
  isValueNode,
  isWritableNode,
  kindOf,
  type Node,
  nodeOf,
  type Snapshot,
  somePart,
} from "../tree";
import { isLargeFloat } from "./key";
import { type Found, Lookup, type Place, type Row } from "./lookup";

/** How deep inside an expected value the places beside a wildcard are still looked up. */
const MAX_DEPTH = 3;

/** Each costs as much as all rows. Past this many, a value with a wildcard in it is left out whole. */
const MAX_LOOKUPS = 32;

/** Narrows a search in a list of rows, which may grow. It takes in a row when a search first needs it. */
export class Index {
  /** One for each set of places in which a search has had exact values. */
  private readonly lookups = new Map<string, Lookup>();

  constructor(
    readonly list: { readonly length: number },
    readonly row: (row: number) => Row,
  ) {}

  /** Ascending row numbers. Among them is each row that matches, or with `orAlike` that looks alike. */
  candidates(wanted: Row, orAlike = false): readonly number[] {
    return this.search(wanted, orAlike ? mayLookAlike : isWildcard).rows;
  }

  protected search(wanted: Row, isOpen = isWildcard, depth = MAX_DEPTH): Found {
    const places = wanted.flatMap((expected, c) =>
      exactPlaces({ name: `${c}`, expected, read: (row) => row[c] }, isOpen, depth),
    );
    const name = places.map((place) => place.name).join();
    if (depth > 0 && this.lookups.size >= MAX_LOOKUPS && !this.lookups.has(name)) {
      return { rows: this.search(wanted, isOpen, 0).rows, areSame: false };
    }
    const lookup = entryOf(this.lookups, name, () => new Lookup(this.row, places, this.isSame));
    lookup.extendTo(this.list.length);
    return lookup.find(places.map(({ expected }) => expected));
  }

  /** Without an override, no search finds that its rows are the same. */
  protected isSame(_a: Snapshot, _b: Snapshot): boolean {
    return false;
  }
}

/** What matches values that have another key. */
export function isWildcard(part: Snapshot): boolean {
  return isMatcher(part) || nodeOf(part)?.original !== undefined;
}

/** What may look like such a value: what has fields as a literal does, a class, a RegExp or a large float. */
function mayLookAlike(part: Snapshot): boolean {
  const isInstance = isWritableNode(part) || isValueNode(part);
  const hasFields = isInstance ? asFields(part) !== undefined : kindOf(part) === "object";
  const isPattern = typeof part === "function" || kindOf(part) === "regexp";
  return isWildcard(part) || hasFields || isPattern || isLargeFloat(part);
}

function exactPlaces(place: Place, isOpen: typeof isWildcard, depth: number): Place[] {
  if (!somePart(place.expected, isOpen)) return [place];
  if (depth === 0) return [];
  // A literal inside having() looks like an object with getters too, which only that matcher can read.
  const stopsAtFields = isOpen === mayLookAlike && isMatcher(place.expected);
  const depthLeft = stopsAtFields ? Math.min(depth - 1, 1) : depth - 1;
  return placesInside(place).flatMap((it) => exactPlaces(it, isOpen, depthLeft));
}

function placesInside({ name, expected, read }: Place): Place[] {
  if (isMatcher(expected) && expected.aspect) {
    const { expected: seen, id, of } = expected.aspect;
    return [{ name: `${name} ${id}`, expected: seen, read: (row) => of(read(row)) }];
  }
  // Two values of a value type may be equal though their fields differ.
  const isWhole = kindOf(expected) === "regexp" || (isValueNode(expected) && "json" in expected);
  if (isWhole || isWildcard(expected)) return [];
  const opened = (part: Snapshot): Node | undefined => asFields(nodeOf(unwrap(part)));
  return childrenByStep(opened(expected)).map(([step, child]) => ({
    name: `${name}.${inspect(step)}`,
    expected: child,
    read(row) {
      const node = opened(read(row));
      return typeof step === "number" ? node?.items?.[step] : node?.fields?.get(step);
    },
  }));
}
