import { UsageError } from "../../support/usage-error";
import type { CallLog } from "../recording/call-log";
import type { RejectedCall } from "../recording/rejected-call";
import { pairIn } from "../recording/signature";
import { isPlainObject } from "../values/classes";
import { isMatcher } from "../values/matcher";
import { lookAlike } from "./messages/calls";
import { layOut } from "./messages/layout";
import type { Query } from "./verifier";

// A check that has found nothing against its claim still does not pass if that was a technicality.

/** For a verification that has found these matches among the calls after `afterTime`. */
export function checkTechnicalities(
  query: Query,
  rows: readonly number[],
  afterTime: number,
): void {
  const { journal, log, mode, wanted } = query;
  if (mode.max === Infinity) return;
  let count = rows.length;
  if (mode.name === "only") checkNothingRejected(journal.interactions());
  for (const call of log.rejected) {
    if (call.time > afterTime) count += call.possibleMatches(wanted);
    if (count > mode.max) throw rejectedEarlier(log, call);
  }
  const row = mode.min > 0 ? undefined : findLookAlike(query, rows, log.countUntil(afterTime));
  if (row !== undefined) throw new UsageError(layOut(lookAlike(query, row)));
}

/** The first call from the row `from` on that does not match, but looks alike. */
function findLookAlike(
  { log, wanted }: Query,
  matching: readonly number[],
  from: number,
): number | undefined {
  // A matcher judges a value as it is.
  if (log.signature.parameters && wanted.every(isMatcher)) return undefined;

  const searches = [log.args.lookAlikes(withoutOptional(log, wanted), from, matching)];
  const pair = log.pairs !== log.args && asPair(wanted);
  if (pair) searches.push(log.pairs.lookAlikes(pair, from));
  for (const search of searches) {
    for (const row of search) {
      const isCandidate = search === searches[0] || log.pairs.columns[0][row] !== undefined;
      if (isCandidate && !log.args.isMatch(wanted, row)) return row;
    }
  }
  return undefined;
}

/** A user's own method may also be called without the last arguments, for which any() stands. */
function withoutOptional(log: CallLog, wanted: readonly unknown[]): readonly unknown[] {
  if (log.signature.parameters) return wanted;
  const last = wanted.findLastIndex((arg) => !isMatcher(arg) || !arg.acceptsAll);
  // With nothing but any(), the claim is about the number of arguments.
  return last < 0 ? wanted : wanted.slice(0, last + 1);
}

/** write(key, value) and write({ key, value }) are the same pair, and either may name the key alone. */
function asPair(wanted: readonly unknown[]): readonly unknown[] | undefined {
  if (wanted.length !== 1) return wanted.length === 2 ? wanted : undefined;
  const [only] = wanted;
  if (isMatcher(only)) return undefined;
  if (!isPlainObject(only) || !("key" in only)) return wanted;
  const names = Object.keys(only).length;
  return names === 1 ? [only.key] : names === 2 ? pairIn(wanted) : undefined;
}

/** For a claim about all calls of these methods after `afterTime`. */
export function checkNothingRejected(logs: readonly CallLog[], afterTime = 0): void {
  for (const log of logs) {
    const call = log.rejected.find(({ time }) => time > afterTime);
    if (call) throw rejectedEarlier(log, call);
  }
}

/** For a claim about all calls whose first arguments are these. */
export function checkNoRejectedMatch(log: CallLog, wanted: readonly unknown[]): void {
  const call = log.rejected.find((each) => each.possibleMatches(wanted) > 0);
  if (call) throw rejectedEarlier(log, call);
}

function rejectedEarlier(log: CallLog, { error }: RejectedCall): UsageError {
  return new UsageError(
    `A call of ${log.signature.name}() was rejected and so not recorded, and the job caught the error. ` +
      `This check cannot be trusted without that call. Fix the call, or forget it with clearInvocations().\n` +
      `The error was: ${error.message}`,
    { cause: error },
  );
}
