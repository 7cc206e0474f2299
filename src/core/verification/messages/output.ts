import { formatCount, plural } from "../../../support/text";
import type { CallLog } from "../../recording/call-log";
import type { Journal } from "../../recording/journal";
import { printCall } from "../../values/print";
import type { Snapshot } from "../../values/tree";
import { elsewhere, failedWrites, located, nearestMiss, needsTable, otherCalls } from "./calls";
import { frequencyTable } from "./frequency-table";
import { listed, type Section } from "./layout";
import { nearestRow } from "./nearest";

/** An expected key and value, ready to be compared with a recorded write. */
export type PreparedPair = readonly Snapshot[];

export function differentOutput(
  journal: Journal,
  log: CallLog,
  missing: readonly PreparedPair[],
  unexpected: readonly number[],
): Section[] {
  const wanted = log.length - unexpected.length + missing.length;
  const verdict =
    `Wanted ${plural(wanted, "write")} on ${journal.name} and got ${formatCount(log.length)}: ` +
    `${formatCount(missing.length)} missing, ${formatCount(unexpected.length)} unexpected.`;
  const nearest = missing.length > 0 ? nearestRow(log.pairs, missing[0], unexpected) : undefined;
  return [
    [verdict],
    failedWrites(log),
    listed("Missing:", missing, 4, (pair) => printCall(log.signature.name, pair)),
    listed("Unexpected:", unexpected, 4, (row) => located({ log, row })),
    nearestMiss("Closest to the first missing one", log, log.pairs, missing[0], nearest),
    otherCalls(log, unexpected),
    needsTable(log) ? frequencyTable(log, 6) : [],
    ...(log.length === 0 ? elsewhere(journal) : []),
  ];
}

export function wrongOutputOrder(
  journal: Journal,
  log: CallLog,
  wanted: readonly PreparedPair[],
  first: number,
): Section[] {
  const rows = [...wanted.keys()].slice(first);
  const verdict = `Only the order is wrong: ${journal.name} has the ${plural(wanted.length, "wanted write")}, but they differ from #${log.numberOf(first)} on.`;
  const wantedAt = (row: number): string =>
    `#${log.numberOf(row)} ${printCall(log.signature.name, wanted[row])}`;
  const written = listed("Written:", rows, 6, (row) => located({ log, row }));
  return [
    [verdict],
    failedWrites(log),
    listed("Wanted:", rows, 6, wantedAt),
    Object.assign(written, { compared: { wanted: wanted[first], cells: log.pairs.row(first) } }),
    ["If the order does not matter, pass { anyOrder: true }, or call runTest(false) on a driver."],
  ];
}
