import { startAtUser } from "./stack";

let raised = 0;

/** The test, or a value that the job wrote, is one on which no true verdict can be given. */
export class UsageError extends Error {
  override readonly name = "UsageError";

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    startAtUser(this);
    raised++;
  }
}

export function usageErrorsRaised(): number {
  return raised;
}

export function messageOf(thrown: unknown): string {
  const message = (thrown as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : String(thrown);
}
