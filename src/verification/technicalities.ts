import type { CallLog } from "../recording/call-log";
import type { RejectedCall } from "../recording/rejected-call";
import { UsageError } from "../support/usage-error";
import { lookAlike } from "./messages/calls";
import { layOut } from "./messages/layout";
import type { Query } from "./verifier";

// A check that has found nothing against its claim still does not pass if that was a technicality.

/** For a verification that has found `count` matches among the calls after `afterTime`. */
export function checkTechnicalities(query: Query, count: number, afterTime: number): void {
  const { journal, log, mode, wanted } = query;
  if (mode.max === Infinity) return;
  if (mode.name === "only") checkNothingRejected(journal.interactions());
  for (const call of log.rejected) {
    if (call.time > afterTime) count += call.possibleMatches(wanted);
    if (count > mode.max) throw rejectedEarlier(log, call);
  }
  const row = mode.min > 0 ? undefined : log.args.findLookAlike(wanted, log.countUntil(afterTime));
  if (row !== undefined) throw new UsageError(layOut(lookAlike(query, row)));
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
