import { differences } from "../../core/values/compare";
import { isNumeric, unwrap } from "../../core/values/plain";
import type { Snapshot } from "../../core/values/tree";
import { withoutCommon } from "./compare-outputs";
import { underOddKey } from "./evidence";
import { Outline } from "./outline";
import type { Change } from "./run-comparer";

// An integer in a Writable may be an id or a timestamp, so no tolerance applies to it. An outline
// has it in its shape, and not among its numbers.

const EXACT_INTEGERS =
  "The option tolerance does not apply here: only integers differ, and an integer in a Writable, or a bigint, is exact. " +
  "If they are rounded results, round them further with the option normalize.";

/** Says so if the user gave a tolerance, and nothing but such integers differs beyond it. */
export function hintOnIntegers(change: Change, tolerance: number | undefined): string | undefined {
  const [[plain], [varied]] = withoutCommon(...underOddKey(change));
  if (tolerance === undefined || !plain || !varied) return undefined;
  return differInExactIntegers(plain.value, varied.value, tolerance) ? EXACT_INTEGERS : undefined;
}

function differInExactIntegers(a: Snapshot, b: Snapshot, tolerance: number): boolean {
  const one = new Outline(a);
  const other = new Outline(b);
  if (one.shape === other.shape) return false;

  const differInNumbers = [...differences([{ expected: a, actual: b }])].every((path) => {
    const { expected, actual } = path.at(-1)!;
    return isNumeric(unwrap(expected)) && isNumeric(unwrap(actual));
  });
  const isTolerated = (x: number, y: number): boolean =>
    Object.is(x, y) || Math.abs(x - y) <= tolerance * Math.max(Math.abs(x), Math.abs(y));
  return (
    differInNumbers &&
    one.numbers.every(({ value }, at) => isTolerated(value, other.numbers[at]?.value))
  );
}
