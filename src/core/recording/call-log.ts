import { countWhile } from "../../support/lists";
import type { Site } from "../../support/stack";
import { printCall } from "../values/print";
import { restore } from "../values/restore";
import { referenceTo, snapshot } from "../values/snapshot";
import { Snapshotter } from "../values/snapshotter";
import type { Snapshot } from "../values/tree";
import { Table } from "./call-table";
import { pairIn, type Signature } from "./signature";

/** One call of a method. The mock of a `during` shares it with the mock that was called. */
export interface Call {
  readonly args: readonly Snapshot[];
  /** When it was made, on a clock that all mocks share. */
  readonly time: number;
  readonly site: Site | undefined;
  /** For the output of a spy or an emit function: the key and the value among the arguments. */
  readonly pair?: readonly Snapshot[];
  /** The arguments as the job passed them, where that is not their usual form. */
  givenArgs?: readonly Snapshot[];
  /** How it ended, unless the method does nothing. */
  result?: CallResult;
  /** What it threw, or what its promise was rejected with. */
  failure?: { readonly error: unknown };
}

export type CallResult = { type: "return" | "throw"; value: unknown };

/** A call that threw instead of being recorded. The job may have caught the error and gone on. */
export interface RejectedCall {
  readonly error: Error;
  readonly time: number;
  /** Its arguments, and its key and value. Without them it stands for any number of any calls. */
  readonly forms?: readonly Snapshot[][];
}

/** Past this many rejected calls, their arguments are no longer kept. */
const MAX_REJECTED = 1000;

/** The calls of one method. A row is the index of a call. */
export class CallLog {
  readonly calls: Call[] = [];
  readonly args: Table;
  /** For an output, the key and the value of each call. A call that has none has an empty row. */
  readonly pairs: Table;
  readonly rejected: RejectedCall[] = [];
  /** For an output, the first call that is no key and value. */
  rowWithoutPair: number | undefined;
  unverifiedCount = 0;
  /** How many of the calls have a failure. */
  failures = 0;

  private readonly verified: boolean[] = [];
  /** For a list of rows that grows, how many of them are marked. */
  private readonly marked = new WeakMap<readonly number[], number>();

  /** A log may be a selection from a `whole` one. */
  constructor(
    readonly signature: Signature,
    readonly whole?: CallLog,
  ) {
    const { calls } = this;
    const nameOf = (row: number): string =>
      `call #${this.numberOf(row)}, ${printCall(signature.name, calls[row].args)}`;
    this.args = new Table(calls, (row) => calls[row].args, nameOf);
    const pairAt = (row: number): readonly Snapshot[] => calls[row].pair ?? [];
    this.pairs = signature.parameters ? this.args : new Table(calls, pairAt, nameOf);
  }

  get length(): number {
    return this.calls.length;
  }

  add(call: Call): void {
    if (!this.signature.parameters && !call.pair) this.rowWithoutPair ??= this.length;
    this.calls.push(call);
    this.unverifiedCount++;
  }

  addRejected(error: Error, time: number, args: readonly unknown[]): void {
    const at = Math.min(this.rejected.length, MAX_REJECTED);
    const forms = at < MAX_REJECTED ? [args, pairIn(this.signature, args) ?? args] : undefined;
    this.rejected[at] = { error, time, forms: forms?.map((form) => form.map(snapshotOrReference)) };
  }

  /** The number of calls made up to and at `time`. */
  countUntil(time: number): number {
    return countWhile(this.calls, (call) => call.time <= time);
  }

  /** The number of a call among all calls of its method, from 1. */
  numberOf(row: number): number {
    return this.whole ? this.whole.countUntil(this.calls[row].time) : row + 1;
  }

  isVerified(row: number): boolean {
    return this.verified[row] === true;
  }

  markVerified(rows: readonly number[]): void {
    while (this.verified.length < this.length) this.verified.push(false);
    for (let at = this.marked.get(rows) ?? 0; at < rows.length; at++) {
      if (!this.verified[rows[at]]) this.unverifiedCount--;
      this.verified[rows[at]] = true;
    }
    this.marked.set(rows, rows.length);
  }
}

/** New copies of a call's arguments, as the job passed them. */
export function restoreArgs({ givenArgs, args }: Call): unknown[] {
  return (givenArgs ?? args).map((arg) => restore(arg));
}

/** An argument that cannot be copied becomes a reference, of which only the class is known. */
function snapshotOrReference(arg: unknown): Snapshot {
  try {
    return snapshot(arg, new Snapshotter().rules);
  } catch {
    return referenceTo(arg as object);
  }
}
