import { checkAmount, checkCounterId, type CounterId, spellOut } from "../../hadoop/counters";
import { checkNoExtra } from "../../support/arguments";
import { messageOf, UsageError } from "../../support/usage";
import { checkNoEarlierCounts, totalOf } from "../recording/counter-totals";
import type { Journal } from "../recording/journal";
import type { Mock } from "./chain-types";
import { checkNoRejectedMatch, checkNothingRejected } from "./false-passes";
import { journalOf } from "./journal-of";
import { differentCounter } from "./messages/counters";
import { failure } from "./verification-error";

/** A counter's name, followed by the total that it must have. */
export type CounterTotal = [...CounterId, total: number | bigint];

export interface ExpectedCounter {
  readonly label: string[];
  readonly total: number;
}

const USAGE = 'verifyCounter(context, "Word", "LONG", 3) or verifyCounter(context, Word.LONG, 3)';

/**
 * Checks a counter's total. A counter that nothing has touched is 0.
 * @example verifyCounter(context, Word.LONG, 3);
 */
export function verifyCounter(mock: Mock<{ getCounter: CounterId }>, ...args: CounterTotal): void {
  const journal = journalOf(mock, USAGE);
  if (!journal.has("getCounter")) {
    throw new UsageError(`There are no counters on ${journal.name}. Pass a context or a reporter.`);
  }
  checkCounter(journal, expectedCounter(args, USAGE));
}

export function expectedCounter(given: CounterTotal, usage: string): ExpectedCounter {
  const args = spellOut(given);
  checkNoExtra("A counter's check", args.slice(3), `Usage: ${usage}`);
  try {
    return { label: checkCounterId(args), total: checkAmount(args[2]) };
  } catch (cause) {
    throw new UsageError(`${messageOf(cause)} Usage: ${usage}`, { cause });
  }
}

export function checkCounter(journal: Journal, { label, total }: ExpectedCounter): void {
  const counter = journal.findChild("counter", label);
  checkNoEarlierCounts(counter);
  if (totalOf(counter) !== total) {
    throw failure("CounterIsDifferent", journal, differentCounter(journal, label, total));
  }
  checkNothingRejected(counter?.interactions() ?? []);
  for (const name of ["getCounter", "incrCounter"]) {
    if (journal.has(name)) checkNoRejectedMatch(journal.log(name), label);
  }
}
