import type { SinonStub } from "sinon";
import { UsageError } from "../../../support/usage-error";
import { holds } from "../../values/content";
import type { CallLog } from "../call-log";
import type { Journal } from "../journal";
import { forgetOrder } from "./replayed-order";
import { defaultSinon, type StubSource } from "./sinon";

type Behaviour = (this: unknown, ...args: unknown[]) => unknown;

let lastFed = 0;

/** sinon's types leave these out. Every version from 17 on has them. */
interface Internals {
  invoke: (behaviour: Behaviour, self: unknown, args: unknown[]) => unknown;
  withArgs: (...args: unknown[]) => unknown;
  matchingFakes(args: unknown[]): Internals[];
  callCount: number;
  defaultBehavior: unknown;
  behaviors: ({ isPresent(): unknown } | undefined)[];
}

/** A call on its way through the stub. */
interface StubCall {
  /** What the method does unless it is stubbed. */
  readonly fake: () => unknown;
  /** For a method of the user's own, the arguments as the job passed them. */
  readonly passed?: unknown[];
}

/** The sinon stub of one method. It is told the calls so far, and then each call as it is made. */
export class Stub {
  readonly sinon: SinonStub;
  private readonly source: StubSource;
  private spare: SinonStub | undefined;
  private call: StubCall = { fake: () => undefined };

  constructor(
    log: CallLog,
    private readonly journal: Journal,
  ) {
    const { name } = log.signature;
    // Stubbing a method gives the stub its name, and callThrough() something to call.
    const owner = { [name]: (): unknown => (this.call.passed ? this.call.fake() : undefined) };
    this.source = journal.options.sinon ?? defaultSinon();
    const stub = this.source.stub(owner, name);
    this.sinon = stub as SinonStub;

    // The fake runs inside the stub, so that sinon sees its result, but is none of the stub's
    // behaviours, so that sinon.reset() leaves it alone.
    const internals = stub as unknown as Internals;
    const { invoke } = internals;
    internals.invoke = (behaviour, self, args) => {
      const { fake, passed } = this.call;
      const stubbedOrFake = (): unknown => {
        if (passed) return isStubbed(internals, passed) ? behaviour.apply(self, passed) : fake();
        const result = behaviour.apply(self, args);
        return result === undefined ? fake() : result;
      };
      return invoke.call(stub, stubbedOrFake, self, args);
    };

    const { withArgs } = internals;
    internals.withArgs = (...args) => withArgs.apply(stub, checkForSinon(args));

    if (log.length > 0) this.replay(log);
  }

  /** The stub's history gets copies of its own, so that changing them changes no verdict. */
  feed(log: CallLog, row: number, call: StubCall): unknown {
    // A call of a method that has no stub yet must still come between two "immediate" ones.
    if (log.times[row] !== lastFed + 1) this.skipCallId();
    lastFed = log.times[row];
    this.call = call;
    return this.sinon.apply(this.journal.mock, log.restoreArgs(row));
  }

  /** sinon numbers the calls of a sandbox's stubs, so a call of a spare one leaves a gap. */
  private skipCallId(): void {
    this.spare ??= this.source.stub();
    this.spare();
    this.spare.resetHistory();
  }

  private replay(log: CallLog): void {
    for (let row = 0; row < log.length; row++) {
      const outcome = log.results[row];
      try {
        const fake = (): unknown => {
          if (outcome?.type === "throw") throw outcome.value;
          return outcome?.value;
        };
        this.feed(log, row, { fake });
      } catch (error) {
        if (error !== outcome?.value) throw error;
      }
    }
    forgetOrder(this.sinon);
  }
}

/** Whether the test has said what the present call does, be it to return undefined. */
function isStubbed(stub: Internals, args: unknown[]): boolean {
  return [stub, ...stub.matchingFakes(args)].some(
    (each) => each.defaultBehavior || each.behaviors[each.callCount - 1]?.isPresent(),
  );
}

/** sinon would compare another library's matcher as an object, and the stubbing would never apply. */
function checkForSinon(args: unknown[]): unknown[] {
  if (!holds(args, (part) => "asymmetricMatch" in part)) return args;
  throw new UsageError(
    "withArgs() is sinon's, and knows no matcher of mrmock, Jest or Vitest. Use sinon's: withArgs(sinon.match(/^a/), sinon.match.any)",
  );
}
