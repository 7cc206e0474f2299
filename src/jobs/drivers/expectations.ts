import { outputOf } from "../../core/mocks/side-outputs";
import { totalOf } from "../../core/recording/counter-totals";
import type { Journal } from "../../core/recording/journal";
import { checkCounter, type ExpectedCounter } from "../../core/verification/counters";
import { unexpectedCounters } from "../../core/verification/messages/counters";
import type { PreparedPair } from "../../core/verification/messages/output";
import { begin, finish, type Pending } from "../../core/verification/pending";
import { failure } from "../../core/verification/verification-error";
import { checkWrites } from "../../core/verification/writes";
import type { OutputKind } from "../../hadoop/multiple-outputs";
import { append } from "../../support/lists";
import { captureSite } from "../../support/stack";

/** What a driver's runTest() checks, by the same code as the verifications of a mock. */
export class Expectations {
  private readonly counters: ExpectedCounter[] = [];
  private isStrictAboutCounters = false;
  private unchecked: Pending | undefined;
  private readonly pairs = new Map<Journal, PreparedPair[]>();

  constructor(private readonly context: Journal) {}

  /** Adds to the main output, or to a side output. */
  add(pairs: readonly PreparedPair[], to?: [kind: OutputKind, name: string]): void {
    const output = to ? outputOf(this.context, ...to) : this.context;
    for (const pair of pairs) append(this.pairs, output, pair);
    this.mustBeChecked();
  }

  addCounter(counter: ExpectedCounter): void {
    this.counters.push(counter);
    this.mustBeChecked();
  }

  beStrictAboutCounters(): void {
    this.isStrictAboutCounters = true;
    this.mustBeChecked();
  }

  /** Whether the test expects a pair, on any output, or a counter's total. */
  get hasAny(): boolean {
    return this.pairs.size > 0 || this.counters.length > 0;
  }

  /** From now on it is no fault of the test that they have not been checked. */
  release(): void {
    if (this.unchecked) finish(this.unchecked);
    this.unchecked = undefined;
  }

  check(orderMatters: boolean): void {
    const { context } = this;
    for (const output of outputsOf(context)) {
      checkWrites(output, this.pairs.get(output) ?? [], !orderMatters);
    }
    for (const counter of this.counters) checkCounter(context, counter);
    if (!this.isStrictAboutCounters) return;
    const listed = new Set(this.counters.map(({ label }) => context.findChild("counter", label)));
    const unlisted = context.childrenOf("counter").filter((it) => !listed.has(it));
    const others = unlisted.filter((it) => totalOf(it) !== 0);
    if (others.length > 0) throw failure("CounterIsDifferent", context, unexpectedCounters(others));
  }

  private mustBeChecked(): void {
    if (this.unchecked) return;
    this.unchecked = {
      site: captureSite(this.mustBeChecked, 4),
      complaint: (where) =>
        `The driver's expectations at ${where} were never checked. End the chain with runTest(): run() checks none.`,
    };
    begin(this.unchecked);
  }
}

export function outputsOf(context: Journal): Journal[] {
  return [context, ...context.childrenOf("named"), ...context.childrenOf("path")];
}
