import { isScalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { Encoded } from "../values/encoded";
import { format } from "../values/format";
import { type ACCEPTS, type BaseMatcher, isMatcher } from "../values/matcher";
import { asBuiltIn, unwrap } from "../values/plain";
import { restore, restorePlain } from "../values/restore";
import { Wrapper } from "../values/wrapper";
import { Rule } from "./rule";

/** A `sinon.match` matcher, or one like Jest's and Vitest's `expect.any()`. */
export type ForeignMatcher = SinonMatcher | AsymmetricMatcher;

/** What `sinon.match` returns. */
export interface SinonMatcher {
  test(actual: unknown): boolean;
  and(other: never): unknown;
  or(other: never): unknown;
}

/** A matcher of Jest or Vitest, such as `expect.any(String)`. */
export interface AsymmetricMatcher {
  asymmetricMatch(actual: unknown): boolean;
  /** Ours have this method too, but must keep to their own types. */
  readonly [ACCEPTS]?: never;
}

export function isForeign(value: unknown): value is ForeignMatcher {
  if (!isObject(value) || isMatcher(value)) return false;
  const { asymmetricMatch, test, and, or } = value as Partial<SinonMatcher & AsymmetricMatcher>;
  const isFunction = (member: unknown): boolean => typeof member === "function";
  return isFunction(asymmetricMatch) || (isFunction(test) && isFunction(and) && isFunction(or));
}

/** A foreign matcher matches a built-in Writable if it accepts the Writable or the plain value inside. */
export function adoptForeign(matcher: ForeignMatcher): BaseMatcher {
  return "asymmetricMatch" in matcher ? adoptAsymmetric(matcher) : adoptSinon(matcher);
}

function adoptSinon(matcher: SinonMatcher & { message?: string }): BaseMatcher {
  const { message = "match()" } = matcher;
  // Every Writable is truthy, whatever it holds.
  const seesPlainOnly = message === "truthy" || message === "falsy";
  return new Rule(
    () => `sinon.${message.startsWith("match(") ? "" : "match."}${message}`,
    (actual) => {
      const forms = formsOf(actual).slice(seesPlainOnly ? -1 : 0);
      return verdictsOn(forms, (form) => matcher.test(form)).includes(true);
    },
  );
}

function adoptAsymmetric(
  matcher: AsymmetricMatcher & { sample?: unknown; inverse?: boolean; toString(): string },
): BaseMatcher {
  const { sample, inverse } = matcher;
  const name = typeof sample === "function" ? sample.name : undefined;
  return new Rule(
    () => `${matcher.toString()}(${name ?? (sample === undefined ? "" : format(sample))})`,
    (actual) => {
      const verdicts = verdictsOn(formsOf(actual), (form) => matcher.asymmetricMatch(form));
      return inverse ? !verdicts.includes(false) : verdicts.includes(true);
    },
  );
}

/** The value itself, and for a built-in Writable then the plain value inside. A long has two. */
function formsOf(actual: unknown): unknown[] {
  const builtIn = asBuiltIn(actual);
  const plain = isScalar(builtIn) ? [builtIn.get(), unwrap(builtIn)] : [];
  if (builtIn instanceof Wrapper) plain.push(restorePlain(builtIn));
  if (actual instanceof Encoded) plain.push(restore(actual.decoded));
  return [restore(actual), ...new Set(plain)];
}

/** A matcher that was written for one form may throw on another. One that throws on all has a fault. */
function verdictsOn(forms: readonly unknown[], accepts: (form: unknown) => unknown): boolean[] {
  const errors: unknown[] = [];
  const verdicts = forms.map((form) => {
    try {
      return Boolean(accepts(form));
    } catch (error) {
      errors.push(error);
      return false;
    }
  });
  if (errors.length === forms.length) throw errors[0];
  return verdicts;
}
