import { contentOf, type Scalar } from "../hadoop/io/scalar";
import type { Writable, WritableClass } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { classOf } from "../values/classes";
import { copy } from "../values/copy";
import { bytesWrittenBy, construct, readInto } from "../values/round-trip";

/** Hands out Writables as Hadoop does: read into one object, again and again. Others are copied. */
export class Reused {
  private holder: Writable | undefined;

  load<T>(source: T): T {
    if (!isObject(source)) return source;
    const { kind } = classOf(source);
    if (kind !== "scalar" && kind !== "writable") return copy(source);
    const type = source.constructor as WritableClass;
    if (this.holder?.constructor !== type) this.holder = construct(type);
    if (kind === "scalar") (this.holder as Scalar).set(contentOf(source as object as Scalar));
    else readInto(this.holder, bytesWrittenBy(source as object as Writable));
    return this.holder as T;
  }
}
