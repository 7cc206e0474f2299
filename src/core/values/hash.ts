import { contentOf, HOLDS, isScalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { hashByteArray, hashByteString, hashNumber, hashString, mix } from "../lookup/hash";
import { classOf } from "./classes";
import {
  bytesOf,
  field,
  fieldsOf,
  hasMatcher,
  isListSnapshot,
  membersOf,
  primitiveIn,
} from "./content";
import { Encoded } from "./encoded";
import { isMatcher } from "./matcher";
import { CopiedValue, type KeptValue, Opaque } from "./opaque";
import { unwrap } from "./plain";
import { Serialized } from "./serialized";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

const { abs, fround } = Math;
const { isArray } = Array;

/** Up to here a float holds every whole number. */
export const FLOAT_LIMIT = 2 ** 24;

/** Parts that lie deeper do not count. This also ends the walk around a cycle. */
const MAX_DEPTH = 12;

/** A value with more objects than this, counting shared ones each time, gets the hash 0. */
const MAX_OBJECTS = 100_000;

/** The hash of the commonest values, the same as a Hasher returns, only faster: Writables, texts, small integers and tuples. */
export function quickHash(value: unknown): number | undefined {
  if (value instanceof Serialized && !value.builtInPart) return hashByteString(value.identity);
  if (!isArray(value)) return hashOfSimple(isScalar(value) ? contentOf(value) : value);
  if (!isListSnapshot(value)) return undefined;
  let hash = 0;
  for (let i = 0; i < value.length; i++) {
    const item = hashOfSimple(value[i]);
    if (item === undefined) return undefined;
    hash = mix(hash + 1, item);
  }
  return hash;
}

function hashOfSimple(value: unknown): number | undefined {
  if (typeof value === "string") return hashString(value);
  return typeof value === "number" && (value << 8) >> 8 === value ? value | 0 : undefined;
}

/** Hashes snapshots so that equal ones hash alike, and so do a plain value and its Writable. */
export class Hasher {
  /** Set on meeting a FloatWritable so large that it needs a hasher that rounds every number. */
  hasMetLargeFloat = false;
  hasMetPlainObject = false;
  /** Whether the last hash says nothing about the values that its snapshot matches. */
  hasMetMatcher = false;
  private objectsLeft = 0;
  private isInJson = false;

  /**
   * The plain 0.1 matches FloatWritable(0.1), which is another number. Numbers below `roundsBelow`
   * are rounded to make the two one. Rounding larger ones makes timestamps collide.
   */
  constructor(private readonly roundsBelow: number) {}

  hash(snapshot: unknown): number {
    this.objectsLeft = MAX_OBJECTS;
    this.hasMetMatcher = false;
    const hash = this.hashPart(snapshot, 0);
    if (this.objectsLeft >= 0) return hash;
    this.hasMetMatcher ||= hasMatcher(snapshot);
    return 0;
  }

  /** What stands for a snapshot when a search looks at single fields of it. */
  open(snapshot: unknown): unknown {
    return snapshot instanceof CopiedValue ? snapshot.fields : unwrap(snapshot);
  }

  protected hashPart(value: unknown, depth: number): number {
    if (typeof value === "string") return hashString(value);
    if (typeof value === "number") {
      return hashNumber(abs(value) < this.roundsBelow ? fround(value) : value);
    }
    if (!isObject(value)) {
      return typeof value === "bigint" ? this.hashPart(Number(value), depth) : value ? 1 : 0;
    }
    if (value instanceof Stored) return this.hashStored(value, depth);
    if (isScalar(value)) {
      const content = contentOf(value);
      if (value[HOLDS] === "float" && abs(content as number) >= FLOAT_LIMIT)
        this.hasMetLargeFloat = true;
      return this.hashPart(content, depth);
    }
    if (isMatcher(value)) {
      this.hasMetMatcher = true;
      return value.id;
    }
    return depth > MAX_DEPTH || --this.objectsLeft < 0 ? 0 : this.hashStructure(value, depth + 1);
  }

  protected hashStored(value: Stored, depth: number): number {
    if (value.builtInPart) return this.hashPart(value.builtInPart, depth);
    if (value instanceof Serialized) return hashByteString(value.identity);
    if (value instanceof Encoded) return this.hashPart(value.decoded, depth);
    if (value instanceof Wrapper) return this.hashPart(value.content, depth);
    if (!(value instanceof Opaque)) return 0;
    if (!value.json) return (value as KeptValue).hashCode | 0;
    // Equal fields can give JSON in another order, if they hold a Set.
    const was = this.isInJson;
    this.isInJson = true;
    const hash = this.hashPart(value.json.value, depth);
    this.isInJson = was;
    return hash;
  }

  private hashStructure(value: object, depth: number): number {
    let hash = 0;
    if (isListSnapshot(value)) {
      for (let i = 0; i < value.length; i++) {
        const item = this.hashPart(value[i], depth);
        hash = this.isInJson ? (hash + mix(1, item)) | 0 : mix(hash + 1, item);
      }
      return hash;
    }
    const { id, kind } = classOf(value);
    if (kind === "bytes") return hashByteArray(bytesOf(value));
    if (kind === "date" || kind === "boxed") return this.hashPart(primitiveIn(value, kind), depth);
    if (id === "Object") this.hasMetPlainObject = true;
    // A sum, since the order of fields, entries and members does not count.
    if (kind === "map" || kind === "set") {
      for (const member of membersOf(value, kind))
        hash = (hash + mix(1, this.hashPart(member, depth))) | 0;
    }
    for (const key of fieldsOf(value, kind)) {
      const part = field(value, key);
      // A field that is undefined leaves the value a look-alike, which must be found too.
      if (part === undefined) continue;
      hash =
        (hash + mix(typeof key === "string" ? hashString(key) : 0, this.hashPart(part, depth))) | 0;
    }
    return hash;
  }
}
