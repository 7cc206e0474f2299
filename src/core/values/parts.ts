import type { Pair } from "../../hadoop/context";
import { isObject } from "../../support/options";
import { UNPAIRED } from "../lookup/pairing";
import { classIdOf, classOf, type Kind } from "./classes";
import { field, fieldsOf, hasMatcher, isListSnapshot, membersOf } from "./content";
import { decodedPair, Encoded } from "./encoded";
import { Comparison, matches, sameInnerState } from "./equality";
import { isMatcher } from "./matcher";
import { CopiedValue, Opaque } from "./opaque";
import { unwrap } from "./plain";
import { fieldsOfWritable } from "./read-fields";
import { Serialized } from "./serialized";
import { Stored } from "./stored";

/** Stands in a Part for the side that has no such field, entry or member. */
export const ABSENT: unique symbol = Symbol("absent");

/** A field's name, the key of a Map's entry, or nothing for the member of a Set. */
export type PathStep = PropertyKey | { readonly entry: unknown } | undefined;

/** What an expected and a recorded snapshot hold in the same place. */
export interface Part {
  readonly step: PathStep;
  readonly expected: unknown;
  readonly actual: unknown;
}

/** Sets the parts of two snapshots side by side. It returns nothing if they are not built alike. Of a list it takes `mostItems`. */
export function alignParts(
  expected: unknown,
  actual: unknown,
  mostItems = Infinity,
): Part[] | undefined {
  const [wanted, found] = opened(expected, actual);
  if (
    !isObject(wanted) ||
    !isObject(found) ||
    wanted instanceof Stored ||
    found instanceof Stored
  ) {
    return undefined;
  }
  const { id, kind } = classOf(wanted);
  if (id !== classIdOf(found) || kind === "scalar") return undefined;
  if (kind !== "array" && !sameInnerState(wanted, found, kind)) return undefined;
  if (isListSnapshot(wanted) && isListSnapshot(found)) {
    const itemAt = (list: unknown[], at: number): unknown => (at < list.length ? list[at] : ABSENT);
    const length = Math.min(mostItems, Math.max(wanted.length, found.length));
    return Array.from({ length }, (_, step) => ({
      step,
      expected: itemAt(wanted, step),
      actual: itemAt(found, step),
    }));
  }
  const valueIn = (owner: object, key: PropertyKey): unknown =>
    Object.hasOwn(owner, key) ? field(owner, key) : ABSENT;
  const keys = new Set([...fieldsOf(wanted, kind), ...fieldsOf(found, kind)]);
  const fields = Array.from(keys, (step): Part => ({
    step,
    expected: valueIn(wanted, step),
    actual: valueIn(found, step),
  }));
  return fields.concat(alignMembers(membersOf(wanted, kind), membersOf(found, kind), kind));
}

function opened(expected: unknown, actual: unknown): [expected: unknown, actual: unknown] {
  if (actual instanceof Encoded) {
    return isMatcher(expected)
      ? opened(actual.convert(expected), actual.decoded)
      : decodedPair(expected, actual);
  }
  if (isMatcher(expected)) return [expected.fields, expected.pick?.(actual)];
  if (!(expected instanceof Stored)) {
    return [expected, actual instanceof CopiedValue ? actual.fields : unwrap(actual)];
  }
  if (expected.type.id !== classIdOf(actual)) return [expected, actual];
  if (expected instanceof Serialized) {
    return [fieldsOfWritable(expected, false), fieldsOfWritable(actual as Serialized, false)];
  }
  if (expected instanceof Opaque) return [expected.json?.value, (actual as Opaque).json?.value];
  return [unwrap(expected), unwrap(actual)];
}

function alignMembers(wanted: unknown[], members: unknown[], kind: Kind): Part[] {
  const partners = new Comparison().pairMembers(wanted, members, 0);
  const taken = new Set(partners);
  const missing = [...wanted.keys()].filter((at) => !taken.has(at));
  const extra = [...members.keys()].filter((at) => partners[at] === UNPAIRED);
  // Entries that are left over still belong together if their keys do, and so does one last member.
  const keysOf = (entries: unknown[], places: number[]): unknown[] =>
    places.map((at) => (entries[at] as Pair)[0]);
  const rivals =
    kind === "map"
      ? new Comparison().pairMembers(keysOf(wanted, missing), keysOf(members, extra), 0)
      : missing.length === 1 && extra.length === 1
        ? [0]
        : [];
  rivals.forEach((rival, i) => {
    if (rival !== UNPAIRED) taken.add((partners[extra[i]] = missing[rival]));
  });

  const pairs: Pair[] = [
    ...members.map((member, at): Pair => [
      partners[at] === UNPAIRED ? ABSENT : wanted[partners[at]],
      member,
    ]),
    ...wanted.filter((_, at) => !taken.has(at)).map((member): Pair => [member, ABSENT]),
  ];
  return pairs.flatMap(([expected, actual]): Part[] => {
    if (kind === "set") return [{ step: undefined, expected, actual }];
    const [a, b] = [expected, actual].map((entry) =>
      entry === ABSENT ? [ABSENT, ABSENT] : (entry as Pair),
    );
    const value = {
      step: { entry: expected === ABSENT ? b[0] : a[0] },
      expected: a[1],
      actual: b[1],
    };
    const hasBoth = expected !== ABSENT && actual !== ABSENT;
    return hasBoth && hasMatcher(a[0])
      ? [{ step: undefined, expected: a[0], actual: b[0] }, value]
      : [value];
  });
}

/** Hands each captor in `expected` its part of `actual`, which must match. */
export function feedCaptors(expected: unknown, actual: unknown, seen = new Set<unknown>()): void {
  if (isMatcher(expected)) return expected.capture?.(actual);
  if (seen.has(expected) || !hasMatcher(expected)) return;
  seen.add(expected);
  for (const part of alignParts(expected, actual) ?? [])
    feedCaptors(part.expected, part.actual, seen);
  seen.delete(expected);
}

export interface Difference {
  readonly path: readonly PathStep[];
  readonly expected: unknown;
  readonly actual: unknown;
}

/** A difference that lies deeper is reported for the part that holds it. */
const MAX_DEPTH = 12;

/** The innermost places where `actual` is not what was expected. */
export function* differences(
  expected: unknown,
  actual: unknown,
  path: readonly PathStep[] = [],
): Generator<Difference, void> {
  const isAbsent = expected === ABSENT || actual === ABSENT;
  if (!isAbsent && matches(expected, actual)) return;
  if (actual instanceof Encoded && !isMatcher(expected))
    return yield* differences(...decodedPair(expected, actual), path);
  const parts = isAbsent || path.length >= MAX_DEPTH ? undefined : alignParts(expected, actual);
  let isExplained = false;
  for (const part of parts ?? []) {
    for (const difference of differences(part.expected, part.actual, [...path, part.step])) {
      isExplained = true;
      yield difference;
    }
  }
  if (!isExplained) yield { path, expected, actual };
}
