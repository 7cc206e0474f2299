import { same } from "../../core/values/compare";
import { someDescendant } from "../../core/values/kinds/reflect";
import { keyOf } from "../../core/values/lookup/key";
import { KeyTable } from "../../core/values/lookup/key-table";
import type { KeyValue } from "../../core/values/pairs";
import { isNumeric, toPrimitive } from "../../core/values/plain";
import { restore } from "../../core/values/restore";
import type { Snapshot } from "../../core/values/tree";
import { isScalar } from "../../hadoop/io/scalar";
import type { FoundNumber } from "./number-finder";
import { Outline } from "./outline";

/** What the numbers in one place add up to. For 5 and -3, the total is 2 and the size 8. */
export interface Sum {
  total: number;
  size: number;
  hasFloats: boolean;
}

/** The numbers that the map wrote for one key, which went into the result for that key. */
export class MapNumbers {
  /** The number of values. */
  count = 0;
  /** The shape of the values, if they all have the same. */
  shape: string | undefined;
  /** Whether all numbers but the floats are whole. */
  areWhole = true;
  /** What the sizes of the floats add up to. */
  floatSize = 0;
  /** The largest size of any number. */
  largest = 0;
  /** The same among the integers, those in a Writable's fields too. */
  largestInteger = 0;
  /** One for each place in a value: [x, y] has two. */
  readonly sums: Sum[] = [];
  /** Every number that stands in one of the values. */
  readonly written = new Set<number>();

  add({ shape, numbers }: Outline, integers: readonly number[]): void {
    for (const integer of integers) {
      this.written.add(integer);
      this.largestInteger = Math.max(this.largestInteger, Math.abs(integer));
    }
    this.shape = this.count === 0 || shape === this.shape ? shape : undefined;
    this.count++;
    numbers.forEach((number, place) => {
      const sum = (this.sums[place] ??= { total: 0, size: 0, hasFloats: false });
      if (!Number.isFinite(number.value)) return;
      sum.hasFloats ||= number.isFloat;
      if (number.isFloat) this.floatSize += Math.abs(number.value);
      else this.areWhole &&= isWhole(number);
      this.largest = Math.max(this.largest, Math.abs(number.value));
      this.written.add(number.value);
      sum.total += number.value;
      sum.size += Math.abs(number.value);
    });
  }
}

/** The map's numbers in one run, by key. */
export class MapNumbersByKey {
  readonly all = new MapNumbers();
  private readonly entries: { key: Snapshot; numbers: MapNumbers }[] = [];
  private readonly keys = new KeyTable();

  constructor(records: readonly KeyValue[]) {
    for (const { key, value } of records) {
      const numbers = this.of(key) ?? this.add(key);
      const outline = new Outline(value);
      const integers = integersIn(value);
      numbers.add(outline, integers);
      this.all.add(outline, integers);
    }
  }

  /** A reducer may write the key Text("a") as "a". */
  of(key: Snapshot): MapNumbers | undefined {
    const plain = toPrimitive(key);
    const candidates = this.keys.find(keyOf(plain)).map((at) => this.entries[at]);
    return candidates.find((entry) => same(entry.key, plain))?.numbers;
  }

  private add(key: Snapshot): MapNumbers {
    const entry = { key: toPrimitive(key), numbers: new MapNumbers() };
    this.entries.push(entry);
    this.keys.add(keyOf(entry.key));
    return entry.numbers;
  }
}

/** A float is never taken for one: from 2 ** 24 on, every float is whole, and rounded. */
export function isWhole({ value, isFloat }: FoundNumber): boolean {
  return !isFloat && Number.isSafeInteger(value);
}

/** The whole numbers in a Writable's fields. An outline takes them for part of the shape. */
function integersIn(snapshot: Snapshot): number[] {
  const found: number[] = [];
  someDescendant([restore(snapshot)], (part) => {
    const plain = isScalar(part) ? part.get() : part;
    if (isNumeric(plain)) found.push(Number(plain));
    return false;
  });
  return found.filter(Number.isSafeInteger);
}
