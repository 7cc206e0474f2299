import type { ArrayWritable } from "../../hadoop/io/array-writable";
import { listOf } from "../values/kinds/structures";
import type { Matcher } from "../values/matcher";
import { itemsIn } from "../values/plain";
import type { Snapshot } from "../values/tree";
import { itemsOfWritable } from "../values/writables/nested";
import { type ENCODED, expectation, type Expected } from "./expected";
import { byAspect, holderOf } from "./holder-of";
import { misuse } from "./matcher-of";

/** The type of the items of an array or an ArrayWritable. */
export type ItemOf<T> = unknown extends T
  ? unknown
  : T extends ArrayWritable<infer Item>
    ? Item
    : T extends readonly (infer Item)[]
      ? Item
      : typeof ENCODED extends keyof T
        ? unknown
        : never;

/**
 * An array or an ArrayWritable with just these items, in any order. An item may be a matcher.
 * @example verify(context).write("ann", inAnyOrder(["bob", matches(/^c/)]));
 */
export function inAnyOrder<T>(items: readonly NoInfer<Expected<ItemOf<T>>>[]): Matcher<T> {
  if (!Array.isArray(items)) {
    throw misuse("inAnyOrder", "an array", items, 'inAnyOrder(["a", "b"])');
  }
  const { type } = listOf([]);
  const of = (actual: Snapshot): Snapshot => {
    const members = itemsIn(actual) ?? itemsOfWritable(actual);
    return members && { type, members };
  };
  return holderOf(Array.from(items, expectation), (members) => ({
    ...byAspect({ id: "items", expected: { type, members }, of }),
    name: "inAnyOrder",
    args: [listOf(members)],
  }));
}
