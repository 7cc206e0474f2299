import { checkOptions, type OptionChecks } from "../../support/arguments";
import { isObject, isString } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import { findJournal, type MockMethod } from "../recording/journal";
import type { MethodRole } from "../recording/signature";
import { classOf } from "../values/kinds/classify";
import { chainOf, field, idOfPrototype, isClass } from "../values/kinds/reflect";
import type { AnyFunction } from "../values/tree";
import type { Mock } from "../verification/chain-types";
import type { OutputMock } from "../verification/output-log";
import { rootJournal } from "./assemble";
import { journalOptions, RECORDING_OPTIONS, type RecordingOptions } from "./recording-options";
import { spyProxy } from "./spy-proxy";
import type { MethodStub } from "./types";

/** The names of T's methods. */
export type MethodName<T> = {
  [Name in keyof T]-?: NonNullable<T[Name]> extends (...args: never[]) => unknown ? Name : never;
}[keyof T] &
  string;

/**
 * The arguments that a method takes. One that declares none, as `write() {}` does, may be given
 * any.
 */
export type ArgsOf<Method> =
  NonNullable<Method> extends (...args: infer Args) => unknown
    ? Args extends []
      ? unknown[]
      : Args
    : never;

/** An OutputMock with the key and the value that these arguments hold. */
export type OutputTaking<Args> = [Args] extends [[infer K, infer V, ...unknown[]]]
  ? OutputMock<K, V>
  : [Args] extends [[{ key: infer K; value: infer V }]]
    ? OutputMock<K, V>
    : OutputMock;

/** The first of `write`, `collect` and `emit` that T has. */
export type DefaultOutput<T> = "write" extends keyof T
  ? "write"
  : "collect" extends keyof T
    ? "collect"
    : "emit";

/**
 * A T whose calls are recorded, and whose methods are sinon stubs. `Output` names the method that
 * takes the pairs.
 */
export type Spy<T, Output = DefaultOutput<T>> = T & {
  readonly [Name in MethodName<T>]: NonNullable<T[Name]> extends (
    ...args: infer Args
  ) => infer Result
    ? MethodStub<
        Args,
        Result extends string
          ? string
          : Result extends number
            ? number
            : Result extends boolean
              ? boolean
              : Result
      >
    : never;
} & Mock<{ [Name in MethodName<T>]: ArgsOf<T[Name]> }> &
  OutputTaking<[Output] extends [keyof T] ? ArgsOf<T[Output]> : unknown>;

/** The options of `spy`. */
export interface SpyOptions<T, Output = MethodName<T>> extends RecordingOptions {
  /**
   * The method that takes the job's pairs. By default it is the first of `write`, `collect` and
   * `emit`.
   */
  output?: Output;
  /**
   * The methods that only answer, besides those named like `getX`. Their calls are never left over.
   */
  queries?: readonly MethodName<T>[];
}

const OPTIONS: OptionChecks<SpyOptions<object, string>> = {
  output: isString,
  queries: (value) => Array.isArray(value) && value.every(isString),
  ...RECORDING_OPTIONS,
};

/**
 * A mock of your own object. It records each call, with copies of the arguments, and then makes the
 * call on the object, unless the method is stubbed.
 * @example
 * const context = spy({ write() {}, log() {}, lookup: () => "Oslo" });
 * geocode("12", context);
 * verify(context).write("Oslo", 1);
 */
export function spy<T extends object>(
  object: T,
  options?: SpyOptions<NoInfer<T>, undefined>,
): Spy<T>;
/** The same, with another method as the output. */
export function spy<T extends object, Output extends MethodName<T> = MethodName<T>>(
  object: T,
  options: SpyOptions<NoInfer<T>, Output>,
): Spy<T, Output>;
export function spy(object: object, options: unknown = {}): unknown {
  if (!isObject(object) || findJournal(object)) {
    const remedy = findJournal(object)
      ? "It is a mock already."
      : "For a callback, use mockEmit().";
    throw new UsageError(`spy() takes an object with methods, not ${show(object)}. ${remedy}`);
  }
  const { output: named, queries = [], ...rest } = checkOptions("spy()", options, OPTIONS);
  const names = methodNames(object);
  const output = named ?? ["write", "collect", "emit"].find((name) => names.includes(name));
  for (const name of [output ?? [], queries].flat()) {
    if (names.includes(name)) continue;
    throw new UsageError(
      `The object has no method ${show(name)}. It has ${names.join(", ") || "none"}.`,
    );
  }

  // Private fields and native state can be reached only through the object itself.
  const { hasPrivateFields, needsConstructor, hasNativeMethods } = classOf(object);
  const needsItself = hasPrivateFields || needsConstructor || hasNativeMethods;

  const roleOf = (name: string): MethodRole => {
    if (name === output) return "output";
    return queries.includes(name as never) || /^get[A-Z]/.test(name) ? "query" : "action";
  };
  const signatures = names.map((name): MockMethod => ({
    name,
    takesCallback: true,
    role: roleOf(name),
    defaultBehaviour({ mock }, ...args) {
      const method = field(object, name) as AnyFunction;
      const result: unknown = Reflect.apply(method, needsItself ? object : mock, args);
      return result === object ? mock : result;
    },
  }));
  return rootJournal("the spy", signatures, journalOptions(rest), (journal) =>
    spyProxy(object, journal, needsItself),
  ).mock;
}

/** Its own and its inherited methods, without those that every object has. */
function methodNames(object: object): string[] {
  const owners = chainOf(object).filter((it) => it === object || idOfPrototype(it) !== "Object");
  const names = new Set(owners.flatMap((owner) => Object.getOwnPropertyNames(owner)));
  return [...names].filter((name) => {
    const owner = owners.find((it) => Object.hasOwn(it, name))!;
    const member: unknown = Object.getOwnPropertyDescriptor(owner, name)!.value;
    return typeof member === "function" && name !== "constructor" && !isClass(member);
  });
}
