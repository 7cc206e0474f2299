import { same } from "../../core/values/compare";
import { toPrimitive } from "../../core/values/plain";
import { print } from "../../core/values/print";
import { hasParts, type Snapshot } from "../../core/values/tree";
import { describeDifferences } from "../../core/verification/messages/difference";
import { firstOf, type Section } from "../../core/verification/messages/layout";
import { withoutCommon, type Written } from "./compare-outputs";
import { Outline } from "./outline";
import type { Change, Outputs } from "./run-comparer";

/** The part of a message that shows what the two runs wrote. */
export function evidence(change: Change, showKey: (key: Snapshot) => string): Section {
  const { odd, outputs } = change;
  const [plain, varied] = underOddKey(change);
  const [onlyPlain, onlyVaried] = withoutCommon(plain, varied);
  const start = (all: Written[]): string =>
    all
      .slice(0, 10)
      .map(({ key, value }) => `(${showKey(key)}, ${print(value)})`)
      .join(" ");
  const starts = [
    `The plain run's output begins: ${start(outputs[0])}`,
    `This run's output begins: ${start(outputs[1])}`,
  ];
  const hasOtherKeys = outputs.flat().length > plain.length + varied.length;
  return [
    `For the key ${showKey(odd.key)}${odd.output}, the plain run wrote`,
    ...valueLines(plain, onlyPlain.at(0)),
    "and this run wrote",
    ...valueLines(varied, onlyVaried.at(0)),
    ...howTheyDiffer(onlyPlain.at(0)?.value, onlyVaried.at(0)?.value),
    ...(hasOtherKeys ? starts : []),
  ];
}

/** What each run wrote for the key that the message is about. */
export function underOddKey({ odd, outputs: [plain, varied] }: Change): Outputs {
  const hasKey = ({ output, key }: Written): boolean => output === odd.output && same(key, odd.key);
  return [plain.filter(hasKey), varied.filter(hasKey)];
}

/** The one that differs comes first, so that it is not among those cut off. */
function valueLines(records: readonly Written[], differing: Written | undefined): string[] {
  if (records.length === 0) return ["  nothing"];
  const ordered = differing ? [...new Set([differing, ...records])] : records;
  return firstOf(ordered, 3, ({ value }) => print(value));
}

function howTheyDiffer(plain: Snapshot, varied: Snapshot): string[] {
  if (plain === undefined || varied === undefined) return [];
  const isEasyToMiss = hasParts(plain) || print(plain).includes("…");
  const places = isEasyToMiss
    ? describeDifferences("value", plain, varied, { takesMatchers: false }).slice(0, 3)
    : [];
  return [...places, ...relativeDifference(plain, varied)];
}

/** For two values that differ only in their numbers. */
function relativeDifference(a: Snapshot, b: Snapshot): string[] {
  const plain = new Outline(toPrimitive(a));
  const varied = new Outline(toPrimitive(b));
  if (plain.shape !== varied.shape) return [];
  const gaps = plain.numbers.map(({ value }, at) => {
    const other = varied.numbers[at].value;
    return Math.abs(value - other) / Math.max(Math.abs(value), Math.abs(other));
  });
  const largest = gaps.reduce((most, gap) => (gap > most ? gap : most), 0);
  return largest > 0 ? [`The relative difference is ${shortly(largest)}.`] : [];
}

/** Two digits: 0.25, or 2.5e-7. */
function shortly(fraction: number): string {
  return fraction < 0.001 ? fraction.toExponential(1) : String(Number(fraction.toPrecision(2)));
}
