import { same } from "../../core/values/compare";
import { someDescendant } from "../../core/values/kinds/reflect";
import { keyOf } from "../../core/values/lookup/key";
import { KeyTable } from "../../core/values/lookup/key-table";
import type { KeyValue } from "../../core/values/pairs";
import { isNumeric, toPrimitive } from "../../core/values/plain";
import { restore } from "../../core/values/restore";
import type { Snapshot } from "../../core/values/tree";
import { isScalar } from "../../hadoop/io/scalar";
import { type FoundNumber, Outline } from "./outline";

// The order of a floating-point sum changes its last digits. That is no fault of the job.

const { abs, max, min, sqrt } = Math;

/** What one step of arithmetic may be off by, relative to its result, with room to spare. */
const PRECISION = { double: 2 ** -46, float: 2 ** -21 };

/** The numbers that the map wrote for one key, which went into the result for that key. */
export class MapNumbers {
  count = 0;
  /** The shape of the values, if they all have the same. */
  shape: string | undefined;
  areWhole = true;
  largest = 0;
  /** For each place in a value, the sum of its numbers and the sum of their sizes. */
  readonly sums: { total: number; size: number; hasFloats: boolean }[] = [];
  readonly written = new Set<number>();

  add({ shape, numbers }: Outline, integers: readonly number[]): void {
    for (const integer of integers) this.written.add(integer);
    this.shape = this.count++ === 0 || shape === this.shape ? shape : undefined;
    numbers.forEach((number, place) => {
      const sum = (this.sums[place] ??= { total: 0, size: 0, hasFloats: false });
      if (!Number.isFinite(number.value)) return;
      sum.hasFloats ||= number.isFloat;
      this.areWhole &&= isWhole(number);
      this.largest = max(this.largest, abs(number.value));
      this.written.add(number.value);
      sum.total += number.value;
      sum.size += abs(number.value);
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

/** How far apart two numbers may be: a relative tolerance, what a sum allows, or all that rounding could explain. */
export type Allowance = number | "sum" | "generous";

/** Whether two numbers count as the same. `place` says where they are in the record's value, if they are in it. */
export type Closeness = (
  key: Snapshot,
  a: FoundNumber,
  b: FoundNumber,
  place?: { shape: string; at: number },
) => boolean;

/** `finest` is the run with the most map tasks. A mapper that adds up its records shows its terms only there. */
export function closeness([plain, finest]: MapNumbersByKey[], allowance: Allowance): Closeness {
  return (key, a, b, place) => {
    // Rounding can give a zero its sign, but spells no other number in two ways.
    if (Object.is(a.value + 0, b.value + 0)) return a.text === b.text || a.value === 0;
    const written = plain.of(key)?.written;
    if (written?.has(a.value) && written.has(b.value)) return false;
    // An id is the same id under any key. A fraction that another key has may be chance.
    if ([a, b].every((number) => isWhole(number) && plain.all.written.has(number.value)))
      return false;
    const [gap, size] = [abs(a.value - b.value), max(abs(a.value), abs(b.value))];
    if (!Number.isFinite(gap)) return false;
    if (typeof allowance === "number") return gap <= allowance * size;

    const [few, many] = [plain, finest].map((run) => run.of(key) ?? run.all);
    const numbers = many.count > few.count ? many : few;
    if (numbers.areWhole && isWhole(a) && isWhole(b)) return false;
    const steps = sqrt(numbers.count + 1);
    // A result that is built like its terms comes from those in its own place.
    const sums =
      place && place.shape === numbers.shape && allowance === "sum"
        ? [numbers.sums[place.at]]
        : numbers.sums;
    const error =
      steps * PRECISION[a.isFloat || sums.some((sum) => sum.hasFloats) ? "float" : "double"];
    // A variance squares its terms.
    if (allowance === "generous" && gap <= max(size / 1000, error * numbers.largest ** 2))
      return true;
    // Where terms cancel out, the result is small and their errors are not.
    let [uncancelled, cancelled] = [size, 0];
    for (const sum of sums) {
      uncancelled = max(uncancelled, min(sum.size, (size * sum.size) / abs(sum.total) || 0));
      cancelled += sum.size - abs(sum.total);
    }
    return gap <= error * uncancelled + steps * Number.EPSILON * cancelled;
  };
}

function isWhole({ value, isFloat }: FoundNumber): boolean {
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
