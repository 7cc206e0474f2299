import { UsageError } from "../../support/usage";
import type { Journal } from "../recording/journal";
import type { Mock } from "./chain-types";
import { checkNothingRejected } from "./false-passes";
import { journalOf } from "./journal-of";
import { leftOver, wantedNoMore, wantedNone } from "./messages/left-over";
import { failure } from "./verification-error";

/**
 * Checks that every call on the mocks, apart from queries, has been verified.
 * @example verifyNoMoreInteractions(context);
 */
export function verifyNoMoreInteractions(...mocks: [Mock, ...Mock[]]): void {
  for (const journal of journalsOf(mocks, "verifyNoMoreInteractions")) {
    journal.checkNoEarlierCalls();
    const logs = journal.interactions();
    if (logs.some((log) => log.unverifiedCount > 0)) {
      const sections = leftOver(wantedNoMore(journal), logs, (log, row) => !log.isVerified(row));
      throw failure("NoInteractionsWanted", journal, sections);
    }
    checkNothingRejected(logs);
  }
}

/**
 * Checks that the mocks had no calls, apart from queries.
 * @example verifyNoInteractions(context);
 */
export function verifyNoInteractions(...mocks: [Mock, ...Mock[]]): void {
  for (const journal of journalsOf(mocks, "verifyNoInteractions")) {
    journal.checkNoEarlierCalls();
    const logs = journal.interactions();
    if (logs.some((log) => log.length > 0)) {
      const sections = leftOver(wantedNone(journal), logs, () => true);
      throw failure("NoInteractionsWanted", journal, sections);
    }
    checkNothingRejected(logs);
  }
}

/**
 * Forgets the calls on the mocks. Counters keep their values, and stubs their behaviour.
 * @example clearInvocations(context);
 */
export function clearInvocations(...mocks: [Mock, ...Mock[]]): void {
  for (const journal of journalsOf(mocks, "clearInvocations")) journal.clear();
}

export function journalsOf(mocks: readonly Mock[], caller: string, find = journalOf): Journal[] {
  const usage = `${caller}(context)`;
  if (mocks.length === 0) throw new UsageError(`${caller}() needs a mock. Usage: ${usage}`);
  return mocks.map((mock) => find(mock, usage));
}
