import { formatCount, plural } from "../../../support/text";
import type { CallLog } from "../../recording/call-log";
import { ownText } from "../../values/kinds/reflect";
import { distinct } from "../../values/lookup/distinct";
import { isMatcher } from "../../values/matcher";
import { textIn, toPrimitive } from "../../values/plain";
import { print } from "../../values/print";
import { restore } from "../../values/restore";
import type { Snapshot } from "../../values/tree";
import { failedWrites, nearestMiss } from "./calls";
import { frequencyTable } from "./frequency-table";
import { firstOf, type Section } from "./layout";
import { nearestRow } from "./nearest";

export interface Frequency {
  readonly key: Snapshot;
  /** A count, or a matcher. */
  readonly wanted: Snapshot;
  readonly actual: number;
}

/**
 * `uncovered` has the rows whose key the test did not list. With `byName`, the test named keys by
 * their text.
 */
export function differentFrequencies(
  log: CallLog,
  wrong: readonly Frequency[],
  uncovered: readonly number[],
  byName: boolean,
): Section[] {
  const keyAt = (row: number): Snapshot => log.pairs.row(row)[0];
  const strays = distinct(uncovered, (row) => [keyAt(row)]);
  const count = wrong.length + strays.length;
  const short = wrong.find(
    ({ wanted, actual }) => actual < (isMatcher(wanted) ? 1 : Number(wanted)),
  );
  const firstRows = strays.map(([first]) => first);
  // A name is compared with a key's text, so that the key's class and fields explain nothing.
  const isComparable = !byName || firstRows.every((row) => textIn(keyAt(row)) !== undefined);
  const nearest = short && nearestRow(log.pairs, [short.key], firstRows);
  const shown = (key: Snapshot): string =>
    print((isComparable ? undefined : ownText(restore(key))) ?? toPrimitive(key));
  const strayLine = (rows: number[]): string =>
    `${shown(keyAt(rows[0]))}: unexpected, but got ${plural(rows.length, "write")}`;
  const verdict = `Wanted other frequencies for ${plural(count, "key")}:`;
  return [
    [verdict, ...firstOf(wrong, 5, wrongLine), ...firstOf(strays, 4, strayLine)],
    failedWrites(log),
    short && isComparable
      ? nearestMiss(`Closest to ${print(short.key)}`, log, log.pairs, [short.key], nearest)
      : nearestMiss("First unexpected write", log, log.pairs, [], firstRows[0]),
    frequencyTable(log, 9),
  ];
}

function wrongLine({ key, wanted, actual }: Frequency): string {
  const writes = typeof wanted === "number" ? plural(wanted, "write") : `${print(wanted)} writes`;
  return `${print(key)}: wanted ${writes}, but got ${formatCount(actual)}`;
}
