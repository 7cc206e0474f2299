import type { Scalar } from "../hadoop/io/scalar";
import type { Writable } from "../hadoop/io/writable";
import { classNameOf, classOf, field, fieldsOf } from "../values/classes";
import { holds } from "../values/content";
import { Copier } from "../values/copy";
import { format } from "../values/format";
import { isMatcher, type Matcher } from "../values/matcher";
import type { Plain } from "../values/plain";
import { roundTrip } from "../values/round-trip";
import { UsageError } from "../values/usage-error";
import { Rule } from "./rule";
import { adoptForeign, type ForeignMatcher, isForeign } from "./foreign";
import { checkNothingLost } from "./lost-field";

/** What may stand for a recorded T: a value, a plain value for a Writable, or a matcher. */
export type Expected<T> = Matcher<T> | ForeignMatcher | ExpectedValue<T>;

type ExpectedValue<T> =
  | T
  | (T extends Scalar
      ? Matcher<T> | (T extends Scalar<number> ? number | bigint : Plain<T>)
      : T extends Writable | Date | RegExp | Error | ArrayBufferView
        ? Matcher<T>
        : T extends ReadonlyMap<infer K, infer V>
          ? ReadonlyMap<Expected<K>, Expected<V>>
          : T extends ReadonlySet<infer M>
            ? ReadonlySet<Expected<M>>
            : T extends object
              ? { readonly [P in keyof T]: Expected<T[P]> }
              : Matcher<T>);

/** Copies an expected value as a recorded one is copied, but keeps its matchers. */
export function expectation(value: unknown): unknown {
  if (value !== undefined) return new ExpectationCopier().copy(value, 1);
  throw new UsageError(
    "An expected value is undefined, which no call can have. To accept any value, pass any().",
  );
}

class ExpectationCopier extends Copier {
  override copy(value: unknown, depth: number): unknown {
    return isForeign(value) ? adoptForeign(value) : super.copy(value, depth);
  }

  protected override copyMatcher(matcher: object): unknown {
    return matcher;
  }

  protected override copyWritable(value: Writable, depth: number): unknown {
    const isTemplate = holds(value, (part) => isMatcher(part) || isForeign(part));
    if (isTemplate) return this.copyTemplate(value, depth);
    const copy = roundTrip(value);
    checkNothingLost(value, copy);
    return copy;
  }

  /** A Writable with a matcher in a field cannot be written, so it is compared by its fields. */
  private copyTemplate(value: Writable, depth: number): object {
    if (classOf(value).isHidden) {
      throw new UsageError(
        `A matcher cannot stand inside a ${classNameOf(value)}, since not all of its fields can be seen. ` +
          "Match the whole value with argThat().",
      );
    }
    const template = this.copyStructure(value, depth);
    for (const key of fieldsOf(template, "writable")) {
      const number = field(template, key);
      if (typeof number !== "number" || Object.is(number, Math.fround(number))) continue;
      // The recorded side is rounded if the field is written as a float.
      const test = (actual: unknown): boolean =>
        actual === number || actual === Math.fround(number);
      Reflect.set(template, key, new Rule(() => format(number), test));
    }
    return template;
  }
}
