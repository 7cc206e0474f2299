import { locate, type Site, startAtUser } from "../values/stack";
import { UsageError } from "../values/usage-error";

/** Something that a test began and must finish, or else it has checked nothing. */
export interface Pending {
  readonly site: Site;
  /** What is wrong if it is still open, given where it began. Undefined if nothing is. */
  complaint(where: string): string | undefined;
}

const open = new Map<Pending, number>();
let opened = 0;
let onOpen: (() => void) | undefined;

export function begin(pending: Pending): void {
  onOpen?.();
  open.set(pending, opened++);
}

export function finish(pending: Pending): void {
  open.delete(pending);
}

/** Lets a runner attach its check to the test that is running. */
export function beforeEachBegin(listener: () => void): void {
  onOpen = listener;
}

/** Marks this moment, for `takeComplaint`. */
export function now(): number {
  return opened;
}

/** Forgets all that was begun from `since` on, and gives the error for the first that is open. */
export function takeComplaint(since = 0): UsageError | undefined {
  let error: UsageError | undefined;
  for (const [pending] of [...open].filter(([, begun]) => begun >= since)) {
    open.delete(pending);
    const complaint = !error && pending.complaint(locate(pending.site) ?? "an unknown line");
    if (!complaint) continue;
    error = new UsageError(complaint);
    startAtUser(error, pending.site);
  }
  return error;
}

/**
 * Throws if a verification is unfinished, or an async run has not been awaited. Jest, Vitest and
 * node:test need no such call: there the same check runs by itself.
 * @example afterEach(validateUsage);
 */
export function validateUsage(): void {
  const error = takeComplaint();
  if (error) throw error;
}
