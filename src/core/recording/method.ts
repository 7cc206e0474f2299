import type { SinonStub } from "sinon";
import type { Pair } from "../../hadoop/context";
import type { Limits } from "../../support/limits";
import { captureSite, type Site } from "../../support/stack";
import { UsageError } from "../../support/usage-error";
import type { Encoded } from "../values/encoded";
import { type MemoryMeter, SIZE } from "../values/memory-meter";
import { looseSnapshot } from "../values/snapshot";
import { CallLog, type CallResult } from "./call-log";
import type { Journal } from "./journal";
import { checkArity, pairIn, type Signature } from "./signature";
import { disguise, type Views } from "./views/disguise";
import { JestView } from "./views/jest-view";
import { Stub } from "./views/stub";

/** A stack capture costs as much as dozens of calls, so only a mock's first calls get one. */
export const CALLS_WITH_SITE = 1000;

let clock = 0;

/** One method of a mock. Every mock is made of these. */
export class Method implements Views {
  /** The function that the job calls. */
  readonly callable: SinonStub;
  private calls: CallLog | undefined;
  private liveStub: Stub | undefined;
  private jestView: JestView | undefined;
  private readonly meter: MemoryMeter;
  private readonly limits: Limits;

  constructor(
    readonly journal: Journal,
    readonly signature: Signature,
  ) {
    this.meter = journal.snapshotter.meter;
    this.limits = journal.options.limits;
    // A job may have a counter for each word, so their calls count as those of their context.
    const counted = (journal.blueprint.sort === "counter" && journal.parent) || journal;
    // A side output is written through MultipleOutputs, which is one frame more.
    const depth = 1 + (journal.options.framesBetween ?? 0) + (journal.parent ? 1 : 0);
    const call = (...given: unknown[]): unknown =>
      this.call(given, counted.calls < CALLS_WITH_SITE ? captureSite(call, depth) : undefined);
    this.callable = disguise(call, this);
    if (signature.role === "output") this.calls = new CallLog(signature);
    if (journal.options.sinon) this.stub();
  }

  get log(): CallLog {
    return (this.calls ??= new CallLog(this.signature));
  }

  /** Records a call that was made at `site`. */
  call(given: unknown[], site: Site | undefined): unknown {
    const { journal, meter, signature } = this;
    const { parameters } = signature;
    let args: unknown[];
    let pair: Pair | undefined;
    const bytesBefore = meter.bytes;
    try {
      this.limits.check(journal.calls, bytesBefore);
      if (parameters) args = this.accept(given, parameters);
      else ({ args, pair } = this.acceptAny(given));
    } catch (error) {
      this.reject(error as Error, given);
      throw error;
    }
    journal.countCall();
    // sinon holds copies of its own.
    meter.add(this.liveStub ? SIZE.sinonCall + meter.bytes - bytesBefore : SIZE.call);
    const row = this.log.add(args, ++clock, site, pair);
    if (signature.fake || this.liveStub || journal.isWatched)
      return this.act(row, args, given, pair);
  }

  stub(): Stub {
    return (this.liveStub ??= new Stub(this.log, this.journal));
  }

  jest(): JestView {
    return (this.jestView ??= new JestView()).update(this.log);
  }

  clear(): void {
    this.calls = undefined;
    this.jestView = undefined;
    this.liveStub?.sinon.resetHistory();
  }

  /** Nothing is recorded unless every argument can be. */
  private accept(given: unknown[], parameters: readonly string[]): unknown[] {
    const { name, normalize, check, encode } = this.signature;
    const args = normalize ? [...normalize(given)] : given;
    check?.(args);
    if (args.length !== parameters.length) checkArity(this.signature, args);
    if (encode) return this.encodeAll(args, encode);
    const { snapshotter } = this.journal;
    // In place, since a second array makes write() half as fast.
    for (let c = 0; c < args.length; c++)
      args[c] = snapshotter.copyArgument(args[c], name, parameters[c]);
    return args;
  }

  private encodeAll(args: readonly unknown[], encode: NonNullable<Signature["encode"]>): Encoded[] {
    const encoded = args.map(encode);
    for (const { text } of encoded)
      this.journal.snapshotter.meter.add(SIZE.object + 2 * text.length);
    return encoded;
  }

  /** For a method of the user's own. A key and a value must be data, and the rest may be anything. */
  private acceptAny(given: readonly unknown[]): { args: unknown[]; pair?: Pair } {
    const { snapshotter } = this.journal;
    const { name, role } = this.signature;
    const found = role === "output" ? pairIn(given) : undefined;
    const pair: Pair | undefined = found && [
      snapshotter.copyArgument(found[0], name, "key"),
      snapshotter.copyArgument(found[1], name, "value"),
    ];
    const args = given.map((arg, c) =>
      pair && given.length > 1 && c < 2 ? pair[c] : snapshotter.copyLoosely(arg),
    );
    return { args, pair };
  }

  private reject(error: Error, given: readonly unknown[]): void {
    const { journal, signature } = this;
    const { normalize, encode } = signature;
    // The real method would not have taken that call either, so nothing is missing from the record.
    if (encode && !(error instanceof UsageError)) return;
    const args = (normalize?.(given) ?? given).map((arg, c) => {
      try {
        return encode ? encode(arg, c) : arg;
      } catch {
        return arg;
      }
    });
    const time = ++clock;
    for (const each of [journal, ...journal.mirrors()]) {
      each.noteRejection(error);
      each.method(signature.name).log.addRejected(error, time, args);
    }
  }

  private act(row: number, args: unknown[], given: unknown[], pair?: Pair): unknown {
    const { log, signature } = this;
    const entries: [CallLog, number][] = [[log, row]];
    if (this.journal.isWatched) {
      for (const mirror of this.journal.mirrors()) {
        const copyLog = mirror.method(signature.name).log;
        entries.push([copyLog, copyLog.add(args, log.times[row], log.sites[row], pair)]);
      }
    }
    if (given.length !== args.length || signature.encode) {
      const asGiven = given.map(looseSnapshot);
      for (const [each, at] of entries) each.givenArgs[at] = asGiven;
    }
    // A method of the user's own gets the very objects that the job passed.
    const passed = signature.parameters ? undefined : given;
    const fake = (): unknown => signature.fake?.(this.journal, ...((passed ?? args) as never[]));
    let outcome: CallResult;
    try {
      const value = this.liveStub ? this.liveStub.feed(log, row, { fake, passed }) : fake();
      outcome = { type: "return", value };
    } catch (error) {
      outcome = { type: "throw", value: error };
    }
    if (outcome.value !== undefined) {
      for (const [each, at] of entries) each.results[at] = outcome;
      const isNew = outcome.value !== log.results[row - 1]?.value;
      this.journal.snapshotter.meter.addUncopied(isNew ? outcome.value : undefined);
    }
    if (outcome.type === "return") return outcome.value;
    if (outcome.value instanceof UsageError) this.journal.noteRejection(outcome.value);
    throw outcome.value;
  }
}
