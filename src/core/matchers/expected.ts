import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import type { MapWritable } from "../../hadoop/io/map-writable";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Scalar } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { UsageError } from "../../support/usage";
import { classNameOf } from "../values/kinds/classify";
import { someDescendant } from "../values/kinds/reflect";
import { isMatcher, type Matcher } from "../values/matcher";
import type { Plain } from "../values/plain";
import { looseSnapshot, type Rules, snapshot } from "../values/snapshot";
import type { Snapshot } from "../values/tree";
import { checkComesBack } from "../values/writables/changes";
import { serializeChecked } from "../values/writables/serialize";
import { adoptForeign, type ForeignMatcher, isForeign } from "./foreign";

/** Exists in types only. */
export declare const ENCODED: unique symbol;

/**
 * A string that may encode another value, so that a verification may expect a value of any type.
 */
export type EncodedText = string & { readonly [ENCODED]?: true };

/** What may stand for a recorded T: a value, a plain value for a Writable, or a matcher. */
export type Expected<T> = Matcher<T> | ForeignMatcher | ExpectedValue<T>;

/** An Expected<T> that is no other library's matcher. */
export type ExpectedValue<T> =
  | T
  | (T extends string
      ? typeof ENCODED extends keyof T
        ? NonNullable<unknown> | null
        : never
      : never)
  | (T extends unknown ? Matcher<T> : never)
  // The members of a MapWritable without type arguments may be any Writables.
  | (Writable extends T ? NonNullable<unknown> | null : never)
  | (T extends Scalar
      ? T extends Scalar<number>
        ? number | bigint
        : Plain<T>
      : T extends NullWritable
        ? null
        : T extends BytesWritable
          ? Uint8Array
          : T extends ArrayWritable<infer Item>
            ? readonly Expected<Item>[]
            : T extends MapWritable<infer K, infer V>
              ? ReadonlyMap<Expected<K>, Expected<V>>
              : T extends ReadonlyMap<infer K, infer V>
                ? ReadonlyMap<Expected<K>, Expected<V>>
                : T extends Writable | Date | RegExp | Error | ArrayBufferView
                  ? never
                  : T extends ReadonlySet<infer Member>
                    ? ReadonlySet<Expected<Member>>
                    : T extends object
                      ? { readonly [P in keyof T]: Expected<T[P]> }
                      : never);

/** Takes the snapshot of an expected key or value, which keeps its matchers. */
export function expectation(value: unknown): Snapshot {
  const expected = expectedPart(value);
  if (!namesUndefined(expected)) return expected;
  throw new UsageError(
    "An expected value is undefined, which no call can have. To accept any value, pass any().",
  );
}

/** The same for what may be a field or an item, and so may be undefined. */
export function expectedPart(value: unknown): Snapshot {
  return snapshot(value, EXPECTED);
}

/**
 * As a whole key or value, not(undefined) would match every call. It is most likely not(row.typo).
 */
function namesUndefined(expected: Snapshot): boolean {
  if (!isMatcher(expected)) return expected === undefined;
  return expected.reads === "arguments" && expected.args.some(namesUndefined);
}

/** The same for an argument that is no key or value, and so may be anything. */
export function looseExpectation(value: unknown): Snapshot {
  return looseSnapshot(value, EXPECTED);
}

const EXPECTED: Rules = {
  replace(part) {
    if (isMatcher(part)) return part;
    return isForeign(part) ? adoptForeign(part) : undefined;
  },
  serialize(value, take) {
    if (someDescendant(value, (part) => isMatcher(part) || isForeign(part))) {
      throw new UsageError(
        `A matcher cannot be a field of a ${classNameOf(value)}, since a Writable is compared by its bytes. ` +
          'Use having() in place of the whole value: having({ page: "/", seconds: greaterThan(0) })',
      );
    }
    const node = serializeChecked(value, take);
    checkComesBack(value, node.bytes);
    return node;
  },
};
