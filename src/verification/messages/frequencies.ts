import type { CallLog } from "../../recording/call-log";
import { formatCount, plural } from "../../support/text";
import { distinct } from "../../values/distinct";
import { format } from "../../values/format";
import { toPrimitive } from "../../values/plain";
import { nearestMiss } from "./calls";
import { firstOf, type Section } from "./layout";
import { nearestRow } from "./nearest";
import { frequencyTable } from "./table";

export interface Frequency {
  readonly key: unknown;
  readonly wanted: number;
  readonly actual: number;
}

/** `uncovered` has the rows whose key the test did not list. */
export function differentFrequencies(
  log: CallLog,
  wrong: readonly Frequency[],
  uncovered: readonly number[],
): Section[] {
  const keys = uncovered.map((row) => log.pairs.columns[0][row]);
  const strays = distinct([keys]);
  const count = wrong.length + strays.length;
  const short = wrong.find(({ wanted, actual }) => actual < wanted);
  const firstRows = strays.map(([first]) => uncovered[first]);
  const nearest = short && nearestRow(log.pairs, [short.key], firstRows);
  return [
    [
      `Wanted other frequencies for ${plural(count, "key")}:`,
      ...firstOf(
        wrong,
        5,
        ({ key, wanted, actual }) =>
          `${format(key)}: wanted ${plural(wanted, "write")}, but got ${formatCount(actual)}`,
      ),
      ...firstOf(
        strays,
        4,
        ({ 0: first, length: count }) =>
          `${format(toPrimitive(keys[first]))}: unexpected, but got ${plural(count, "write")}`,
      ),
    ],
    short
      ? nearestMiss(`Closest to ${format(short.key)}`, log, log.pairs, [short.key], nearest)
      : nearestMiss("First unexpected write", log, log.pairs, [], firstRows[0]),
    frequencyTable(log, 9),
  ];
}
