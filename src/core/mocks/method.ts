import type { SinonStub } from "sinon";
import { entryOf } from "../../support/lists";
import { captureSite, type Site } from "../../support/stack";
import { isUnrecorded } from "../../support/unrecorded";
import { UsageError } from "../../support/usage";
import type { Call } from "../recording/call-log";
import { tick } from "../recording/clock";
import type { Journal, MockMethod } from "../recording/journal";
import { checkArity, pairIn } from "../recording/signature";
import { classNameOf } from "../values/kinds/classify";
import { looseSnapshot } from "../values/snapshot";
import { SIZE, snapshotOf } from "../values/snapshotter";
import type { Snapshot } from "../values/tree";
import { disguise, type DisguisedMethod } from "./adapters/disguise";
import { Stub } from "./adapters/stub";

/** A stack capture costs as much as dozens of calls, so only a mock's first calls get one. */
export const CALLS_WITH_SITE = 1000;

/** One method of a mock. Every mock is made of these. */
export class Method implements DisguisedMethod {
  /** The function that the job calls. */
  readonly callable: SinonStub;
  private liveStub: Stub | undefined;

  constructor(
    readonly journal: Journal,
    readonly signature: MockMethod,
  ) {
    // A side output is written through MultipleOutputs, which is one frame more.
    const depth = 1 + (journal.options.framesBetween ?? 0) + (journal.parent ? 1 : 0);
    // A job may have a counter for each word, so all its counters share one allowance.
    const owner = journal.blueprint.category === "counter" ? journal.parent : undefined;
    const call = (...given: unknown[]): unknown => {
      const hasSite = (owner ? owner.counterCalls++ : journal.calls) < CALLS_WITH_SITE;
      return this.call(given, hasSite ? captureSite(call, depth) : undefined);
    };
    this.callable = disguise(call, this);
    if (journal.options.sinon) this.stub();
  }

  /** Records a call that was made at `site`. Nothing is recorded unless every argument can be. */
  call(given: unknown[], site: Site | undefined): unknown {
    const { journal, signature, liveStub } = this;
    const { snapshotter } = journal;
    const before = snapshotter.bytes;
    const args = signature.normalize?.(given) ?? given;
    let call: Call;
    try {
      journal.options.limits.check(journal.calls, before);
      call = signature.parameters ? this.accept(args, given, site) : this.acceptAny(given, site);
    } catch (error) {
      this.reject(error as Error, args);
      throw error;
    }
    if (isUnrecorded()) return this.act(call, given);
    journal.calls++;
    // sinon holds copies of its own.
    snapshotter.bytes += liveStub ? SIZE.sinonCall + snapshotter.bytes - before : SIZE.call;
    journal.record(signature, call);
    for (const mirror of journal.mirrors()) mirror.record(signature, call);
    for (const listener of journal.listeners) listener();
    if (signature.defaultBehaviour || liveStub) return this.act(call, given);
  }

  stub(): Stub {
    return (this.liveStub ??= new Stub(this.journal, this.signature));
  }

  clearHistory(): void {
    this.liveStub?.sinon.resetHistory();
  }

  private accept(args: readonly unknown[], given: unknown[], site: Site | undefined): Call {
    const { name, parameters, check } = this.signature;
    check?.(args);
    checkArity(this.signature, args);
    const { snapshotter } = this.journal;
    const take = (c: number): Snapshot => snapshotter.argument(args[c], name, parameters![c]);
    // V8 builds a literal much faster, and nearly every call is a write.
    const taken = args.length === 2 ? [take(0), take(1)] : args.map((_, c) => take(c));
    const call: Call = { args: taken, time: tick(), site };
    const isRespelled =
      args !== given && (args.length !== given.length || args.some((it, c) => it !== given[c]));
    if (isRespelled) call.givenArgs = given.map((arg) => snapshotOf(arg));
    return call;
  }

  /**
   * For a method of the user's own. A key and a value must be data, and the rest may be anything.
   */
  private acceptAny(given: readonly unknown[], site: Site | undefined): Call {
    const { snapshotter } = this.journal;
    const pair = pairIn(this.signature, given)?.map((side, c) =>
      snapshotter.argument(side, this.signature.name, c === 0 ? "key" : "value"),
    );
    // A second array would take as much memory as the rest of the call.
    if (pair && given.length === 2) return { args: pair, time: tick(), site, pair };
    const isInPair = (c: number): boolean => pair !== undefined && given.length > 1 && c < 2;
    const args = given.map((it, c) =>
      isInPair(c) ? pair![c] : looseSnapshot(it, snapshotter.rules),
    );
    return { args, time: tick(), site, pair };
  }

  private reject(error: Error, args: readonly unknown[]): void {
    // The real method would not have taken that call either, so nothing is missing from the record.
    if (this.signature.throwsAsReal && !(error instanceof UsageError)) return;
    const time = tick();
    for (const each of [this.journal, ...this.journal.mirrors()]) {
      each.noteRejection(error);
      each.log(this.signature.name).addRejected(error, time, args);
    }
  }

  /** Does what the test has stubbed, or else what the method does by default. */
  private act(call: Call, given: unknown[]): unknown {
    const { journal, signature } = this;
    // A method of the user's own gets the very objects that the job passed.
    const passed = signature.parameters ? undefined : given;
    const byDefault = (): unknown =>
      signature.defaultBehaviour?.(journal, ...((passed ?? call.args) as never[]));
    const logs = [journal, ...journal.mirrors()].map((each) => each.log(signature.name));
    const fail = (error: unknown): never => {
      call.failure = { error };
      for (const log of logs) log.failures++;
      throw error;
    };
    try {
      const value = this.liveStub ? this.liveStub.feed(call, { byDefault, passed }) : byDefault();
      call.result = { type: "return", value };
      journal.snapshotter.countUncopied(value);
      // A new promise, since a handler on the method's own would hide a rejection that nobody
      // awaits.
      const isAsyncWrite = signature.role === "output" && classNameOf(value) === "Promise";
      return isAsyncWrite ? (value as Promise<unknown>).catch(fail) : value;
    } catch (error) {
      call.result = { type: "throw", value: error };
      if (error instanceof UsageError) journal.noteRejection(error);
      return fail(error);
    }
  }
}

/** Each is made when it is first needed, since a job may have a great many counters. */
export function methodOf(journal: Journal, name: string): Method {
  const make = (): Method => new Method(journal, journal.blueprint.methods.get(name)!);
  return entryOf(journal.methods, name, make) as Method;
}
