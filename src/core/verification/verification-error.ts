import { startAtUser } from "../../support/stack";
import type { Journal } from "../recording/journal";
import { listOf } from "../values/kinds/structures";
import { layOut, type Section } from "./messages/layout";
import { sidesOfDiff } from "./messages/runner-diff";
import { notesOn } from "./notes";

/** Mockito's name for the failure, or ours for the checks that Mockito lacks. */
export type FailureKind =
  | "WantedButNotInvoked"
  | "ArgumentsAreDifferent"
  | "TooFewActualInvocations"
  | "TooManyActualInvocations"
  | "NeverWantedButInvoked"
  | "MoreThanAllowedActualInvocations"
  | "NoInteractionsWanted"
  | "VerificationInOrderFailure"
  | "OutputIsDifferent"
  | "FrequenciesAreDifferent"
  | "CounterIsDifferent"
  | "OutputIsUnstable";

/** The job did not do what the test wanted. */
export class VerificationError extends Error {
  /** It tells this error from others where `instanceof` cannot, as across test files. */
  override readonly name = "VerificationError";

  /**
   * Where there is a nearest miss, its arguments. Editors and Vitest show a diff of this and
   * `expected`.
   */
  declare readonly actual?: unknown;
  /** The same, with what was wanted in each place that differs. */
  declare readonly expected?: unknown;
  /**
   * From `checkJob`: the few records that show the fault, in the form in which they were passed.
   */
  declare readonly input?: unknown;

  constructor(
    /** Which failure it is, by Mockito's name where Mockito has one. */
    readonly kind: FailureKind,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
    startAtUser(this);
  }
}

export function failure(kind: FailureKind, journal: Journal, sections: Section[]): Error {
  const [verdict, ...details] = sections;
  const root = journal.parent ?? journal;
  const notes = notesOn(root);
  if (root.rejection) {
    notes.push(`Note: a call was rejected, and so not recorded. ${root.rejection.message}`);
  }
  const error = new VerificationError(kind, layOut([verdict, notes, ...details]));
  const compared = sections.find((section) => section.compared)?.compared;
  return compared ? withDiff(error, compared) : error;
}

function withDiff(error: Error, { wanted, cells }: NonNullable<Section["compared"]>): Error {
  try {
    const [expected, actual] = sidesOfDiff(listOf(wanted), listOf(cells));
    // Not enumerable, since a bigint or a cycle in an error crashes the workers of Jest 29.
    const hidden = { writable: true, configurable: true };
    Object.defineProperties(error, {
      expected: { ...hidden, value: expected },
      actual: { ...hidden, value: actual },
    });
  } catch {
    // A predicate that throws on the nearest miss must not replace the verdict.
  }
  return error;
}
