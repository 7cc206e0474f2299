import { wrongType } from "./checks";
import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";
import { areEqual, hashCodeOf } from "./members";
import { javaName, markBuiltIn, type Writable, type WritableClass } from "./writable";

/**
 * A list of Writables of one class. As in Hadoop, it cannot be a key.
 * @example
 * new ArrayWritable(Text, [new Text("a"), new Text("b")]);
 */
export class ArrayWritable<T extends Writable = Writable> implements Writable {
  declare private readonly brand: never;
  private readonly valueClass: WritableClass<T>;
  private values: T[];

  constructor(valueClass: WritableClass<T>, values: readonly T[] = []) {
    if (typeof valueClass !== "function") {
      throw wrongType("ArrayWritable", "the class of its values first", valueClass);
    }
    this.valueClass = valueClass;
    this.values = [...values];
  }

  /** The list itself, not a copy. */
  get(): T[] {
    return this.values;
  }

  /** Replaces the list. It keeps the very values that it is given. */
  set(values: readonly T[]): void {
    this.values = [...values];
  }

  /** The class that every value must have. */
  getValueClass(): WritableClass<T> {
    return this.valueClass;
  }

  /** The `toString()` of each value. */
  toStrings(): string[] {
    return this.values.map(String);
  }

  write(out: DataOutput): void {
    out.writeInt(this.values.length);
    for (const value of this.values) {
      if (value?.constructor !== this.valueClass) {
        throw wrongType("This ArrayWritable", `values of class ${this.valueClass.name}`, value);
      }
      value.write(out);
    }
  }

  readFields(input: DataInput): void {
    this.values = [];
    for (let left = input.readInt(); left > 0; left--) {
      const value = new this.valueClass();
      value.readFields(input);
      this.values.push(value);
    }
  }

  /** Whether the other has the same class of values, and equal values in the same order. */
  equals(other: unknown): boolean {
    if (!(other instanceof ArrayWritable) || other.valueClass !== this.valueClass) return false;
    const others = other.values as Writable[];
    return (
      others.length === this.values.length && this.values.every((it, i) => areEqual(it, others[i]))
    );
  }

  /** A hash of the values. */
  hashCode(): number {
    return this.values.reduce((hash, value) => (31 * hash + hashCodeOf(value)) | 0, 1);
  }

  toString(): string {
    const values = this.toStrings().join(", ");
    return `ArrayWritable [valueClass=class ${javaName(this.valueClass)}, values=[${values}]]`;
  }
}

markBuiltIn(ArrayWritable);
