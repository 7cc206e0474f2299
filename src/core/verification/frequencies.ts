import { checkNoExtra } from "../../support/arguments";
import { isObject } from "../../support/is";
import { append } from "../../support/lists";
import { UsageError } from "../../support/usage";
import { expectation, type Expected } from "../matchers/expected";
import { isForeign } from "../matchers/foreign";
import { any } from "../matchers/matchers";
import { feedCaptors, isMatch, same } from "../values/compare";
import { isPlainObject } from "../values/kinds/classify";
import { ownText } from "../values/kinds/reflect";
import { isMatcher } from "../values/matcher";
import { pairsIn } from "../values/pairs";
import { holdsFloat, toPrimitive } from "../values/plain";
import { print } from "../values/print";
import { restore } from "../values/restore";
import { snapshotOf } from "../values/snapshotter";
import { hasMatcher, type Snapshot } from "../values/tree";
import { checkNothingRejected, rejectFalseZero } from "./false-passes";
import { journalOf } from "./journal-of";
import { type KeyCount, KeyCounts } from "./key-counts";
import { differentFrequencies, type Frequency } from "./messages/frequencies";
import { checkCount } from "./modes";
import { markOutputVerified, outputLog, type OutputMock } from "./output-log";
import { failure } from "./verification-error";
import { capture } from "./verifier";
import { encodeExpected } from "./wanted";

/**
 * A record, whose names match keys by their text; or a Map or entries, whose keys match as usual. A
 * count may be a matcher.
 */
export type Frequencies<K> =
  | Readonly<Record<string, Expected<number>>>
  | Iterable<readonly [key: Expected<K>, count: Expected<number>]>;

const USAGE = "verifyFrequencies(context, { a: 3, b: 2 })";

/**
 * Checks how often each key was written, and that no other key was.
 * @example verifyFrequencies(context, { a: 3, b: 2, c: 1 });
 */
export function verifyFrequencies<K, V>(
  mock: OutputMock<K, V>,
  frequencies: NoInfer<Frequencies<K>>,
  ...extra: []
): void {
  checkNoExtra("verifyFrequencies()", extra, `Usage: ${USAGE}`);
  const journal = journalOf(mock, USAGE);
  const log = outputLog(journal);
  const isRecord = isPlainObject(frequencies) && !(Symbol.iterator in frequencies);
  const entries = isRecord ? Object.entries(frequencies) : (frequencies as Iterable<unknown>);
  const counts = new KeyCounts(log);
  const keysFor = isRecord ? keysByName(counts) : (key: Snapshot) => keysOfEntry(counts, key);

  const isCovered = new Uint8Array(log.length);
  const checked = pairsIn(entries, USAGE, ([given, count]) => {
    const [key] = encodeExpected(log.signature, [expectation(given)]);
    const found = keysFor(key);
    if (found.length > 1 && !hasMatcher(key)) throw ambiguous(key, found);
    const rows =
      found.length === 1 ? found[0].rows : found.flatMap((it) => it.rows).sort((a, b) => a - b);
    for (const row of rows) isCovered[row] = 1;
    const isCount = !isMatcher(count) && !isForeign(count);
    const wanted = isCount ? checkCount(count, "verifyFrequencies()") : expectation(count);
    return { key, rows, wanted, actual: rows.length };
  });
  const wrong: Frequency[] = checked.filter(({ wanted, actual }) => !isMatch(wanted, actual));
  const uncovered = [...isCovered.keys()].filter((row) => !isCovered[row]);
  if (wrong.length > 0 || uncovered.length > 0) {
    const sections = differentFrequencies(log, wrong, uncovered, isRecord);
    throw failure("FrequenciesAreDifferent", journal, sections);
  }
  checkNothingRejected([log]);
  for (const { key, rows } of isRecord ? [] : checked) {
    if (rows.length === 0) rejectFalseZero(log, [key, expectation(any())], "verifyFrequencies()");
  }
  for (const { key, rows, wanted } of checked) {
    capture(log.pairs, [key], rows);
    feedCaptors(wanted, rows.length);
  }
  markOutputVerified(log);
}

/**
 * A name fits a key's toString(), and the plain value of a built-in Writable as JavaScript prints
 * it.
 */
function keysByName(counts: KeyCounts): (name: Snapshot) => KeyCount[] {
  const byName = new Map<Snapshot, KeyCount[]>();
  for (const each of counts.all) {
    const text = ownText(restore(each.key));
    const plain = holdsFloat(each.key) ? Number(text) : toPrimitive(each.key);
    const isPrintable = !isObject(plain) && !Object.is(plain, -0);
    for (const name of new Set([text, isPrintable ? String(plain) : text])) {
      append(byName, name, each);
    }
  }
  return (name) => byName.get(name) ?? [];
}

/** An entry that is itself one of the keys stands for that key alone. */
function keysOfEntry(counts: KeyCounts, expected: Snapshot): KeyCount[] {
  const found = counts.matching(expected);
  // That is how countByKey() shows the key -0.
  if (found.length === 0 && same(expected, snapshotOf(Object(-0)))) return keysOfEntry(counts, -0);
  const itself = found.length > 1 && found.find(({ key }) => same(expected, key));
  return itself ? [itself] : found;
}

function ambiguous(given: Snapshot, [a, b]: readonly KeyCount[]): UsageError {
  const first = print(a.key);
  const second = print(b.key);
  return new UsageError(
    `${print(given)} fits two different keys, ${first} and ${second}, whose counts cannot be added up. ` +
      `Pass entries that name each key: verifyFrequencies(context, [[${first}, count], [${second}, count]])`,
  );
}
