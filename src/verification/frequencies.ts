import { expectation, type Expected } from "../matchers/expected";
import { any } from "../matchers/matchers";
import type { CallLog } from "../recording/call-log";
import { journalOf } from "../recording/journal";
import { isPlainObject } from "../values/classes";
import { ownText } from "../values/format";
import { differentFrequencies, type Frequency } from "./messages/frequencies";
import { checkCount } from "./modes";
import { outputLog, type OutputMock } from "./output";
import { failure } from "./verification-error";
import { capture } from "./verifier";
import { pairsIn } from "./writes";

/** A record, whose names match keys by their text; or a Map or entries, whose keys match as usual. */
export type Frequencies<K> =
  Readonly<Record<string, number>> | Iterable<readonly [key: Expected<K>, count: number]>;

const USAGE = "verifyFrequencies(context, { a: 3, b: 2 })";

/**
 * Checks how often each key was written, and that no other key was.
 * @example verifyFrequencies(context, { a: 3, b: 2, c: 1 });
 */
export function verifyFrequencies<K, V>(
  mock: OutputMock<K, V>,
  frequencies: NoInfer<Frequencies<K>>,
): void {
  const journal = journalOf(mock, USAGE);
  const log = outputLog(journal);
  const isRecord = isPlainObject(frequencies) && !(Symbol.iterator in frequencies);
  const entries = isRecord ? Object.entries(frequencies) : (frequencies as Iterable<unknown>);
  const rowsOf = isRecord ? rowsByText(log) : (key: unknown) => log.find([key, any()]).rows;

  const isCovered = new Uint8Array(log.length);
  const checked = pairsIn(entries, USAGE, ([given, count]) => {
    const key = expectation(given);
    const rows = rowsOf(key);
    for (const row of rows) isCovered[row] = 1;
    return { key, rows, wanted: checkCount(count, "verifyFrequencies()"), actual: rows.length };
  });
  const wrong: Frequency[] = checked.filter(({ wanted, actual }) => wanted !== actual);
  const uncovered = [...isCovered.keys()].filter((row) => !isCovered[row]);
  if (wrong.length > 0 || uncovered.length > 0) {
    throw failure("FrequenciesAreDifferent", journal, differentFrequencies(log, wrong, uncovered));
  }
  for (const { key, rows } of checked) capture({ log, wanted: [key] }, rows);
  log.markAll();
}

function rowsByText(log: CallLog): (text: unknown) => number[] {
  const byText = new Map<unknown, number[]>();
  log.columns[0].forEach((key, row) => {
    const text = ownText(key);
    if (!byText.get(text)?.push(row)) byText.set(text, [row]);
  });
  return (text) => byText.get(text) ?? [];
}
