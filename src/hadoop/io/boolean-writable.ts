import { checkBoolean } from "./checks";
import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";
import { markScalar, Scalar } from "./scalar";

/** A boolean. False sorts first. */
export class BooleanWritable extends Scalar<boolean> {
  declare private readonly brand: never;

  constructor(value = false) {
    super();
    this.value = checkBoolean(value, "BooleanWritable");
  }

  set(value: boolean): void {
    this.value = checkBoolean(value, "BooleanWritable");
  }

  write(out: DataOutput): void {
    out.writeBoolean(this.get());
  }

  readFields(input: DataInput): void {
    this.value = input.readBoolean();
  }

  hashCode(): number {
    return this.get() ? 0 : 1;
  }
}

markScalar("boolean", BooleanWritable);
