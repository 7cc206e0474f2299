import { types } from "node:util";
import { reword } from "../../support/annotate";
import { isProbe } from "../../support/is";
import { type Site, startAtUser } from "../../support/stack";
import { formatCount, visible } from "../../support/text";
import { show, UsageError } from "../../support/usage";
import type { CallLog } from "../recording/call-log";
import type { Table } from "../recording/call-table";
import type { Journal } from "../recording/journal";
import { checkArity } from "../recording/signature";
import { feedCaptors } from "../values/compare";
import { isMatcher } from "../values/matcher";
import { hasMatcher, type Snapshot } from "../values/tree";
import type { ModeName } from "./chain-types";
import { type Choices, type Count, Mode, MODES, times, together, type Wait } from "./modes";
import { mustBeAwaited } from "./must-be-awaited";
import { begin, finish, type Pending } from "./pending";
import { VerificationError } from "./verification-error";
import { checkNoFakeTimers, waitOn } from "./wait";
import { expectedArgs } from "./wanted";

/** One verification, ready to be judged. */
export interface Claim {
  readonly journal: Journal;
  readonly log: CallLog;
  readonly mode: Count;
  readonly wanted: readonly Snapshot[];
}

export interface Judge {
  /** Throws if this kind of verification cannot use the mode. */
  checkChoices(choices: Choices): void;
  /** Whether the calls so far are as many as the claim wants. It changes nothing. */
  isMet(claim: Claim): boolean;
  decide(claim: Claim): void;
}

/** What `verify(...)` returns. It is unfinished until one of the mock's methods is called on it. */
export function verifier(journal: Journal, mode: unknown, judge: Judge, site: Site): never {
  if (mode !== undefined && !(mode instanceof Mode)) {
    throw new UsageError(
      `${show(mode)} is not a verification mode. Usage: verify(context, times(2)).write(key, value)`,
    );
  }
  const choices = mode?.choices ?? {};
  judge.checkChoices(choices);
  const verification = new Verification(journal, choices, judge, site);
  begin(verification);
  return new Proxy(verification, HANDLER) as never;
}

const HANDLER: ProxyHandler<Verification> = {
  get: (verification, name) => (typeof name === "string" ? verification.member(name) : undefined),
};

class Verification implements Pending {
  constructor(
    private readonly journal: Journal,
    private readonly choices: Choices,
    private readonly judge: Judge,
    readonly site: Site,
  ) {}

  complaint(where: string): string {
    return (
      `An unfinished verification at ${where} checked nothing. ` +
      "End it by calling a method of the mock: verify(context).times(3).write(key, value)"
    );
  }

  member(name: string): ((...args: unknown[]) => unknown) | undefined {
    if (this.journal.has(name)) return (...args) => this.verifyCall(name, args);
    if (Object.hasOwn(MODES, name)) return (...args) => this.choose(name as ModeName, args);
    if (isProbe(name) || name in {}) return undefined;
    finish(this);
    throw new UsageError(
      `There is no method ${name}() to verify on ${this.journal.name}. ` +
        `It has ${[...this.journal.blueprint.methods.keys()].join(", ")}.`,
    );
  }

  private choose(name: ModeName, args: unknown[]): unknown {
    finish(this);
    const make = MODES[name] as (...args: unknown[]) => Mode<unknown>;
    if (args.length > make.length) throw new UsageError(`${name}() has too many arguments.`);
    const chosen = together(this.choices, make(...args).choices);
    return verifier(this.journal, new Mode(chosen), this.judge, this.site);
  }

  private verifyCall(name: string, given: unknown[]): Promise<void> | void {
    finish(this);
    try {
      const claim = this.claimOf(name, given);
      const { wait } = this.choices;
      if (!wait) return this.judge.decide(claim());
      return mustBeAwaited(
        this.waitAndDecide(claim, wait),
        `The verification with ${wait.name}()`,
        this.site,
      );
    } catch (error) {
      throw this.described(error);
    }
  }

  /** It returns a function, since clearInvocations() may replace the log during a wait. */
  private claimOf(name: string, given: unknown[]): () => Claim {
    const { journal } = this;
    const { count: mode = ONCE, wait } = this.choices;
    if (!wait) journal.checkSettled();
    journal.checkNoEarlierCalls();
    const { signature } = journal.log(name);
    const normalize = signature.normalizeExpected ?? signature.normalize;
    const args = normalize?.(given, mode.min === 0) ?? given;
    checkArity(signature, args);
    const wanted = expectedArgs(signature, args);
    return () => ({ journal, log: journal.log(name), mode, wanted });
  }

  private waitAndDecide(claim: () => Claim, wait: Wait): Promise<void> {
    const isOver = (): boolean => wait.name === "timeout" && this.judge.isMet(claim());
    return waitOn(this.journal, wait.ms, isOver)
      .then(() => {
        this.judge.decide(claim());
        if (wait.name === "after") checkNoFakeTimers(wait.ms);
      })
      .catch((error: unknown) => {
        if (error instanceof VerificationError) {
          error.message += `\n\nWaited ${formatCount(wait.ms)} ms.`;
        }
        // After the wait, the test's line is no longer on the stack.
        if (error instanceof VerificationError || error instanceof UsageError) {
          startAtUser(error, this.site);
        }
        throw this.described(error);
      });
  }

  private described(error: unknown): unknown {
    const { description } = this.choices;
    if (description === undefined || !types.isNativeError(error)) return error;
    return reword(error, `${visible(description)}\n${error.message}`);
  }
}

const ONCE = times(1).choices.count!;

/** Passes the arguments of the matched calls to any captors among the wanted arguments. */
export function capture(table: Table, wanted: readonly Snapshot[], rows: readonly number[]): void {
  const columns = [...wanted.keys()].filter((c) => mayCapture(wanted[c]));
  if (columns.length === 0) return;
  for (const row of rows) for (const c of columns) feedCaptors(wanted[c], table.row(row)[c]);
}

export function mayCapture(wanted: Snapshot): boolean {
  return isMatcher(wanted) ? wanted.capture !== undefined : hasMatcher(wanted);
}
