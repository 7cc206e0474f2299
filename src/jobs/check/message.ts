import type { Snapshot } from "../../core/values/tree";
import { firstOf, layOut } from "../../core/verification/messages/layout";
import { VerificationError } from "../../core/verification/verification-error";
import { listInWords, plural } from "../../support/text";
import { messageOf } from "../../support/usage";
import type { Cause, Finding } from "./causes";
import { evidence } from "./evidence";
import { hintOnIntegers } from "./exact-integers";
import type { InputRecord } from "./run";
import type { Fault, RunComparer } from "./run-comparer";
import { SMALL, type Variation } from "./variations";

/** What a check tries, and how it speaks of that. Each platform has its own. */
export interface Wording<Tried extends Cause = Cause> {
  /** In the order in which they are tried. */
  readonly causes: readonly Tried[];
  /** Those that further runs then vary all at once. */
  readonly causesTogether: readonly Tried[];
  /** Those that are also tried on the first records alone. */
  readonly causesOfStart: readonly Tried[];
  /** The name under which a cause is reported. */
  nameOf(cause: Tried): string;
  /** What to look for. */
  adviceOn(cause: Tried, comparer: RunComparer): string;
  /** Completes "the output changes ...". */
  how(causes: readonly Tried[], variation: Variation): string;
  /** What is checked, and what its input is made of: "job" and "record". */
  readonly nouns: { readonly subject: string; readonly input: string };
  show(record: InputRecord): string;
  showKey(key: Snapshot): string;
  /** These records, in the form in which the test passed them. */
  asInput(records: readonly InputRecord[]): unknown;
  /** What to report of an error that a run threw. */
  ownError(thrown: Error): Error;
}

/** A fault, and the comparer of the input on which it was found. */
export interface Failure {
  readonly fault: Fault;
  readonly comparer: RunComparer;
  /** For a fault that may be rounding: a tolerance that is enough for every run, if any is. */
  readonly enough?: number;
  /** Whether it was found on the first records alone, after the whole input had passed. */
  readonly isOfStart?: boolean;
}

export function unstableOutput(failure: Failure, seed: number, wording: Wording): Error {
  const { fault, comparer } = failure;
  const { records } = comparer.sample;
  const { verdict, details, advice, cause } = explain(failure, wording);
  const input = [
    `It shows with ${plural(records.length, wording.nouns.input)} of the input, which error.input has:`,
    ...firstOf(records, 8, (record) => `#${record.number} ${wording.show(record)}`),
  ];
  const names = listInWords(fault.suspect.map((it) => wording.nameOf(it)));
  const heading = `${names}: ${verdict} (seed ${seed}).`;
  const start = failure.isOfStart
    ? [`The whole input does not show this. The first ${plural(SMALL, wording.nouns.input)} do.`]
    : [];
  const message = layOut([[heading, ...start], details, input, advice.split("\n")]);
  const error = new VerificationError("OutputIsUnstable", message, cause && { cause });
  // Not enumerable, since a bigint or a cycle in an error crashes the workers of Jest 29.
  return Object.defineProperty(error, "input", { value: wording.asInput(records) });
}

function explain(
  { fault, comparer, enough }: Failure,
  wording: Wording,
): Finding & { cause?: Error } {
  if (fault.kind === "finding") return fault.finding;
  const how = wording.how(fault.suspect, fault.variation);
  const advice = fault.suspect.map((it) => wording.adviceOn(it, comparer)).join("\n");
  if (fault.kind === "error") {
    const cause = wording.ownError(fault.error as Error);
    const details = messageOf(cause).split("\n").slice(0, 10);
    return { verdict: `the ${wording.nouns.subject} throws ${how}`, details, advice, cause };
  }
  const hint =
    fault.kind === "perhaps rounding"
      ? roundingHint(enough)
      : hintOnIntegers(fault, comparer.options.tolerance);
  return {
    verdict: `the output changes ${how}`,
    details: evidence(fault, wording.showKey),
    advice: hint ? `${advice}\n${hint}` : advice,
  };
}

function roundingHint(enough: number | undefined): string {
  const remedy =
    enough === undefined
      ? "round the results with the option normalize: no relative tolerance is enough for a result near 0"
      : `allow it with the option { tolerance: ${enough.toExponential()} }, which is enough for every run`;
  return `This may be rounding, from a formula that is less exact than a sum. If it is, ${remedy}.`;
}
