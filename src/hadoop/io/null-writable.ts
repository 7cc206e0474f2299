import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";
import { INSPECT, markBuiltIn, type WritableComparable } from "./writable";

/** The key or value that holds nothing: `NullWritable.get()`. */
export class NullWritable implements WritableComparable<NullWritable> {
  declare private readonly brand: never;
  private static readonly instance = new NullWritable();

  /** The one instance. */
  static get(): NullWritable {
    return NullWritable.instance;
  }

  write(_out: DataOutput): void {}

  readFields(_input: DataInput): void {}

  compareTo(_other: NullWritable): number {
    return 0;
  }

  /** Whether the other is a NullWritable too. */
  equals(other: unknown): boolean {
    return other instanceof NullWritable;
  }

  /** It is 0, so that all such keys go to the first reducer. */
  hashCode(): number {
    return 0;
  }

  toString(): string {
    return "(null)";
  }

  [INSPECT](): string {
    return "NullWritable";
  }
}

markBuiltIn(NullWritable);
