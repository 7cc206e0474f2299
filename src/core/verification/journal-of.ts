import { isThenable } from "../../support/is";
import { show, UsageError } from "../../support/usage";
import { findJournal, type Journal } from "../recording/journal";

/** The journal of a mock that is ready to be read. `usage` shows the right call. */
export function journalOf(mock: unknown, usage: string): Journal {
  const journal = journalBehind(mock, usage);
  journal.checkSettled();
  return journal;
}

/** The same for a mock that async work may still be calling. */
export function journalBehind(mock: unknown, usage: string): Journal {
  const journal = findJournal(mock);
  if (journal) return journal;
  throw new UsageError(
    `This is not a mock: ${described(mock)}. Make one with mockContext(), mockEmit() or spy(). Usage: ${usage}`,
  );
}

function described(given: unknown): string {
  if (isThenable(given)) return "a promise (await it first)";
  if (typeof given === "function") return "a function (pass the mock itself, not its method)";
  return show(given);
}
