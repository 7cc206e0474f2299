import { checkOptions } from "../../support/arguments";
import { isBoolean } from "../../support/is";
import { expectation, type Expected } from "../matchers/expected";
import type { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import { distinct } from "../values/lookup/distinct";
import { pairUp, UNPAIRED } from "../values/lookup/pairing";
import { pairsIn } from "../values/pairs";
import { hasMatcher } from "../values/tree";
import { checkNothingRejected } from "./false-passes";
import { journalOf } from "./journal-of";
import { differentOutput, type PreparedPair, wrongOutputOrder } from "./messages/output";
import { markOutputVerified, outputLog, type OutputMock } from "./output-log";
import { failure } from "./verification-error";
import { capture, mayCapture } from "./verifier";
import { encodeExpected } from "./wanted";

/** An expected key and value. Each may be a plain value or a matcher. */
export type ExpectedPair<K, V> = readonly [key: Expected<K>, value: Expected<V>];

const USAGE = 'verifyWrites(context, [["a", 1], ["b", 2]], { anyOrder: true })';

/**
 * Checks the whole output: these pairs and no others, in this order unless `anyOrder` is set.
 * @example verifyWrites(context, [["a", 1], ["b", any()]], { anyOrder: true });
 */
export function verifyWrites<K, V>(
  mock: OutputMock<K, V>,
  pairs: Iterable<NoInfer<ExpectedPair<K, V>>>,
  options: { anyOrder?: boolean } = {},
): void {
  const journal = journalOf(mock, USAGE);
  checkOptions("verifyWrites()", options, { anyOrder: isBoolean });
  checkWrites(journal, expectedPairs(pairs, USAGE), options.anyOrder ?? false);
}

export function expectedPairs(pairs: Iterable<unknown>, usage: string): PreparedPair[] {
  return pairsIn(pairs, usage, (pair) => pair.map(expectation));
}

export function checkWrites(journal: Journal, pairs: PreparedPair[], anyOrder: boolean): void {
  const log = outputLog(journal);
  const wanted = pairs.map((pair) => encodeExpected(log.signature, pair));
  const firstWrong = wanted.findIndex(
    (pair, row) => row >= log.length || !log.pairs.isMatch(pair, row),
  );
  let wantedByRow: readonly (PreparedPair | undefined)[] = wanted;
  if (firstWrong >= 0 || log.length > wanted.length) {
    const { byRow, missing } = pairInAnyOrder(log, wanted);
    const unexpected = [...byRow.keys()].filter((row) => !byRow[row]);
    if (missing.length > 0 || unexpected.length > 0) {
      const sections = differentOutput(journal, log, missing, unexpected);
      throw failure("OutputIsDifferent", journal, sections);
    }
    if (!anyOrder) {
      const sections = wrongOutputOrder(journal, log, wanted, firstWrong);
      throw failure("VerificationInOrderFailure", journal, sections);
    }
    wantedByRow = byRow;
  }
  checkNothingRejected([log]);
  wantedByRow.forEach((pair, row) => {
    if (pair?.some(mayCapture)) capture(log.pairs, pair, [row]);
  });
  markOutputVerified(log);
}

function pairInAnyOrder(
  log: CallLog,
  wanted: readonly PreparedPair[],
): { byRow: (PreparedPair | undefined)[]; missing: PreparedPair[] } {
  const demands = distinct(wanted, (pair) => pair)
    .map(({ 0: pair, length: count }) => ({
      pair,
      count,
      matchers: pair.filter(hasMatcher).length,
      candidates: log.pairs.candidates(pair),
      matches: (row: number) => log.pairs.isMatch(pair, row),
    }))
    // Exact pairs go first, so that a matcher seldom takes a write that one of them needs.
    .sort((a, b) => a.matchers - b.matchers);
  const owners = pairUp(demands, log.length);
  const unmet = demands.map(({ count }) => count);
  for (const owner of owners) if (owner !== UNPAIRED) unmet[owner]--;
  return {
    byRow: Array.from(owners, (owner) => (owner === UNPAIRED ? undefined : demands[owner].pair)),
    missing: demands.flatMap(({ pair }, d) => Array<PreparedPair>(unmet[d]).fill(pair)),
  };
}
