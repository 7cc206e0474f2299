import { countWhile } from "../../support/lists";
import { captureSite } from "../../support/stack";
import { UsageError } from "../../support/usage";
import type { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import type { Chain, Mock, ModeName } from "./chain-types";
import { checkNothingRejected, rejectFalsePass } from "./false-passes";
import { journalsOf } from "./interactions";
import { journalBehind } from "./journal-of";
import { type LoggedCall, wrongOrder } from "./messages/calls";
import { leftOver, wantedNoMoreInOrder } from "./messages/left-over";
import type { Choices, Mode } from "./modes";
import { failure } from "./verification-error";
import { capture, type Claim, type Judge, verifier } from "./verifier";
import { allows, isMissing, missing } from "./verify";

/** Verifications that each see only the calls after those that the one before took. */
export interface InOrder {
  /** As `verify`, but it sees only the calls after the last one that this order has taken. */
  verify<Calls>(
    mock: Mock<Calls>,
  ): Chain<Calls, Exclude<ModeName, "atMost" | "atMostOnce" | "only" | "after">>;
  /** As `verify`, but it sees only the calls after the last one that this order has taken. */
  verify<Calls, Result = void>(
    mock: Mock<Calls>,
    mode: Mode<Result>,
  ): Chain<Calls, "description", Result>;
  /** No call on any of the mocks follows the last one taken. */
  verifyNoMoreInteractions(): void;
}

/**
 * Checks the order of calls, on one mock or across several.
 * @example
 * const order = inOrder(context);
 * order.verify(context).write("a", 1);
 * order.verify(context).times(2).write("b", 1);
 */
export function inOrder(...mocks: [Mock, ...Mock[]]): InOrder {
  const sequence = new OrderJudge([...new Set(journalsOf(mocks, "inOrder", journalBehind))]);
  function verify(mock: Mock, mode?: Mode<unknown>): never {
    const journal = journalBehind(mock, "order.verify(context).write(key, value)");
    if (!sequence.journals.includes(journal)) {
      throw new UsageError(
        `This order was not made for ${journal.name}. Pass it to inOrder() too.`,
      );
    }
    return verifier(journal, mode, sequence, captureSite(verify, 1));
  }
  return { verify, verifyNoMoreInteractions: () => sequence.verifyEnd() };
}

class OrderJudge implements Judge {
  /** The last row taken from each log. clearInvocations replaces a log, and so forgets its row. */
  private readonly taken = new WeakMap<CallLog, number>();

  constructor(readonly journals: readonly Journal[]) {}

  checkChoices({ count, wait }: Choices): void {
    const name = ["atMost", "only", "after"].find((it) => it === count?.name || it === wait?.name);
    if (name) {
      throw new UsageError(`${name}() does not work in order. Use it with a plain verify().`);
    }
  }

  isMet(claim: Claim): boolean {
    return allows(claim.mode, this.take(claim, claim.log.countUntil(timeOf(this.cursor()))));
  }

  decide(claim: Claim): void {
    const { journal, log, mode } = claim;
    const cursor = this.cursor();
    const rows = this.take(claim, log.countUntil(timeOf(cursor)));
    const passes = allows(mode, rows);
    // Mockito's calls(n) captures as it goes, and so also when it fails.
    if (passes || mode.name === "calls") capture(log.args, claim.wanted, rows);
    if (!passes) {
      if (!cursor && isMissing(mode, rows)) throw missing(claim);
      throw failure("VerificationInOrderFailure", journal, wrongOrder(claim, rows, cursor));
    }
    rejectFalsePass(claim, rows, timeOf(cursor));
    log.markVerified(rows);
    if (rows.length > 0) this.taken.set(log, rows[rows.length - 1]);
  }

  verifyEnd(): void {
    for (const journal of this.journals) journal.checkReadable();
    const cursor = this.cursor();
    const time = timeOf(cursor);
    const logs = this.interactions();
    if (logs.every((log) => log.countUntil(time) === log.length)) {
      return checkNothingRejected(logs, time);
    }
    const sections = leftOver(
      wantedNoMoreInOrder(cursor),
      logs,
      (log, row) => log.calls[row].time > time,
    );
    throw failure("VerificationInOrderFailure", this.journals[0], sections);
  }

  private cursor(): LoggedCall | undefined {
    let latest: LoggedCall | undefined;
    for (const log of this.journals.flatMap((journal) => journal.logs())) {
      const row = this.taken.get(log);
      if (row !== undefined && log.calls[row].time > timeOf(latest)) latest = { log, row };
    }
    return latest;
  }

  /** The matches from row `from` on that the mode takes. It looks no further than it must. */
  private take({ log, mode, wanted }: Claim, from: number): number[] {
    const candidates = log.args.candidates(wanted);
    const rows: number[] = [];
    let isFirstRun = mode.name === "times";
    for (let at = countWhile(candidates, (row) => row < from); at < candidates.length; at++) {
      const row = candidates[at];
      if (isFirstRun && rows.length > 0 && this.isInterrupted(log, rows[rows.length - 1], row)) {
        // times(n) is content with a first unbroken run of n. Otherwise it counts every match.
        if (rows.length === mode.min) break;
        isFirstRun = false;
      }
      if (log.args.isMatch(wanted, row)) rows.push(row);
      if (mode.name === "calls" && rows.length === mode.min) break;
    }
    return rows;
  }

  private isInterrupted(log: CallLog, earlier: number, later: number): boolean {
    const start = log.calls[earlier].time;
    const end = log.calls[later].time;
    if (end === start + 1) return false;
    return this.interactions().some((other) => other.countUntil(end - 1) > other.countUntil(start));
  }

  private interactions(): CallLog[] {
    return this.journals.flatMap((journal) => journal.interactions());
  }
}

function timeOf(call: LoggedCall | undefined): number {
  return call ? call.log.calls[call.row].time : 0;
}
