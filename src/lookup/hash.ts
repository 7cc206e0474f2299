import { contentOf, HOLDS, isScalar } from "../hadoop/io/scalar";
import type { Writable } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { bytesOf, classOf, field, fieldsOf } from "../values/classes";
import { isJudgedByBytes, needsClone } from "../values/content";
import { isMatcher } from "../values/matcher";
import { bytesWrittenBy } from "../values/round-trip";

const { abs, fround, imul, max } = Math;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

// A value past either bound, a cyclic one for instance, gets the hash 0.
const MAX_PARTS = 10_000;
const MAX_DEPTH = 100;

/** Hashes values so that any two that can match, a plain value and its Writable too, hash alike. */
export class Hasher {
  /**
   * The plain 0.1 matches FloatWritable(0.1), which is another number. Numbers below this bound are
   * rounded to make them one. It is no higher than needed, since rounding makes timestamps collide.
   */
  roundsBelow = 0;
  /** The bound that the floats met so far call for. */
  mustRoundBelow = 0;
  private partsLeft = 0;

  /** The result has 30 bits, which V8 stores unboxed. */
  hash(value: unknown): number {
    this.partsLeft = MAX_PARTS;
    const hash = this.part(value, 0);
    return this.partsLeft < 0 ? 0 : hash & 0x3fffffff;
  }

  private part(value: unknown, depth: number): number {
    if (depth > MAX_DEPTH) this.partsLeft = 0;
    if (--this.partsLeft < 0) return 0;
    if (isScalar(value)) {
      if (value[HOLDS] === "float") {
        const bound = abs(value.get() as number) >= 2 ** 24 ? Infinity : 2 ** 24;
        this.mustRoundBelow = max(this.mustRoundBelow, bound);
      }
      value = contentOf(value);
    }
    if (typeof value === "string") return hashString(value);
    if (typeof value === "number") return this.number(value);
    if (typeof value === "bigint") return this.number(Number(value));
    return isObject(value) ? this.object(value, depth + 1) : value ? 1 : 0;
  }

  private number(value: number): number {
    const number = abs(value) < this.roundsBelow ? fround(value) : value;
    if ((number | 0) === number || number !== number) return number | 0;
    double[0] = number;
    return mix(halves[0], halves[1]);
  }

  private object(value: object, depth: number): number {
    if (isMatcher(value)) return value.id;
    const { kind } = classOf(value);
    if (kind === "writable" && isJudgedByBytes(value)) {
      return hashAll(bytesWrittenBy(value as Writable));
    }
    if (needsClone(value)) return value.hashCode?.() ?? 0;
    if (kind === "bytes") return hashAll(bytesOf(value));
    if (kind === "date") return this.number((value as Date).getTime());
    if (kind === "array") {
      const items = value as unknown[];
      let hash = 1;
      for (let i = 0; i < items.length && this.partsLeft >= 0; i++)
        hash = mix(hash, this.part(items[i], depth));
      return hash;
    }
    // A sum, since the order of fields, entries and members does not count.
    let sum = 0;
    if (kind === "map" || kind === "set") {
      for (const [key, item] of (value as Map<unknown, unknown>).entries()) {
        sum = (sum + mix(this.part(key, depth), kind === "map" ? this.part(item, depth) : 0)) | 0;
      }
    }
    for (const key of fieldsOf(value, kind)) {
      const name = typeof key === "string" ? hashString(key) : 0;
      sum = (sum + mix(name, this.part(field(value, key), depth))) | 0;
    }
    return sum;
  }
}

export function mix(a: number, b: number): number {
  const product = imul(imul(a, 0x9e3779b1) + b, 0x85ebca6b);
  return imul(product ^ (product >>> 15), 0xc2b2ae35) ^ (product >>> 13);
}

// FNV-1a. Hadoop's own hash collides on short keys such as two small integers.
const OFFSET = 0x811c9dc5 | 0;
const PRIME = 0x01000193;

function hashString(text: string): number {
  let hash = OFFSET;
  for (let i = 0; i < text.length; i++) hash = imul(hash ^ text.charCodeAt(i), PRIME);
  return hash;
}

function hashAll(bytes: Uint8Array): number {
  let hash = OFFSET;
  for (let i = 0; i < bytes.length; i++) hash = imul(hash ^ bytes[i], PRIME);
  return hash;
}
