import type { ArrayWritable } from "../../hadoop/io/array-writable";
import type { BytesWritable } from "../../hadoop/io/bytes-writable";
import type { MapWritable } from "../../hadoop/io/map-writable";
import type { NullWritable } from "../../hadoop/io/null-writable";
import type { Writable, WritableClass } from "../../hadoop/io/writable";
import type { ClassInfo } from "./classes";
import { Stored } from "./stored";

/** The snapshot of a NullWritable, a BytesWritable, an ArrayWritable or a MapWritable. */
export class Wrapper extends Stored {
  constructor(
    override readonly type: ClassInfo,
    /** null, the bytes, or an array or a Map of snapshots. */
    readonly content: unknown,
    /** The class of an ArrayWritable's values. */
    readonly valueClass?: WritableClass,
  ) {
    super();
  }

  restore(restorePart: (snapshot: unknown) => unknown): unknown {
    const { constructor: type } = this.type.prototype;
    switch (this.type.id) {
      case "NullWritable":
        return (type as typeof NullWritable).get();
      case "BytesWritable":
        return new (type as typeof BytesWritable)(this.content as Uint8Array);
      case "ArrayWritable":
        return new (type as typeof ArrayWritable)(
          this.valueClass!,
          restorePart(this.content) as Writable[],
        );
    }
    const map = new (type as typeof MapWritable)();
    for (const [key, value] of restorePart(this.content) as Map<Writable, Writable>) {
      map.put(key, value);
    }
    return map;
  }
}
