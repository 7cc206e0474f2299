import { classNameOf, classOf } from "../core/values/classes";
import { hasMatcher } from "../core/values/content";
import { Encoded } from "../core/values/encoded";
import { format } from "../core/values/format";
import { type BaseMatcher, isMatcher } from "../core/values/matcher";
import { restore } from "../core/values/restore";
import { isObject } from "../support/options";
import { isThenable } from "../support/thenable";
import { messageOf, UsageError } from "../support/usage-error";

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
      if (isThenable(part)) throw new TypeError("a promise would become {}, so await it");
      const isEmptied = isObject(part) && ["map", "set"].includes(classOf(part).kind);
      if (isEmptied) throw new TypeError(`a ${classNameOf(part)} would become {}`);
      return part;
    });
  } catch (cause) {
    throw new UsageError(
      `${what} cannot be turned into JSON: ${messageOf(cause).split("\n")[0]}.`,
      { cause },
    );
  }
  if (text !== undefined) return text;
  throw new UsageError(`${what} is ${format(value)}, which JSON cannot hold.`);
}

const MARK = "\0matcher";

/** An expected value as it would be after JSON.stringify and JSON.parse, with its matchers still in it. */
function throughJson(expected: unknown): unknown {
  const matchers: object[] = [];
  const text = stringify(restore(expected), "An expected value", (matcher) => ({
    [MARK]:
      matchers.push(
        matcher.convert?.((part) => (part === undefined ? part : throughJson(part))) ?? matcher,
      ) - 1,
  }));
  return JSON.parse(text, (_name, part: unknown) =>
    isObject(part) && MARK in part ? matchers[part[MARK] as number] : part,
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const converted = new WeakMap<object, unknown>();

/** A key or a value that a script wrote. */
export class JsonText extends Encoded {
  override readonly type = classOf(Object("") as object);
  private parsedText: { value: unknown } | undefined;

  constructor(
    readonly text: string,
    private readonly isKey: boolean,
  ) {
    super();
  }

  get decoded(): unknown {
    return (this.parsedText ??= { value: parsed(this.text) }).value;
  }

  get forPredicates(): unknown {
    return this.isKey ? this.text : this.decoded;
  }

  encodeExpected(expected: unknown): { text: string } | { decoded: unknown } {
    if (typeof expected === "string") return { text: expected };
    // Two objects with their fields in another order are two keys.
    if (this.isKey && !hasMatcher(expected))
      return { text: stringify(restore(expected), "An expected key") };
    return { decoded: this.convert(expected) };
  }

  convert(expected: unknown): unknown {
    if (!isObject(expected)) return throughJson(expected);
    if (!converted.has(expected)) converted.set(expected, throughJson(expected));
    return converted.get(expected);
  }

  searchKeyFor(expected: unknown): unknown {
    if (expected instanceof Encoded) return expected;
    if (isMatcher(expected)) return this.convert(expected);
    const encoded = this.encodeExpected(expected);
    return "text" in encoded ? parsed(encoded.text) : encoded.decoded;
  }
}
