import type { Pair } from "../../hadoop/context";
import { isFunction } from "../../support/is";
import { unrecorded } from "../../support/unrecorded";
import { UsageError } from "../../support/usage";
import { looksAlike } from "../values/compare";
import { classNameOf, isPlainObject } from "../values/kinds/classify";
import { field, isClass } from "../values/kinds/reflect";
import { recordOf } from "../values/kinds/structures";
import { isMatcher, type Matcher } from "../values/matcher";
import { restore } from "../values/restore";
import { looseSnapshot } from "../values/snapshot";
import { UNCOUNTED } from "../values/snapshotter";
import {
  isContainer,
  isNode,
  isWritableNode,
  type Node,
  type Snapshot,
  somePart,
} from "../values/tree";
import { snapshotInOwner } from "../values/writables/nested";
import { expectation, type Expected } from "./expected";
import { byAspect, holderOf } from "./holder-of";
import { misuse, rawMatcher } from "./matcher-of";

/**
 * Some fields of a T, each with what it must be. A method such as `getPage()` counts as a field.
 */
export type FieldsOf<T> = unknown extends T
  ? Readonly<Record<string, unknown>>
  : T extends object
    ? {
        // Every literal inherits a toString(), which must not be checked against that of T.
        readonly [
          Name in keyof T as Exclude<Name, keyof typeof Object.prototype>
        ]?: T[Name] extends (...args: never[]) => infer Result
          ? Name extends `get${string}`
            ? Expected<Result>
            : never
          : Expected<T[Name]>;
      }
    : never;

const USAGE = 'having({ page: "/", seconds: greaterThan(0) })';

/**
 * An object, or a Writable of your own, whose named fields or getters match. It ignores the rest.
 * @example verify(context).write("ann", having({ page: "/", seconds: greaterThan(0) }));
 */
export function having<T>(fields: NoInfer<FieldsOf<T>>): Matcher<T> {
  if (!isPlainObject(fields) || Reflect.ownKeys(fields).length === 0) {
    throw misuse("having", "a plain object with at least one field", fields, USAGE);
  }
  const given = (expectation(fields) as Node).fields!;
  const names = [...given.keys()];
  const id = JSON.stringify(names.map(String));
  return holderOf([...given.values()], (values) => {
    const named = names.map((name, at): Pair<PropertyKey, Snapshot> => [name, values[at]]);
    return {
      ...byAspect({ id, expected: recordOf(named), of: (actual) => pick(actual, names) }),
      name: "having",
      resembles: resemblesSomeFields(named, new Map()),
    };
  });
}

/** For each node of an expected value, what partialOf() has made of it. */
type Partials = Map<Snapshot, Snapshot>;

/**
 * Inside having(), `undefined` looks like a missing field, and a literal like a having() of its
 * fields.
 */
function resemblesSomeFields(
  fields: readonly Pair<PropertyKey, Snapshot>[],
  partials: Partials,
): (actual: Snapshot) => boolean {
  const names = fields.map(([name]) => name);
  const parts = fields.map(([, part]) => partialOf(part, partials));
  return (actual) => {
    const found = pick(actual, names)?.fields;
    if (!found) return false;
    return names.every((name, i) =>
      found.has(name) ? looksAlike(parts[i], found.get(name)) : allowsUndefined(parts[i]),
    );
  };
}

function allowsUndefined(expected: Snapshot): boolean {
  if (!isMatcher(expected)) return expected === undefined;
  return expected.name === "anyOf" && expected.args.includes(undefined);
}

/** An expected value in which each literal that has fields stands for any object with those. */
function partialOf(expected: Snapshot, partials: Partials): Snapshot {
  const inner = (part: Snapshot): Snapshot => partialOf(part, partials);
  if (isMatcher(expected)) {
    // A nested having() sees to its own literals, and not() gains no look-alikes by ruling out
    // more.
    const staysAsItIs = expected.name === "having" || expected.name === "not";
    return expected.convert && !staysAsItIs ? expected.convert(inner) : expected;
  }
  if (!isContainer(expected)) return expected;
  if (partials.has(expected)) return partials.get(expected);

  // A cycle leads back to the node as it is.
  partials.set(expected, expected);
  const { type, fields = new Map<PropertyKey, Snapshot>(), items, members } = expected;
  const partial =
    type.id === "Object" && fields.size > 0
      ? rawMatcher({
          name: "having",
          reads: "data",
          args: [expected],
          test: resemblesSomeFields([...fields], partials),
        })
      : { ...expected, items: items?.map(inner), members: members?.map(inner) };
  partials.set(expected, partial);
  return partial;
}

/** Those of the named fields and getters that a value has, as a plain object. */
function pick(node: Snapshot, names: readonly PropertyKey[]): Node | undefined {
  if (!isNode(node)) return undefined;
  const { type, fields } = node;
  // Only a getter needs a copy to be called on.
  const isGetter = (name: PropertyKey): boolean =>
    isFunction(fields?.get(name)) || name in Object(type.prototype);
  if (fields && !names.some(isGetter)) {
    return recordOf([...fields].filter(([name]) => names.includes(name)));
  }
  const watched = isWritableNode(node) ? node.watched() : undefined;
  const value = watched?.value ?? (restore(node) as object);
  const hasWritables = somePart(node, isWritableNode);
  const snapshotAt = (name: PropertyKey): Snapshot => {
    const readFrom = (owner: unknown): unknown => unrecorded(() => read(owner as object, name));
    return hasWritables
      ? snapshotInOwner(readFrom(value), () => readFrom(restore(node)), watched?.markNumbers)
      : looseSnapshot(readFrom(value), { serialize: UNCOUNTED.serialize });
  };
  const found = names.filter((name) => name in Object(value));
  return recordOf(found.map((name) => [name, snapshotAt(name)]));
}

function read(value: object, name: PropertyKey): unknown {
  const member = field(value, name);
  if (typeof member !== "function" || isClass(member)) return member;
  if (String(name).startsWith("get")) return member.call(value);
  throw new UsageError(
    `having() reads fields and getters, but ${classNameOf(value)}.${String(name)} is a method. Call it in argThat().`,
  );
}
