import { isObject } from "../../support/options";
import { UsageError } from "../../support/usage-error";
import { classNameOf, isClass, isPlainObject } from "../values/classes";
import { field } from "../values/content";
import { Encoded } from "../values/encoded";
import { matches as isMatch } from "../values/equality";
import { formatCall } from "../values/format";
import type { Matcher } from "../values/matcher";
import { feedCaptors } from "../values/parts";
import { ReadBack } from "../values/read-fields";
import { restore } from "../values/restore";
import { Serialized } from "../values/serialized";
import { looseSnapshot } from "../values/snapshot";
import { Stored } from "../values/stored";
import { expectation, type Expected } from "./expected";
import { misuse } from "./matchers";
import { Rule } from "./rule";

/** Some fields of a T, each with what it must be. A method such as `getPage()` counts as a field. */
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
  const expected = expectation(fields) as Record<PropertyKey, unknown>;
  const names = Reflect.ownKeys(expected);
  const pick = (recorded: unknown): Record<PropertyKey, unknown> | undefined => {
    const actual = recorded instanceof Encoded ? recorded.decoded : recorded;
    const readBack = actual instanceof Serialized ? new ReadBack(actual) : undefined;
    const value = readBack?.value ?? restore(actual);
    if (!isObject(value)) return undefined;
    const snapshotOf = (name: PropertyKey): unknown => {
      if (readBack) return readBack.snapshotOf(read(value, name));
      const own =
        actual instanceof Stored || !Object.hasOwn(actual as object, name)
          ? undefined
          : field(actual as object, name);
      return isObject(own) ? own : looseSnapshot(read(value, name));
    };
    return Object.fromEntries(
      names.filter((name) => name in value).map((name) => [name, snapshotOf(name)]),
    );
  };
  const test = (actual: unknown): boolean =>
    actual instanceof Encoded
      ? isMatch(actual.convert(rule), actual.decoded)
      : isMatch(expected, pick(actual));
  const rule: Rule = new Rule(() => formatCall("having", [expected]), test, {
    convert: (to) => having(Object.fromEntries(names.map((name) => [name, to(expected[name])]))),
    fields: expected,
    pick,
    capture: (actual) => feedCaptors(expected, pick(actual)),
  });
  return rule;
}

function read(value: object, name: PropertyKey): unknown {
  const member = field(value, name);
  if (typeof member !== "function" || isClass(member)) return member;
  if (String(name).startsWith("get")) return member.call(value);
  throw new UsageError(
    `having() reads fields and getters, but ${classNameOf(value)}.${String(name)} is a method. Call it in argThat().`,
  );
}
