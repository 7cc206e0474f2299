import type { Journal } from "../recording/journal";
import { startAtUser } from "../support/stack";
import { layOut, type Section } from "./messages/layout";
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
  override readonly name = "VerificationError";

  constructor(
    readonly kind: FailureKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    startAtUser(this);
  }
}

export function failure(
  kind: FailureKind,
  journal: Journal,
  sections: Section[],
): VerificationError {
  const [verdict, ...details] = sections;
  const root = journal.parent ?? journal;
  const notes = notesOn(root);
  if (root.rejection)
    notes.push(`Note: a call was rejected, and so not recorded. ${root.rejection.message}`);
  return new VerificationError(kind, layOut([verdict, notes, ...details]));
}
