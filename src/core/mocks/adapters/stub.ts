import type { SinonStub } from "sinon";
import { sinonFor } from "../../../support/sinon";
import { type Call, restoreArgs } from "../../recording/call-log";
import type { Journal } from "../../recording/journal";
import type { Signature } from "../../recording/signature";
import { forgetOrder } from "./replayed-order";
import { matchLikeVerify } from "./with-args";

type Behaviour = (this: unknown, ...args: unknown[]) => unknown;

let lastFed = 0;

/** sinon's types leave these out. Every version from 17 on has them. */
interface Internals {
  invoke: (behaviour: Behaviour, self: unknown, args: unknown[]) => unknown;
  matchingFakes(args: unknown[]): Internals[];
  callCount: number;
  defaultBehavior: unknown;
  behaviors: ({ isPresent(): unknown } | undefined)[];
}

/** A call on its way through the stub. */
interface StubCall {
  /** What the method does unless it is stubbed. */
  readonly byDefault: () => unknown;
  /** For a method of the user's own, the arguments as the job passed them. */
  readonly passed?: unknown[];
}

/** The sinon stub of one method. It is told the calls so far, and then each call as it is made. */
export class Stub {
  readonly sinon: SinonStub;
  private spare: SinonStub | undefined;
  private recorded: Call | undefined;
  private call: StubCall = { byDefault: () => undefined };

  constructor(
    private readonly journal: Journal,
    signature: Signature,
  ) {
    const { name } = signature;
    // Stubbing a method gives the stub its name, and callThrough() something to call.
    const owner = { [name]: (): unknown => (this.call.passed ? this.call.byDefault() : undefined) };
    const stub = sinonFor(journal.options).stub(owner, name);
    this.sinon = stub as SinonStub;

    // The default behaviour runs inside the stub, so that sinon sees its result, but is none of the
    // stub's behaviours, so that sinon.reset() leaves it alone.
    const internals = stub as unknown as Internals;
    const { invoke } = internals;
    internals.invoke = (behaviour, self, args) => {
      const { byDefault, passed } = this.call;
      const stubbedOrDefault = (): unknown => {
        if (passed && !isStubbed(internals, passed)) return byDefault();
        const result = behaviour.apply(self, passed ?? args);
        return result === undefined && !passed ? byDefault() : result;
      };
      return invoke.call(stub, stubbedOrDefault, self, args);
    };

    matchLikeVerify(this.sinon, signature, sinonFor(journal.options), () => this.recorded!);

    const { calls } = journal.log(name);
    if (calls.length > 0) this.replay(calls);
  }

  /** The stub's history gets copies of its own, so that changing them changes no verdict. */
  feed(recorded: Call, call: StubCall): unknown {
    // A call of a method that has no stub yet must still come between two "immediate" ones.
    if (recorded.time !== lastFed + 1) this.skipCallId();
    lastFed = recorded.time;
    this.call = call;
    this.recorded = recorded;
    return this.sinon.apply(this.journal.mock, restoreArgs(recorded));
  }

  /** sinon numbers the calls of a sandbox's stubs, so a call of a spare one leaves a gap. */
  private skipCallId(): void {
    this.spare ??= sinonFor(this.journal.options).stub();
    this.spare();
    this.spare.resetHistory();
  }

  private replay(calls: readonly Call[]): void {
    for (const call of calls) {
      const { type, value } = call.result ?? {};
      const byDefault = (): unknown => {
        if (type === "throw") throw value;
        return value;
      };
      try {
        this.feed(call, { byDefault });
      } catch (error) {
        if (error !== value) throw error;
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
