import { contentOf, type Scalar } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { classOf } from "./classes";
import { format } from "./format";
import { KeptValue } from "./opaque";
import { restore } from "./restore";
import { readInto } from "./round-trip";
import { Serialized } from "./serialized";

/** The snapshots of a key and its value. */
export interface KeyValue {
  readonly key: unknown;
  readonly value: unknown;
}

/** Hands out Writables as Hadoop does: read into one object, again and again. Other values are copies. */
export class Reused {
  private holder: Writable | undefined;

  load(snapshot: unknown): unknown {
    if (!isObject(snapshot)) return snapshot;
    const { kind, prototype } = classOf(snapshot);
    if (kind !== "scalar" && kind !== "wrapper" && kind !== "writable") return restore(snapshot);
    const { holder } = this;
    if (holder?.constructor !== prototype.constructor)
      return (this.holder = restore(snapshot) as Writable);
    if (snapshot instanceof Serialized) readInto(holder, snapshot.bytes);
    else if (kind === "scalar") (holder as Scalar).set(contentOf(snapshot as Scalar));
    else Object.assign(holder, restore(snapshot));
    return holder;
  }
}

/** A reducer's key, which changes in place. An array or a plain object does too, so that it serves a secondary sort. */
export class ChangingKey {
  readonly handedOut: unknown;
  /** An object that cannot be copied by its fields may be the user's own. */
  private readonly isFixed: boolean;

  constructor(
    private readonly keys: Reused,
    private current: unknown,
  ) {
    this.handedOut = keys.load(current);
    this.isFixed = current instanceof KeptValue;
  }

  moveTo(next: unknown): void {
    const { handedOut } = this;
    if (next === this.current || !isObject(handedOut) || this.isFixed || next instanceof KeptValue)
      return;
    this.current = next;
    const { kind } = classOf(handedOut);
    if (kind !== "array" && kind !== "object") return void this.keys.load(next);
    for (const name of Object.keys(handedOut)) Reflect.deleteProperty(handedOut, name);
    if (Array.isArray(handedOut)) handedOut.length = 0;
    Object.defineProperties(handedOut, Object.getOwnPropertyDescriptors(restore(next)));
  }
}

export function secondPassNote(key?: unknown): string {
  return (
    `Note: the reducer looped over its values twice${key === undefined ? "" : `, first for the key ${format(key)}`}. ` +
    "As on a cluster, values can be read only once: a second loop sees none."
  );
}
