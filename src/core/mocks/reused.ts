import { isScalar } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { isObject } from "../../support/is";
import { classOf, constructorOf, isWritableKind } from "../values/kinds/classify";
import { TRAITS } from "../values/kinds/traits";
import { print } from "../values/print";
import { restore } from "../values/restore";
import {
  isNode,
  isValueNode,
  isWritableNode,
  kindOf,
  type Node,
  type Snapshot,
} from "../values/tree";
import { readInto } from "../values/writables/round-trip";

/**
 * Hands out Writables as Hadoop does: read into one object, again and again. Other values are
 * copies.
 */
export class Reused {
  private holder: Writable | undefined;

  load(snapshot: Snapshot): unknown {
    if (!isNode(snapshot) || !isWritableKind(snapshot.type.kind)) return restore(snapshot);
    const { holder } = this;
    if (holder?.constructor !== constructorOf(snapshot.type)) {
      return (this.holder = restore(snapshot) as Writable);
    }
    if (isWritableNode(snapshot)) readInto(holder, snapshot.bytes);
    else if (isScalar(holder)) holder.set(restore(snapshot.plain));
    else Object.assign(holder, restore(snapshot));
    return holder;
  }
}

/**
 * A reducer's key, which changes in place. An array or a plain object does too, so that it serves a
 * secondary sort.
 */
export class ChangingKey {
  readonly handedOut: unknown;

  constructor(
    private readonly keys: Reused,
    private current: Snapshot,
  ) {
    this.handedOut = keys.load(current);
  }

  moveTo(next: Snapshot): void {
    const { handedOut, current } = this;
    // A value that could not be copied by its fields may be the user's own object.
    const isKept = (key: Snapshot): boolean =>
      kindOf(key) === "spy" || (isValueNode(key) && key.kept !== undefined);
    if (next === current || !isObject(handedOut) || isKept(current) || isKept(next)) return;
    this.current = next;
    if (!TRAITS[classOf(handedOut).kind].isProperties) return void this.keys.load(next);
    if (isTuple(current) && isTuple(next)) return refill(handedOut as unknown[], next);
    for (const name of Object.keys(handedOut)) Reflect.deleteProperty(handedOut, name);
    if (Array.isArray(handedOut)) handedOut.length = 0;
    Object.defineProperties(handedOut, Object.getOwnPropertyDescriptors(restore(next)));
  }
}

/**
 * An array that has nothing but its items, and so needs no copy of its properties, which is slow.
 */
function isTuple(key: Snapshot): key is Node {
  return isNode(key) && key.items !== undefined && key.fields === undefined;
}

function refill(array: unknown[], { items = [] }: Node): void {
  items.forEach((item, at) => (array[at] = restore(item)));
  if (array.length > items.length) array.length = items.length;
}

/** A reducer's values, which can be read only once. `onEnd` is called when they first run out. */
export function onePass<T>(
  records: Iterator<T>,
  load: (record: T) => unknown,
  onSecondPass: () => void,
  onEnd?: () => void,
): IterableIterator<unknown> {
  let isExhausted = false;
  return {
    next() {
      const step = records.next();
      if (!step.done) return { done: false, value: load(step.value) };
      if (!isExhausted) onEnd?.();
      isExhausted = true;
      return { done: true, value: undefined };
    },
    [Symbol.iterator]() {
      if (isExhausted) onSecondPass();
      return this;
    },
  };
}

export function secondPassNote(key?: Snapshot): string {
  return (
    `Note: the reducer looped over its values twice${key === undefined ? "" : `, first for the key ${print(key)}`}. ` +
    "As on a cluster, values can be read only once: a second loop sees none."
  );
}
