import { captureSite } from "../../support/stack";
import { UsageError } from "../../support/usage";
import type { Chain, Mock, ModeName } from "./chain-types";
import { rejectFalsePass } from "./false-passes";
import { journalBehind } from "./journal-of";
import { leftOver, noMatch, wrongCount } from "./messages/calls";
import type { Count, Mode } from "./modes";
import { failure } from "./verification-error";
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
  const tooMany = mode.max === 0 ? "NeverWantedButInvoked" : "TooManyActualInvocations";
  const over = mode.name === "atMost" ? "MoreThanAllowedActualInvocations" : tooMany;
  const kind = rows.length < mode.min ? "TooFewActualInvocations" : over;
  return failure(kind, journal, wrongCount(claim, rows));
}

function judgeOnly(claim: Claim, rows: readonly number[]): Error | undefined {
  const { journal, log } = claim;
  if (rows.length === 0) return failure("WantedButNotInvoked", journal, noMatch(claim));
  const others = journal.interactions().some((other) => other.length > (other === log ? 1 : 0));
  if (rows.length === 1 && !others) return undefined;
  const logs = [...new Set([...journal.interactions(), log])];
  const matching = new Set(rows);
  const isOther = (other: typeof log, row: number): boolean =>
    other === log ? row !== rows[0] && (log.signature.role !== "query" || matching.has(row)) : true;
  return failure("NoInteractionsWanted", journal, leftOver({ only: claim }, logs, isOther));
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
