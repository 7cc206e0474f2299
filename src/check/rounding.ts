import type { KeyValue } from "../task/inputs";
import { same } from "../values/equality";
import { format } from "../values/format";
import { toPrimitive } from "../values/plain";
import { type Figure, Outline } from "./outline";

// The order of a floating-point sum changes its last digits. That is no fault of the job.

const { abs, max, min } = Math;

/** What one addition may be off by, in each of the two runs. */
const STEP = { double: 2 ** -52, float: 2 ** -23 };

/** Room for formulas that are less exact than a sum. */
const LEAST_RELATIVE = 1e-11;
const MOST_ABSOLUTE = 1e-9;

/** The numbers that went into a result. */
class Terms {
  private count = 0;
  private hasFloats = false;
  private areWhole = true;
  private positive = 0;
  private negative = 0;

  add(figures: readonly Figure[]): void {
    this.count++;
    for (const figure of figures.filter(({ value }) => Number.isFinite(value))) {
      this.hasFloats ||= figure.isFloat;
      this.areWhole &&= isWhole(figure);
      this[figure.value < 0 ? "negative" : "positive"] += abs(figure.value);
    }
  }

  areClose(a: Figure, b: Figure): boolean {
    // Rounding can give a zero its sign, but spells no other number in two ways.
    if (Object.is(a.value + 0, b.value + 0)) return a.text === b.text || a.value === 0;
    const error = (this.count + 1) * STEP[this.hasFloats || a.isFloat ? "float" : "double"];
    // Where terms cancel out, the result is small and their errors are not.
    let allowed = this.areWhole ? 0 : 2 * error * min(this.positive, this.negative);
    if (!isWhole(a) || !isWhole(b)) {
      allowed += max(error, LEAST_RELATIVE) * min(abs(a.value), abs(b.value));
      allowed += min(MOST_ABSOLUTE, (this.positive + this.negative) / 1e12 || Infinity);
    }
    return abs(a.value - b.value) <= allowed;
  }
}

function isWhole({ value, isFloat }: Figure): boolean {
  return !isFloat && Number.isSafeInteger(value);
}

/** Judges a key's output by the numbers that the map wrote for that key, or else by all of them. */
export class Rounding {
  private readonly all = new Terms();
  private readonly byKey = new Map<string, Terms>();

  noteMapOutput({ key, value }: KeyValue): void {
    const { figures } = new Outline(value);
    const terms = this.byKey.get(nameOf(key)) ?? new Terms();
    this.byKey.set(nameOf(key), terms);
    for (const each of [terms, this.all]) each.add(figures);
  }

  explains(key: unknown, a: Outline, b: Outline): boolean {
    const counts = (of: Outline): string => `${of.figures.length} ${of.others.length}`;
    if (a.shape !== b.shape || counts(a) !== counts(b)) return false;
    const terms = this.byKey.get(nameOf(key)) ?? this.all;
    return (
      a.others.every((other, i) => same(other, b.others[i])) &&
      a.figures.every((figure, i) => terms.areClose(figure, b.figures[i]))
    );
  }
}

function nameOf(key: unknown): string {
  return format(toPrimitive(key));
}
