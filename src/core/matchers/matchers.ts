import { types } from "node:util";
import { isScalar, type Scalar } from "../../hadoop/io/scalar";
import { isThenable } from "../../support/thenable";
import { UsageError } from "../../support/usage-error";
import { isInstance } from "../values/classes";
import { Encoded, forPredicates } from "../values/encoded";
import { matches as isMatch } from "../values/equality";
import { format, formatCall } from "../values/format";
import type { Matcher } from "../values/matcher";
import { feedCaptors } from "../values/parts";
import { asBuiltIn, holdsFloat, textIn, unwrap } from "../values/plain";
import { restore } from "../values/restore";
import { expectation, type Expected } from "./expected";
import { Rule } from "./rule";

/** A number, a bigint, or a built-in Writable that holds one. */
export type Numeric = number | bigint | Scalar<number> | Scalar<bigint>;

const ANYTHING = new Rule(
  () => "any()",
  () => true,
  { acceptsAll: true },
);

const instanceMatchers = new WeakMap<object, Matcher>();

/**
 * Any value, null too; or any instance of a class, which null is not.
 * @example verify(context).never().write(any(Text), any());
 */
export function any(): Matcher;
export function any(type: StringConstructor): Matcher<string | Scalar<string>>;
export function any(type: NumberConstructor | BigIntConstructor): Matcher<Numeric>;
export function any(type: BooleanConstructor): Matcher<boolean | Scalar<boolean>>;
export function any<T>(type: abstract new (...args: never[]) => T): Matcher<T>;
export function any(...args: { name: string; prototype?: unknown }[]): Matcher {
  if (args.length === 0) return ANYTHING;
  const [type] = args;
  if (typeof type !== "function" || !(type as { prototype?: unknown }).prototype) {
    throw misuse("any", "a class or nothing", type, "any(Text)");
  }
  const { name, prototype } = args[0];
  const test = (actual: unknown): boolean => {
    if (actual instanceof Encoded)
      return name === "String" || isInstance(actual.decoded, { prototype });
    const builtIn = asBuiltIn(actual);
    const forms = isScalar(builtIn) ? [actual, unwrap(builtIn), builtIn.get()] : [actual];
    return forms.some((form) => isInstance(form, { prototype }));
  };
  const matcher = instanceMatchers.get(type) ?? new Rule(() => `any(${name})`, test);
  instanceMatchers.set(type, matcher);
  return matcher;
}

/**
 * The same as passing the value itself, for tests ported from Mockito.
 * @example verify(context).write(eq("a"), any());
 */
export function eq<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  return combine("eq", [expected], "every");
}

/**
 * A value for which the predicate holds. The predicate is given a copy.
 * @example verify(context).never().write(argThat((word) => word.getLength() === 0, "empty"), any());
 */
export function argThat<T>(predicate: (actual: T) => boolean, description?: string): Matcher<T> {
  if (typeof predicate !== "function") {
    throw misuse("argThat", "a function", predicate, "argThat((value) => value.get() > 0)");
  }
  return new Rule(
    () => `argThat(${description ?? (predicate.name || String(predicate).replace(/\s+/g, " "))})`,
    (actual) => {
      const verdict: unknown = predicate(restore(forPredicates(actual)) as T);
      if (verdict !== undefined && !isThenable(verdict)) return Boolean(verdict);
      throw new UsageError(
        `The predicate of argThat() returned ${verdict ? "a promise" : "undefined"}. It must return true or false.`,
      );
    },
  );
}

/**
 * A number no further than `tolerance` from `target`. The default allows for rounding only.
 * @example verify(context).write("mean", closeTo(0.3, 0.001));
 */
export function closeTo(target: number, tolerance?: number): Matcher<Numeric> {
  const usage = "closeTo(0.3, 0.001)";
  if (typeof target !== "number" || Number.isNaN(target)) {
    throw misuse("closeTo", "a number", target, usage);
  }
  if (tolerance !== undefined && !(typeof tolerance === "number" && tolerance >= 0)) {
    throw misuse("closeTo", "a tolerance of 0 or more", tolerance, usage);
  }
  const args = tolerance === undefined ? [target] : [target, tolerance];
  return numeric("closeTo", args, (number, actual) => {
    const isFloat = holdsFloat(actual);
    if (Number(number) === (isFloat ? Math.fround(target) : target)) return true;
    const allowed = tolerance ?? Math.max(1e-9, Math.abs(target) * (isFloat ? 1e-6 : 1e-14));
    return Number.isFinite(target) && Math.abs(Number(number) - target) <= allowed;
  });
}

/**
 * A number that is greater than `bound`.
 * @example verify(context).write("a", greaterThan(0));
 */
export function greaterThan(bound: number | bigint): Matcher<Numeric> {
  return bounded("greaterThan", bound, (number, limit) => number > limit);
}

/**
 * A number that is less than `bound`.
 * @example verify(context).never().write(any(), lessThan(0));
 */
export function lessThan(bound: number | bigint): Matcher<Numeric> {
  return bounded("lessThan", bound, (number, limit) => number < limit);
}

/**
 * A string or Text in which the regular expression or the substring is found.
 * @example verify(context).never().write(matches(/\s/), any());
 */
export function matches(pattern: RegExp | string): Matcher<string | Scalar<string>> {
  if (typeof pattern !== "string" && !types.isRegExp(pattern)) {
    throw misuse("matches", "a regular expression or a string", pattern, "matches(/^a/)");
  }
  return new Rule(
    () => formatCall("matches", [pattern]),
    (actual) => {
      const text = textIn(actual) ?? unwrap(actual);
      if (typeof text !== "string") return false;
      // Unlike test(), search() keeps no position between calls with the g or y flag.
      return typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
    },
  );
}

/**
 * Any value that `expected` does not match.
 * @example verify(context).never().write(any(), not(1));
 */
export function not<T>(expected: NoInfer<Expected<T>>): Matcher<T> {
  const part = expectation(expected);
  return new Rule(
    () => formatCall("not", [part]),
    (actual) => !isMatch(part, actual),
    { convert: (to) => not(to(part) as never) },
  );
}

/**
 * A value that matches at least one of these.
 * @example verify(context).times(5).write(anyOf("a", "b"), 1);
 */
export function anyOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("anyOf", expected, "some");
}

/**
 * A value that matches all of these.
 * @example verify(context).write("a", allOf(greaterThan(0), lessThan(9)));
 */
export function allOf<T>(...expected: NoInfer<Expected<T>>[]): Matcher<T> {
  return combine("allOf", expected, "every");
}

function combine(name: string, expected: unknown[], quantifier: "some" | "every"): Matcher {
  if (expected.length === 0) throw new UsageError(`${name}() needs a value or a matcher.`);
  const parts = expected.map(expectation);
  return new Rule(
    () => formatCall(name, parts),
    (actual) => parts[quantifier]((part) => isMatch(part, actual)),
    {
      convert: (to) => combine(name, parts.map(to), quantifier),
      capture: (actual) => {
        for (const part of parts) if (isMatch(part, actual)) feedCaptors(part, actual);
      },
    },
  );
}

function bounded(
  name: string,
  bound: number | bigint,
  test: (number: number | bigint, limit: number | bigint) => boolean,
): Matcher {
  if (typeof bound !== "bigint" && (typeof bound !== "number" || Number.isNaN(bound))) {
    throw misuse(name, "a number", bound, `${name}(0)`);
  }
  // FloatWritable(0.1) holds a little more than 0.1, yet it is not greater than 0.1.
  return numeric(name, [bound], (number, actual) =>
    test(number, holdsFloat(actual) ? Math.fround(Number(bound)) : bound),
  );
}

function numeric(
  name: string,
  args: unknown[],
  test: (number: number | bigint, actual: unknown) => boolean,
): Matcher {
  return new Rule(
    () => formatCall(name, args),
    (actual) => {
      const number = unwrap(actual);
      return (typeof number === "number" || typeof number === "bigint") && test(number, actual);
    },
  );
}

export function misuse(name: string, wanted: string, given: unknown, usage: string): UsageError {
  return new UsageError(`${name}() takes ${wanted}, not ${format(given)}. For instance: ${usage}`);
}
