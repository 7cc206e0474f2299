import { types } from "node:util";
import { isScalar } from "../hadoop/io/scalar";
import { isObject } from "../support/options";
import { copy } from "../values/copy";
import { format } from "../values/format";
import { isMatcher, type Matcher } from "../values/matcher";
import { unwrap } from "../values/plain";
import { Rule } from "./rule";

/** A `sinon.match` matcher, or one like Jest's and Vitest's `expect.any()`. */
export type ForeignMatcher = SinonMatcher | AsymmetricMatcher;

interface SinonMatcher {
  test(actual: unknown): boolean;
  and(other: never): unknown;
  or(other: never): unknown;
}

interface AsymmetricMatcher {
  asymmetricMatch(actual: unknown): boolean;
  /** Ours have this method too, but must keep to their own types. */
  readonly isPure?: never;
}

export function isForeign(value: unknown): value is ForeignMatcher {
  if (!isObject(value) || isMatcher(value)) return false;
  const { asymmetricMatch, test, and, or } = value as Partial<SinonMatcher & AsymmetricMatcher>;
  const isFunction = (member: unknown): boolean => typeof member === "function";
  return isFunction(asymmetricMatch) || (isFunction(test) && isFunction(and) && isFunction(or));
}

/**
 * A foreign matcher for strings, numbers or booleans looks inside a Writable, as ours do.
 * Otherwise `never().write(expect.any(String), 1)` would pass after a write of a Text.
 */
export function adoptForeign(matcher: ForeignMatcher): Matcher {
  return "asymmetricMatch" in matcher ? adoptAsymmetric(matcher) : adoptSinon(matcher);
}

function plainForms(actual: unknown): unknown[] {
  return isScalar(actual) ? [unwrap(actual), actual.get()] : [];
}

function adoptSinon(matcher: SinonMatcher & { message?: string }): Matcher {
  const message = matcher.message ?? "match()";
  const isForPlain = /typeOf\("(string|number|boolean|bigint)"|match\(["/\d-]|\bin\(/.test(message);
  const formsOf = (actual: unknown): unknown[] =>
    message === "truthy" || message === "falsy"
      ? [copy(unwrap(actual))]
      : [copy(actual), ...(isForPlain ? plainForms(actual) : [])];
  return new Rule(
    () => `sinon.${message.startsWith("match(") ? "" : "match."}${message}`,
    (actual) => formsOf(actual).some((form) => matcher.test(form)),
  );
}

function adoptAsymmetric(
  matcher: AsymmetricMatcher & { sample?: unknown; inverse?: boolean; toString(): string },
): Matcher {
  const { sample, inverse } = matcher;
  const name = typeof sample === "function" ? sample.name : undefined;
  const isForPlain =
    ["String", "Number", "Boolean", "BigInt"].includes(name ?? "") ||
    ["string", "number"].includes(typeof sample) ||
    types.isRegExp(sample);
  const test = (value: unknown): boolean => matcher.asymmetricMatch(value);
  return new Rule(
    () => `${matcher.toString()}(${name ?? (sample === undefined ? "" : format(sample))})`,
    (actual) => {
      const forms = isForPlain && isScalar(actual) ? plainForms(actual) : [copy(actual)];
      return inverse ? forms.every(test) : forms.some(test);
    },
  );
}
