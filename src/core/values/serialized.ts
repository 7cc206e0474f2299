import type { Writable, WritableClass } from "../../hadoop/io/writable";
import type { ClassInfo } from "./classes";
import { type ByteString, readBack } from "./round-trip";
import { Stored } from "./stored";

/** The snapshot of a user's Writable. */
export class Serialized extends Stored {
  constructor(
    override readonly type: ClassInfo,
    /** What the value wrote. Whoever reads the value sees these bytes read back once. */
    readonly bytes: ByteString,
    /** The same for all equal values: the bytes after round trips, with collections in a fixed order. */
    readonly identity: ByteString,
    /** For a subclass of a built-in Writable, the snapshot of the built-in part. */
    override readonly builtInPart?: unknown,
  ) {
    super();
  }

  restore(): Writable {
    return readBack(this.type.prototype.constructor as WritableClass, this.bytes);
  }
}
