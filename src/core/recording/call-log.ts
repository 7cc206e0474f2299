import type { Pair } from "../../hadoop/context";
import type { Site } from "../../support/stack";
import { countUpTo } from "../lookup/row-index";
import { restore } from "../values/restore";
import { RejectedCall } from "./rejected-call";
import type { Signature } from "./signature";
import { Table } from "./table";

/** How a call ended. */
export type CallResult = { type: "return" | "throw"; value: unknown };

/** Past this many rejected calls, their arguments are no longer kept. */
const MAX_REJECTED = 1000;

/** The calls of one method. */
export class CallLog {
  /** The snapshots of the arguments, a row for each call. */
  readonly args: Table;
  /** For an output, the key and the value of each call. A call that has none has undefined for both. */
  readonly pairs: Table;
  /** When each call was made, on a clock that all mocks share. */
  readonly times: number[] = [];
  /** The remaining arrays have holes where there is nothing to keep. */
  readonly sites: Site[] = [];
  /** The arguments in the form in which the job passed them, where that is not the usual form. */
  readonly givenArgs: (readonly unknown[])[] = [];
  readonly results: CallResult[] = [];

  readonly rejected: RejectedCall[] = [];

  private firstWithoutPair: number | undefined;
  private verified: Uint8Array | undefined;
  private verifiedCount = 0;
  /** For a list of rows that grows, how many of them are marked. */
  private marked: WeakMap<readonly number[], number> | undefined;

  constructor(readonly signature: Signature) {
    this.args = new Table(signature.parameters?.length);
    this.pairs = signature.parameters || signature.role !== "output" ? this.args : new Table(2);
  }

  get length(): number {
    return this.times.length;
  }

  get unverifiedCount(): number {
    return this.length - this.verifiedCount;
  }

  add(args: readonly unknown[], time: number, site: Site | undefined, pair?: Pair): number {
    this.args.add(args);
    if (this.pairs !== this.args) this.addPair(pair);
    const row = this.times.push(time) - 1;
    if (site) this.sites[row] = site;
    return row;
  }

  private addPair(pair: Pair | undefined): void {
    if (!pair) this.firstWithoutPair ??= this.length;
    this.pairs.add(pair ?? []);
  }

  /** The first call that is no key and value. */
  get rowWithoutPair(): number | undefined {
    return this.firstWithoutPair;
  }

  addRejected(error: Error, time: number, args: readonly unknown[]): void {
    const at = Math.min(this.rejected.length, MAX_REJECTED);
    this.rejected[at] = new RejectedCall(error, time, at < MAX_REJECTED ? args : undefined);
  }

  /** New copies of the arguments, as the job passed them. */
  restoreArgs(row: number): unknown[] {
    return (this.givenArgs[row] ?? this.args.row(row)).map(restore);
  }

  /** The number of calls made up to and at `time`. */
  countUntil(time: number): number {
    return countUpTo(this.times, time);
  }

  isVerified(row: number): boolean {
    return this.verified?.[row] === 1;
  }

  markVerified(rows: readonly number[]): void {
    const verified = this.flags();
    for (let at = this.marked?.get(rows) ?? 0; at < rows.length; at++) {
      this.verifiedCount += 1 - verified[rows[at]];
      verified[rows[at]] = 1;
    }
    if (rows.length > 1) (this.marked ??= new WeakMap()).set(rows, rows.length);
  }

  markAllVerified(): void {
    this.flags().fill(1, 0, this.length);
    this.verifiedCount = this.length;
  }

  private flags(): Uint8Array {
    if (this.verified && this.verified.length >= this.length) return this.verified;
    const larger = new Uint8Array(2 * this.length);
    larger.set(this.verified ?? []);
    return (this.verified = larger);
  }
}
