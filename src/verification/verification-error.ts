import type { Journal } from "../recording/journal";
import { startAtUser } from "../support/stack";
import { layOut, type Section } from "./messages/layout";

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
  const {
    notes: [...notes],
    refusal,
  } = journal.parent ?? journal;
  if (refusal) notes.push(`Note: a call was refused, and so not recorded. ${refusal.message}`);
  return new VerificationError(kind, layOut([verdict, notes, ...details]));
}
