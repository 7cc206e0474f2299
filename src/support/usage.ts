import { inspect } from "node:util";
import { startAtUser } from "./stack";
import { clip, visible } from "./text";

/** The test, or a value that the job wrote, is one on which no true verdict can be given. */
export class UsageError extends Error {
  /** It tells this error from others where `instanceof` cannot, as across test files. */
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

/** What a user passed, for a message about it. */
export function show(value: unknown): string {
  const text =
    typeof value === "string"
      ? JSON.stringify(value)
      : inspect(value, { depth: 1, breakLength: Infinity });
  return visible(clip(text, 100));
}
