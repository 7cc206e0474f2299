import { captureSite } from "../../support/stack";
import { UsageError } from "../../support/usage";
import { CallLog } from "../recording/call-log";
import type { Chain, Mock, ModeName } from "./chain-types";
import { rejectFalsePass } from "./false-passes";
import { journalBehind } from "./journal-of";
import { noMatch, wrongCount } from "./messages/calls";
import { leftOver, wantedOnly } from "./messages/left-over";
import type { Count, Mode } from "./modes";
import { failure, type FailureKind } from "./verification-error";
import { capture, type Claim, type Judge, mayCapture, verifier } from "./verifier";

/**
 * Checks how often a mock's method was called with some arguments: exactly once, unless a mode
 * says otherwise.
 * @example
 * verify(context).write("c", 1);
 * verify(context).times(3).write(new Text("a"), new IntWritable(1));
 * verify(context, never()).write("cc", any());
 */
export function verify<Calls>(mock: Mock<Calls>): Chain<Calls, Exclude<ModeName, "calls">>;
export function verify<Calls, Result = void>(
  mock: Mock<Calls>,
  mode: Mode<Result>,
): Chain<Calls, "description", Result>;
export function verify(mock: Mock, mode?: Mode<unknown>, ...more: unknown[]): unknown {
  const journal = journalBehind(mock, "verify(context).write(key, value)");
  if (more.length > 0) throw new UsageError("verify() takes a mock and one mode, not two modes.");
  return verifier(journal, mode, ANY_ORDER, captureSite(verify, 1));
}

const ANY_ORDER: Judge = {
  checkChoices({ count }) {
    if (count?.name !== "calls") return;
    throw new UsageError("calls() works in order only: inOrder(context).verify(context, calls(2))");
  },

  // Further calls cannot mend a failure of only().
  isMet: ({ log, mode, wanted }) => allows(mode, log.args.find(wanted)),

  decide(claim) {
    const { log, mode, wanted } = claim;
    const rows = log.args.find(wanted);
    const error = mode.name === "only" ? judgeOnly(claim, rows) : judgeCount(claim, rows);
    if (error) throw error;
    rejectFalsePass(claim, rows, 0);
    if (wanted.some(mayCapture)) {
      // Mockito's atMost captures only the calls that no verification has taken yet.
      const isTaken = (row: number): boolean => mode.name !== "atMost" || !log.isVerified(row);
      capture(log.args, wanted, rows.filter(isTaken));
    }
    log.markVerified(rows);
  },
};

function judgeCount(claim: Claim, rows: readonly number[]): Error | undefined {
  const { mode, journal } = claim;
  if (allows(mode, rows)) return undefined;
  if (isMissing(mode, rows)) return missing(claim);
  return failure(kindOfWrongCount(mode, rows.length), journal, wrongCount(claim, rows));
}

function kindOfWrongCount(mode: Count, count: number): FailureKind {
  if (count < mode.min) return "TooFewActualInvocations";
  if (mode.name === "atMost") return "MoreThanAllowedActualInvocations";
  return mode.max === 0 ? "NeverWantedButInvoked" : "TooManyActualInvocations";
}

function judgeOnly(claim: Claim, rows: readonly number[]): Error | undefined {
  const { journal, log } = claim;
  if (rows.length === 0) return failure("WantedButNotInvoked", journal, noMatch(claim));
  const hasOtherCalls = journal
    .interactions()
    .some((other) => other.length > (other === log ? 1 : 0));
  if (rows.length === 1 && !hasOtherCalls) return undefined;

  const logs = [...new Set([...journal.interactions(), log])];
  const matching = new Set(rows);
  const isOther = (other: CallLog, row: number): boolean => {
    if (other !== log) return true;
    if (row === rows[0]) return false;
    // Other calls of a query do not count, but a second match does.
    return log.signature.role !== "query" || matching.has(row);
  };
  return failure("NoInteractionsWanted", journal, leftOver(wantedOnly(claim), logs, isOther));
}

export function allows({ min, max }: Count, rows: readonly number[]): boolean {
  return rows.length >= min && rows.length <= max;
}

/** With no match at all, Mockito reports atLeast(2) as too few, but times(2) as missing. */
export function isMissing(mode: Count, rows: readonly number[]): boolean {
  return rows.length === 0 && (mode.name !== "atLeast" || mode.min === 1);
}

export function missing(claim: Claim): Error {
  const kind = claim.log.unverifiedCount > 0 ? "ArgumentsAreDifferent" : "WantedButNotInvoked";
  return failure(kind, claim.journal, noMatch(claim));
}
