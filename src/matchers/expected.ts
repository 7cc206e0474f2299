import type { Scalar } from "../hadoop/io/scalar";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { UsageError } from "../support/usage-error";
import { classNameOf, classOf, field, fieldsOf } from "../values/classes";
import { same } from "../values/compare";
import { childrenOf, holds, isJudgedByBytes } from "../values/content";
import { Copier } from "../values/copy";
import { isMatcher, type Matcher } from "../values/matcher";
import type { Plain } from "../values/plain";
import { construct } from "../values/round-trip";
import { adoptForeign, type ForeignMatcher, isForeign } from "./foreign";
import { checkNothingLost } from "./lost-field";
import { Rule } from "./rule";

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

  /** An expected one may hold plain values and matchers. */
  protected override checkArrayWritable(): void {}

  protected override copyWritable(value: Writable, depth: number): Writable {
    if (holdsMatcher(value)) return this.copyTemplate(value, depth);
    const copy = this.checkedCopy(value, depth);
    return isJudgedByBytes(copy)
      ? copy
      : withoutVolatileFields(copy, super.copyWritable(value, depth));
  }

  private checkedCopy(value: Writable, depth: number): Writable {
    const copy = super.copyWritable(value, depth);
    checkNothingLost(value, copy);
    return copy;
  }

  /** A matcher cannot be written, so the field's default makes the round trip in its place. */
  private copyTemplate(value: Writable, depth: number): Writable {
    if (classOf(value).isHidden) {
      throw new UsageError(
        `A matcher cannot stand inside a ${classNameOf(value)}, since not all of its fields can be seen. ` +
          "Match the whole value with argThat().",
      );
    }
    const keys = fieldsOf(value, "writable");
    const open = keys.filter(
      (key) => isAnyMatcher(field(value, key)) || holdsMatcher(field(value, key)),
    );
    const standIn = construct(value.constructor as WritableClass);
    for (const key of keys) if (!open.includes(key)) Reflect.set(standIn, key, field(value, key));
    const template = withoutVolatileFields(
      this.checkedCopy(standIn, depth),
      super.copyWritable(standIn, depth),
    );
    for (const key of open) Reflect.set(template, key, this.copy(field(value, key), depth + 1));
    return template;
  }
}

/**
 * A field that differs between two copies of one value, such as a serial number or an arrow
 * function, comes from the constructor and is no content. Compared by fields, it would match nothing.
 */
function withoutVolatileFields<T extends object>(copy: T, twin: T): T {
  const seen = new Set<object>();
  const visit = (a: unknown, b: unknown): void => {
    if (!isObject(a) || !isObject(b) || seen.has(a)) return;
    // A part that is equal as it stands, by its bytes for instance, needs no matcher.
    if (a !== copy && same(a, b)) return;
    seen.add(a);
    const others = childrenOf(b);
    childrenOf(a).forEach((child, i) => visit(child, others[i]));
    for (const key of fieldsOf(a, classOf(a).kind)) {
      const own = field(a, key);
      if (!isObject(own) && !same(own, field(b, key))) Reflect.set(a, key, NOT_COMPARED);
    }
  };
  visit(copy, twin);
  return copy;
}

const NOT_COMPARED = new Rule(
  () => "(not compared)",
  () => true,
  { isPure: true },
);

function isAnyMatcher(value: unknown): boolean {
  return isMatcher(value) || isForeign(value);
}

function holdsMatcher(value: unknown): boolean {
  return isObject(value) && holds(value, isAnyMatcher);
}
