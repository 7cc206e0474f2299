import * as modes from "./modes";
import { show } from "../../support/options";
import { isProbe } from "../../support/probe";
import type { Site } from "../../support/stack";
import { UsageError } from "../../support/usage-error";
import type { Expected } from "../matchers/expected";
import type { CallLog } from "../recording/call-log";
import type { Journal } from "../recording/journal";
import { checkArity } from "../recording/signature";
import type { Table } from "../recording/table";
import { feedCaptors } from "../values/compare";
import { isMatcher } from "../values/matcher";
import { hasMatcher } from "../values/nodes";
import type { Snapshot } from "../values/tree";
import { Mode } from "./modes";
import { begin, finish, type Pending } from "./pending";
import { expectedArgs } from "./wanted";

/** Exists in types only: the methods of a mock that can be verified, each with its arguments. */
export declare const CALLS: unique symbol;

/** Any mock. `Calls` has the arguments of each of its methods. */
export interface Mock<Calls = unknown> {
  readonly [CALLS]: Calls;
}

/** For each argument, what may stand for it in a verification. */
export type ExpectedArgs<Args> = Args extends unknown[]
  ? { [I in keyof Args]: Expected<Args[I]> }
  : never;

/** The methods of a mock. Calling one verifies it. */
export type Verifier<Calls> = {
  readonly [Name in keyof Calls]: (...args: ExpectedArgs<Calls[Name]>) => void;
};

/** The modes that can be chained after `verify(mock)`. */
export interface ChainedModes<Calls> {
  /** Exactly `count` matching calls. */
  times(count: number): Verifier<Calls>;
  /** No matching call. */
  never(): Verifier<Calls>;
  /** `count` matching calls or more. */
  atLeast(count: number): Verifier<Calls>;
  /** One matching call or more. */
  atLeastOnce(): Verifier<Calls>;
  /** At most `count` matching calls; zero calls also pass. */
  atMost(count: number): Verifier<Calls>;
  /** One matching call, or none. */
  atMostOnce(): Verifier<Calls>;
  /** One matching call, and no other call on the mock apart from queries. */
  only(): Verifier<Calls>;
  /** In order only: the next `count` matching calls, whatever follows them. */
  calls(count: number): Verifier<Calls>;
}

/** The name of a verification mode. */
export type ModeName = keyof ChainedModes<unknown>;

/** A Verifier on which one of these modes may be chosen first. */
export type Chain<Calls, Names extends ModeName> = Verifier<Calls> &
  Pick<ChainedModes<Calls>, Names>;

const { times, never, atLeast, atLeastOnce, atMost, atMostOnce, only, calls } = modes;
const MODES = { times, never, atLeast, atLeastOnce, atMost, atMostOnce, only, calls };

/** One verification, ready to be judged. */
export interface Query {
  readonly journal: Journal;
  readonly log: CallLog;
  readonly mode: Mode;
  readonly wanted: readonly Snapshot[];
}

export interface Judge {
  /** Throws if this kind of verification cannot use the mode. */
  checkMode(mode: Mode): void;
  decide(query: Query): void;
}

/** What `verify(...)` returns. It is unfinished until one of the mock's methods is called on it. */
export function verifier(journal: Journal, mode: unknown, judge: Judge, site: Site): never {
  const verification = new Verification(journal, checkedMode(mode, judge), judge, site);
  begin(verification);
  return new Proxy(verification, HANDLER) as never;
}

const HANDLER: ProxyHandler<Verification> = {
  get: (verification, name) => (typeof name === "string" ? verification.member(name) : undefined),
};

function checkedMode(mode: unknown, judge: Judge): Mode | undefined {
  if (mode === undefined) return undefined;
  if (!(mode instanceof Mode)) {
    throw new UsageError(
      `${show(mode)} is not a verification mode. Usage: verify(context, times(2)).write(key, value)`,
    );
  }
  judge.checkMode(mode);
  return mode;
}

class Verification implements Pending {
  constructor(
    private readonly journal: Journal,
    private readonly mode: Mode | undefined,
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
    if (this.mode) {
      throw new UsageError(
        "A verification takes one mode, but was given two modes. Usage: " +
          "verify(context).times(2).write(key, value) or verify(context, times(2)).write(key, value)",
      );
    }
    if (args.length > MODES[name].length) throw new UsageError(`${name}() has too many arguments.`);
    return verifier(this.journal, MODES[name](args[0] as number), this.judge, this.site);
  }

  private verifyCall(name: string, given: unknown[]): void {
    finish(this);
    const { journal } = this;
    journal.checkSettled();
    const log = journal.log(name);
    const { signature } = log;
    const mode = this.mode ?? ONCE;
    const args =
      (signature.normalizeExpected ?? signature.normalize)?.(given, mode.min === 0) ?? given;
    checkArity(signature, args);
    this.judge.decide({ journal, log, mode, wanted: expectedArgs(signature, args) });
  }
}

const ONCE = times(1);

/** Passes the arguments of the matched calls to any captors among the wanted arguments. */
export function capture(table: Table, wanted: readonly Snapshot[], rows: readonly number[]): void {
  const columns = [...wanted.keys()].filter((c) => mayCapture(wanted[c]));
  if (columns.length === 0) return;
  for (const row of rows) for (const c of columns) feedCaptors(wanted[c], table.row(row)[c]);
}

export function mayCapture(wanted: Snapshot): boolean {
  return isMatcher(wanted) ? wanted.capture !== undefined : hasMatcher(wanted);
}
