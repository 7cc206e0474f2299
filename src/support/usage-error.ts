import { startAtUser } from "./stack";

/** The test, or a value that the job wrote, is one on which no true verdict can be given. */
export class UsageError extends Error {
  override readonly name = "UsageError";

  constructor(message: string, options?: { cause?: unknown }) {
    super(message, options);
    startAtUser(this);
  }
}

export function messageOf(thrown: unknown): string {
  const message = (thrown as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : String(thrown);
}
