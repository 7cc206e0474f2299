import type { Pair } from "../../hadoop/context";
import { countWhile } from "../../support/lists";
import { UsageError } from "../../support/usage";
import type { CallLog, RejectedCall } from "../recording/call-log";
import type { Table } from "../recording/call-table";
import { looksAlike } from "../values/compare";
import { extendsBuiltIn } from "../values/kinds/writables";
import { isAny, isMatcher } from "../values/matcher";
import { classNameIn, isNode, type Snapshot } from "../values/tree";
import { layOut } from "./messages/layout";
import { falseZero, lookAlike } from "./messages/look-alikes";
import type { Claim } from "./verifier";
import { expectedPairIn } from "./wanted";

// A check that has found nothing against its claim still does not pass if that was a technicality.

/** For a verification that has found these matches among the calls after `afterTime`. */
export function rejectFalsePass(claim: Claim, rows: readonly number[], afterTime: number): void {
  const { journal, log, mode, wanted } = claim;
  if (mode.max === Infinity) return;
  let count = rows.length;
  if (mode.name === "only") checkNothingRejected(journal.interactions());
  for (const call of log.rejected) {
    if (call.time > afterTime) count += possibleMatches(call, wanted);
    if (count > mode.max) throw rejectedEarlier(log, call);
  }
  if (mode.min > 0) return;
  const row = findLookAlike(claim, rows.length, log.countUntil(afterTime));
  if (row !== undefined) throw new UsageError(layOut(lookAlike(claim, row)));
}

/** For a count of the output that has found no such pair. `caller` is its name. */
export function rejectFalseZero(log: CallLog, wanted: readonly Snapshot[], caller: string): void {
  if (!wanted.some(hasLookAlikes)) return;
  const row = log.pairs
    .candidates(wanted, "look-alikes")
    .find((at) => isAlike(wanted, log.pairs.row(at)));
  if (row !== undefined) throw new UsageError(layOut(falseZero(caller, log, wanted, row)));
}

/** The first call from the row `from` on that does not match, but looks alike. */
function findLookAlike({ log, wanted }: Claim, matches: number, from: number): number | undefined {
  if (log.signature.parameters && !wanted.some(hasLookAlikes)) return undefined;

  for (const [table, cells] of searchesFor(log, wanted)) {
    const rows = table.candidates(cells, "look-alikes");
    // Every match is a candidate. If there are no more candidates than matches, none is a
    // look-alike.
    if (table === log.args && from === 0 && rows.length === matches) continue;
    for (let at = countWhile(rows, (row) => row < from); at < rows.length; at++) {
      const row = rows[at];
      if (isAlike(cells, table.row(row)) && !log.args.isMatch(wanted, row)) return row;
    }
  }
  return undefined;
}

/** A user's own method may have been called in other ways than the one that the test spells. */
function searchesFor(
  log: CallLog,
  wanted: readonly Snapshot[],
): Pair<Table, readonly Snapshot[]>[] {
  if (log.signature.parameters) return [[log.args, wanted]];
  // log("a") looks like log("a", any()).
  const withoutOptional = wanted.slice(0, wanted.findLastIndex((arg) => !isAny(arg)) + 1);
  // write({ key, value }) looks like write(key, value).
  const pair = log.signature.role === "output" && expectedPairIn(wanted);
  return pair
    ? [
        [log.args, withoutOptional],
        [log.pairs, pair],
      ]
    : [[log.args, withoutOptional]];
}

function hasLookAlikes(expected: Snapshot): boolean {
  return !isMatcher(expected) || expected.resembles !== undefined;
}

/** The recorded row may be the longer one. */
function isAlike(wanted: readonly Snapshot[], recorded: readonly Snapshot[]): boolean {
  return wanted.every((cell, c) => c < recorded.length && looksAlike(cell, recorded[c]));
}

/** For a claim about all calls of these methods after `afterTime`. */
export function checkNothingRejected(logs: readonly CallLog[], afterTime = 0): void {
  for (const log of logs) {
    const call = log.rejected.find(({ time }) => time > afterTime);
    if (call) throw rejectedEarlier(log, call);
  }
}

/** For a claim about all calls whose first arguments are these. */
export function checkNoRejectedMatch(log: CallLog, wanted: readonly Snapshot[]): void {
  const call = log.rejected.find((each) => possibleMatches(each, wanted) > 0);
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

/** How many matches the call may have added, had it been recorded. */
function possibleMatches({ forms }: RejectedCall, wanted: readonly Snapshot[]): number {
  const fits = (args: Snapshot[]): boolean => wanted.every((it, c) => mayMatch(it, args[c]));
  return forms ? Number(forms.some(fits)) : Infinity;
}

function mayMatch(expected: Snapshot, arg: Snapshot): boolean {
  if (isNode(arg) && arg.type.kind === "reference") {
    // A plain value may stand for a built-in Writable, and a literal may look like any instance.
    const mayBeAlike = ["Object", arg.type.name].includes(classNameIn(expected));
    return mayBeAlike || isMatcher(expected) || extendsBuiltIn(arg.atom as object);
  }
  try {
    return looksAlike(expected, arg);
  } catch {
    // A predicate need not be ready for an argument that no recorded call can have.
    return true;
  }
}
