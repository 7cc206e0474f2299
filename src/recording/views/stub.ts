import type { SinonStub } from "sinon";
import type { CallLog } from "../call-log";
import type { Journal } from "../journal";
import { forgetOrder } from "./replayed-order";
import { defaultSinon } from "./sinon";

type Behaviour = (this: unknown, ...args: unknown[]) => unknown;

let lastFed = 0;

/** sinon's types leave these out. */
interface Internals {
  sinonContext: { callId: number };
  invoke: (behaviour: Behaviour, self: unknown, args: unknown[]) => unknown;
}

/** The sinon stub of one method. It is told the calls so far, and then each call as it is made. */
export class Stub {
  readonly sinon: SinonStub;
  private fake: () => unknown = () => undefined;

  constructor(
    log: CallLog,
    private readonly journal: Journal,
  ) {
    const { name } = log.signature;
    // Stubbing a method gives the stub its name, and callThrough() something to call.
    const stub = (journal.options.sinon ?? defaultSinon()).stub({ [name](): void {} }, name);
    this.sinon = stub as SinonStub;

    // The fake runs inside the stub, so that sinon sees its result, but is none of the stub's
    // behaviours, so that sinon.reset() leaves it alone.
    const internals = stub as unknown as Internals;
    const { invoke } = internals;
    internals.invoke = (behaviour, self, args) => {
      const { fake } = this;
      const stubbedOrFake = (): unknown => {
        const result = behaviour.apply(self, args);
        return result === undefined ? fake() : result;
      };
      return invoke.call(stub, stubbedOrFake, self, args);
    };

    if (log.length > 0) this.replay(log);
  }

  /** The stub gets copies of its own, so that changing them changes no verdict. */
  feed(log: CallLog, row: number, fake: () => unknown): unknown {
    // A call of a method that has no stub yet must still come between two "immediate" ones.
    if (log.times[row] !== lastFed + 1) (this.sinon as unknown as Internals).sinonContext.callId++;
    lastFed = log.times[row];
    this.fake = fake;
    return this.sinon.apply(this.journal.mock, log.restoreArgs(row));
  }

  private replay(log: CallLog): void {
    for (let row = 0; row < log.length; row++) {
      const outcome = log.results[row];
      try {
        this.feed(log, row, () => {
          if (outcome?.type === "throw") throw outcome.value;
          return outcome?.value;
        });
      } catch (error) {
        if (error !== outcome?.value) throw error;
      }
    }
    forgetOrder(this.sinon);
  }
}
