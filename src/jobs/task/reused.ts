import { contentOf, type Scalar } from "../../hadoop/io/scalar";
import type { Writable } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { classOf } from "../../core/values/classes";
import { restore } from "../../core/values/restore";
import { readInto } from "../../core/values/round-trip";
import { Serialized } from "../../core/values/serialized";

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
