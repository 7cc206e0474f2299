import { types } from "node:util";
import { expectedPart } from "../core/matchers/expected";
import { acceptsForms } from "../core/matchers/foreign";
import { byAspect, holderOf } from "../core/matchers/holder-of";
import { rawMatcher } from "../core/matchers/matcher-of";
import { classNameOf, classOf } from "../core/values/kinds/classify";
import { TRAITS } from "../core/values/kinds/traits";
import { type BaseMatcher, isMatcher, type Reads } from "../core/values/matcher";
import { print } from "../core/values/print";
import { restore } from "../core/values/restore";
import { snapshotOf } from "../core/values/snapshotter";
import { hasMatcher, kindOf, type Snapshot } from "../core/values/tree";
import { isIterator, isObject, isThenable } from "../support/is";
import { messageOf, show, UsageError } from "../support/usage";

/** NetSuite's rule: a string passes unchanged, and anything else goes through JSON.stringify. */
export function toText(value: unknown, what: string): string {
  return typeof value === "string" ? value : stringify(value, what);
}

function stringify(
  value: unknown,
  what: string,
  onMatcher?: (matcher: BaseMatcher) => unknown,
): string {
  let text: string | undefined;
  try {
    text = JSON.stringify(value, (_name, part: unknown) => {
      if (isMatcher(part) && onMatcher) return onMatcher(part);
      if (isMatcher(part)) throw new TypeError("a matcher belongs in a verification");
      if (onMatcher && types.isRegExp(part)) throw new TypeError("a RegExp belongs in matches()");
      if (isThenable(part)) throw new TypeError("a promise would become {}, so await it");
      if (isIterator(part)) {
        throw new TypeError("an iterator would become {}, so write [...values]");
      }
      const isEmptied = isObject(part) && TRAITS[classOf(part).kind].vanishesInJson;
      if (isEmptied) throw new TypeError(`a ${classNameOf(part)} would become {}`);
      return part;
    });
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0];
    throw new UsageError(`${what} cannot be turned into JSON: ${reason}.`, { cause });
  }
  if (text !== undefined) return text;
  throw new UsageError(`${what} is ${show(value)}, which JSON cannot hold.`);
}

const MARK = "\0matcher";

/**
 * An expected value as it would be after JSON.stringify and JSON.parse, with its matchers still in
 * it.
 */
function throughJson(expected: Snapshot): Snapshot {
  const matchers: object[] = [];
  const convert = (part: Snapshot): Snapshot => (part === undefined ? part : throughJson(part));
  const text = stringify(restore(expected), "An expected value", (matcher) => ({
    [MARK]: matchers.push(matcher.convert?.(convert) ?? matcher) - 1,
  }));
  const revive = (_name: string, part: unknown): unknown =>
    isObject(part) && MARK in part ? matchers[part[MARK] as number] : part;
  return expectedPart(JSON.parse(text, revive));
}

/** What a text encodes, or else the text. */
function parsed(text: Snapshot): Snapshot {
  try {
    return typeof text === "string" ? snapshotOf(JSON.parse(text)) : text;
  } catch {
    return text;
  }
}

/** What the text that a script wrote must be, for it to be the expected key or value. */
export function expectedText(expected: Snapshot, position: number): Snapshot {
  if (typeof expected === "string" || kindOf(expected) === "regexp") return expected;
  if (isMatcher(expected)) return MATCHERS_OF_TEXT[expected.reads](expected, position);
  // Two objects with their fields in another order are two keys.
  if (position === KEY && !hasMatcher(expected)) {
    return stringify(restore(expected), "An expected key");
  }
  return matcherOfJson(expected);
}

const KEY = 0;

/** Makes of a matcher one that can be given the recorded text. */
const MATCHERS_OF_TEXT: Record<Reads, (matcher: BaseMatcher, position: number) => BaseMatcher> = {
  text: (matcher) => matcher,
  data: matcherOfJson,
  predicate: (matcher, position) => (position === KEY ? matcher : matcherOfJson(matcher)),
  arguments: (matcher, position) => matcher.convert!((part) => expectedText(part, position)),
  either: matcherOfForms,
  both: matcherOfForms,
};

function matcherOfJson(expected: Snapshot): BaseMatcher {
  return holderOf([throughJson(expected)], ([json]) => ({
    ...byAspect({ id: "JSON", expected: json, of: parsed }),
    name: "JSON",
    describe: () => print(expected),
  }));
}

function matcherOfForms({ name, reads, args, test, describe }: BaseMatcher): BaseMatcher {
  const testForms = (text: Snapshot): boolean =>
    acceptsForms([text, parsed(text)], test, reads === "both");
  return rawMatcher({ name, reads, args, test: testForms, describe });
}
