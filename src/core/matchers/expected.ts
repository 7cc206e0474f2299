import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import type { MapWritable } from "../../hadoop/io/map-writable";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Scalar } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { UsageError } from "../../support/usage-error";
import type { ClassInfo } from "../values/classes";
import { holds } from "../values/content";
import type { ENCODED } from "../values/encoded";
import { isMatcher, type Matcher } from "../values/matcher";
import type { Plain } from "../values/plain";
import type { Serialized } from "../values/serialized";
import { Snapshotter } from "../values/snapshot";
import { WritableChecker } from "../values/writable-checker";
import { adoptForeign, type ForeignMatcher, isForeign } from "./foreign";
import { checkNothingLost } from "./lost-field";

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

/** Takes the snapshot of an expected value, which keeps its matchers. */
export function expectation(value: unknown): unknown {
  if (value !== undefined) return new ExpectationSnapshotter().copy(value);
  throw new UsageError(
    "An expected value is undefined, which no call can have. To accept any value, pass any().",
  );
}

/** The same for an argument that is no key or value, and so may be anything. */
export function looseExpectation(value: unknown): unknown {
  return new ExpectationSnapshotter().copyLoosely(value);
}

/** They read into no used object, so all expectations can share them. */
const checkers = new WeakMap<ClassInfo, WritableChecker>();

class ExpectationSnapshotter extends Snapshotter {
  protected override checkerFor(info: ClassInfo): WritableChecker {
    if (!checkers.has(info)) checkers.set(info, new WritableChecker(info));
    return checkers.get(info)!;
  }

  protected override copyPart(value: unknown, depth: number): unknown {
    return isForeign(value) ? adoptForeign(value) : super.copyPart(value, depth);
  }

  protected override copyMatcher(matcher: object): unknown {
    return matcher;
  }

  /** An expected collection may hold plain values and matchers. */
  protected override checkWrapper(): void {}

  protected override get readsIntoUsedObject(): boolean {
    return false;
  }

  protected override copyWritable(value: Writable, info: ClassInfo, depth: number): Serialized {
    if (holds(value, (part) => isMatcher(part) || isForeign(part))) {
      throw new UsageError(
        `A matcher cannot be a field of a ${info.name}, since a Writable is compared by its bytes. ` +
          'Use having() in place of the whole value: having({ page: "/", seconds: greaterThan(0) })',
      );
    }
    const stored = super.copyWritable(value, info, depth);
    checkNothingLost(value, stored);
    return stored;
  }
}
