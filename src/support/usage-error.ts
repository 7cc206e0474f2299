import { startAtUser } from "./stack";

let listener: (() => void) | undefined;

/** The test, or a value that the job wrote, is one on which no true verdict can be given. */
export class UsageError extends Error {
  override readonly name = "UsageError";

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    startAtUser(this);
    listener?.();
  }
}

/** Calls `action` if a UsageError is made before the running code next yields. It replaces the last one. */
export function onImmediateUsageError(action: () => void): void {
  // Fake timers do not hold up a promise.
  if (!listener) void Promise.resolve().then(() => (listener = undefined));
  listener = action;
}

export function messageOf(thrown: unknown): string {
  const message = (thrown as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : String(thrown);
}
