import { spacedHex } from "./bytes-writable";
import { checkNothingMore, wrongType } from "./checks";
import type { DataInput } from "./data-input";
import { type DataOutput, serialize } from "./data-output";
import { areEqual, hashCodeOf } from "./members";
import { isScalar } from "./scalar";
import {
  classByName,
  INSPECT,
  isBuiltIn,
  isWritable,
  javaName,
  markBuiltIn,
  type Writable,
  type WritableClass,
} from "./writable";

/**
 * A map from Writables to Writables, whose keys match by class and content. As in Hadoop, it
 * keeps the very objects that it is given, and cannot be a key.
 * @example
 * const stripe = new MapWritable<Text, IntWritable>();
 * stripe.put(new Text("a"), new IntWritable(1));
 */
export class MapWritable<
  K extends Writable = Writable,
  V extends Writable = Writable,
> implements Writable {
  declare private readonly brand: never;
  private readonly entries = new Map<string, [K, V]>();

  constructor(...extra: []) {
    const remedy = "To copy a map, put() a copy of each of its entries.";
    checkNothingMore("new MapWritable()", extra, remedy);
  }

  /** Lets a process read maps that hold these classes before it has written one. */
  static register(...classes: WritableClass[]): void {
    for (const type of classes) classByName.set(javaName(type), type);
  }

  /** The value of the key that equals this one, or null. */
  get(key: K): V | null {
    return this.entries.get(identify(key))?.[1] ?? null;
  }

  /** Returns the value that the key had before. */
  put(key: K, value: V): V | null {
    const id = identify(key);
    const before = this.entries.get(id);
    this.entries.set(id, [before?.[0] ?? key, value]);
    return before?.[1] ?? null;
  }

  /** Removes a key, and returns the value that it had, or null. */
  remove(key: K): V | null {
    const before = this.get(key);
    this.entries.delete(identify(key));
    return before;
  }

  /** Whether it has a key that equals this one. */
  containsKey(key: K): boolean {
    return this.entries.has(identify(key));
  }

  /** Removes all entries. */
  clear(): void {
    this.entries.clear();
  }

  /** The number of entries. */
  size(): number {
    return this.entries.size;
  }

  /** Whether it has no entries. */
  isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** In the order of the buckets of a Java HashMap that has grown to this size. */
  entrySet(): [K, V][] {
    let buckets = 16;
    while (this.size() > 0.75 * buckets) buckets *= 2;
    return Array.from(this.entries.values(), ([key, value]) => {
      const hash = hashCodeOf(key);
      return { key, value, bucket: (hash ^ (hash >>> 16)) & (buckets - 1) };
    })
      .sort((a, b) => a.bucket - b.bucket)
      .map(({ key, value }) => [key, value]);
  }

  /** The keys, in the order of `entrySet()`. */
  keySet(): K[] {
    return this.entrySet().map(([key]) => key);
  }

  /** The values, in the order of `entrySet()`. */
  values(): V[] {
    return this.entrySet().map(([, value]) => value);
  }

  write(out: DataOutput): void {
    const members = this.entrySet().flat();
    const classes = members.map((member) => checkMember(member).constructor as WritableClass);
    const fixedIds = new Map(
      [...new Set(classes)].map((type) => [type, FIXED_IDS.get(javaName(type))]),
    );
    const named = [...fixedIds.keys()].filter((type) => fixedIds.get(type) === undefined);
    MapWritable.register(...named);
    out.writeByte(named.length);
    named.forEach((type, i) => {
      out.writeByte(i + 1);
      out.writeUTF(javaName(type));
    });
    out.writeInt(this.size());
    members.forEach((member, i) => {
      out.writeByte(fixedIds.get(classes[i]) ?? named.indexOf(classes[i]) + 1);
      member.write(out);
    });
  }

  readFields(input: DataInput): void {
    const names = new Map(FIXED_NAMES);
    for (let left = input.readByte(); left > 0; left--) {
      names.set(input.readByte(), input.readUTF());
    }
    const readMember = (): Writable => {
      const id = input.readByte();
      const name = names.get(id);
      if (!name) throw new RangeError(`MapWritable met the unknown class id ${id}.`);
      const type = classNamed(name);
      const member = new type();
      member.readFields(input);
      return member;
    };
    this.clear();
    for (let left = input.readInt(); left > 0; left--) {
      this.put(readMember() as K, readMember() as V);
    }
  }

  /** Whether the other is a MapWritable with equal entries, in any order. */
  equals(other: unknown): boolean {
    if (!(other instanceof MapWritable) || other.size() !== this.size()) return false;
    return this.entrySet().every(([key, it]) => areEqual(it, other.get(key) as Writable | null));
  }

  /** A hash of the entries, whatever their order. */
  hashCode(): number {
    return this.entrySet().reduce((sum, [k, v]) => (sum + (hashCodeOf(k) ^ hashCodeOf(v))) | 0, 1);
  }

  toString(): string {
    const entries = this.entrySet().map(([key, value]) => `${String(key)}=${String(value)}`);
    return `{${entries.join(", ")}}`;
  }

  [INSPECT](_depth: number, options: object, inspect: (v: unknown, o: object) => string): string {
    return inspect(new Map(this.entries.values()), options).replace("Map", this.constructor.name);
  }
}

markBuiltIn(MapWritable);

/**
 * The ids of Hadoop's AbstractMapWritable, by Java's names. Any other class is written by its name.
 */
const FIXED_IDS = new Map(
  [
    "ArrayWritable",
    "BooleanWritable",
    "BytesWritable",
    "FloatWritable",
    "IntWritable",
    "LongWritable",
    "MapWritable",
    "MD5Hash",
    "NullWritable",
    "ObjectWritable",
    "SortedMapWritable",
    "Text",
    "TwoDArrayWritable",
    "VIntWritable",
    "VLongWritable",
  ].map((name, at) => [`org.apache.hadoop.io.${name}`, -127 + at]),
);

const FIXED_NAMES = new Map(Array.from(FIXED_IDS, ([name, id]) => [id, name]));

function classNamed(name: string): WritableClass {
  const type = classByName.get(name);
  if (type) return type;
  throw new RangeError(
    `MapWritable met the unknown class ${name}. Call MapWritable.register(${name}) first.`,
  );
}

function checkMember(member: Writable): Writable {
  if (!isWritable(member)) throw wrongType("MapWritable", "Writables", member);
  return member;
}

function identify(key: Writable): string {
  if (isScalar(key) && isBuiltIn(key.constructor)) return key[INSPECT]();
  return `${checkMember(key).constructor.name}(${spacedHex(serialize(key))})`;
}
