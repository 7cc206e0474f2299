import { isFunction, isObject } from "../../support/is";
import { show } from "../../support/usage";
import { type ACCEPTS, type BaseMatcher, isMatcher } from "../values/matcher";
import { unwrap } from "../values/plain";
import { restore, restorePlain } from "../values/restore";
import { looseSnapshot } from "../values/snapshot";
import { nodeOf, type Snapshot } from "../values/tree";
import { rawMatcher } from "./matcher-of";

/** A `sinon.match` matcher, or one like Jest's and Vitest's `expect.any()`. */
export type ForeignMatcher = SinonMatcher | AsymmetricMatcher;

/** What `sinon.match` returns. */
export interface SinonMatcher {
  /** Whether it accepts the value. */
  test(actual: unknown): boolean;
  /** With `or`, this shows that the object is one of sinon's matchers. */
  and(other: never): unknown;
  /** With `and`, this shows that the object is one of sinon's matchers. */
  or(other: never): unknown;
}

/** A matcher of Jest or Vitest, such as `expect.any(String)`. */
export interface AsymmetricMatcher {
  /** Whether it accepts the value. */
  asymmetricMatch(actual: unknown): boolean;
  /** Ours have this method too, but must keep to their own types. */
  readonly [ACCEPTS]?: never;
}

/** What sinon's and Jest's matchers say about themselves. */
type Extras = { message?: string; sample?: unknown; inverse?: boolean };

export function isForeign(value: unknown): value is ForeignMatcher {
  if (!isObject(value) || isMatcher(value)) return false;
  const { asymmetricMatch, test, and, or } = value as Partial<SinonMatcher & AsymmetricMatcher>;
  return isFunction(asymmetricMatch) || (isFunction(test) && isFunction(and) && isFunction(or));
}

/**
 * A foreign matcher matches a built-in Writable if it accepts the Writable or the plain value
 * inside.
 */
export function adoptForeign(matcher: ForeignMatcher & Extras): BaseMatcher {
  const { message, inverse } = matcher;
  const accepts = (form: unknown): boolean =>
    "asymmetricMatch" in matcher ? matcher.asymmetricMatch(form) : matcher.test(form);
  const describe = (): string => describeForeign(matcher);
  // Its fields are what it was made from. Any matchers among them are compared as they are.
  const args = [
    looseSnapshot(matcher, { replace: (part) => (isMatcher(part) ? part : undefined) }),
  ];
  // Every Writable is truthy, whatever it holds.
  if (message === "truthy" || message === "falsy") {
    const test = (actual: Snapshot): boolean => accepts(formsOf(actual).at(-1));
    return rawMatcher({ name: message, reads: "data", args, test, describe });
  }
  const test = (actual: Snapshot): boolean => acceptsForms(formsOf(actual), accepts, inverse);
  return rawMatcher({ name: "foreign", reads: inverse ? "both" : "either", args, test, describe });
}

/** As the test wrote it, as far as the matcher shows that. */
function describeForeign(matcher: ForeignMatcher & Extras): string {
  const { message = "match()", sample } = matcher;
  if (!("asymmetricMatch" in matcher)) {
    return message.startsWith("match(") ? `sinon.${message}` : `sinon.match.${message}`;
  }
  if (sample === undefined) return `${matcher.toString()}()`;
  return `${matcher.toString()}(${isFunction(sample) ? sample.name : show(sample)})`;
}

/** The value itself, and for a built-in Writable then the plain value inside. A long has two. */
function formsOf(actual: Snapshot): unknown[] {
  const plain = nodeOf(actual)?.plain;
  if (plain === undefined) return [restore(actual)];
  const asLong = typeof plain === "bigint" ? [plain] : [];
  return [restore(actual), ...asLong, restorePlain(unwrap(actual))];
}

/**
 * A matcher that was written for one form may throw on another. One that throws on all has a fault.
 */
export function acceptsForms<T>(
  forms: readonly T[],
  accepts: (form: T) => unknown,
  needsAll = false,
): boolean {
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
  return needsAll ? !verdicts.includes(false) : verdicts.includes(true);
}
