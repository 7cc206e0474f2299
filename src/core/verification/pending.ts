import { locate, type Site, startAtUser } from "../../support/stack";
import { UsageError } from "../../support/usage";

/** Something that a test began and must finish, or else it has checked nothing. */
export interface Pending {
  readonly site: Site;
  /** What is wrong if it is still open, given where it began. */
  complaint(where: string): string;
}

const open = new Map<Pending, number>();
let opened = 0;
let onOpen: (() => void) | undefined;

export function begin(pending: Pending): void {
  onOpen?.();
  open.set(pending, opened++);
}

/** For an error that comes when nothing is left to throw it to. */
export function failTheTest({ stack, message }: Error): void {
  begin({ site: { stack }, complaint: (where) => `At ${where}, ${message}` });
}

export function finish(pending: Pending): void {
  open.delete(pending);
}

/** Lets a runner attach its check to the test that is running. */
export function beforeEachBegin(listener: (() => void) | undefined): void {
  onOpen = listener;
}

/** Marks this moment, for `takeComplaint`. */
export function now(): number {
  return opened;
}

/**
 * Forgets all that was begun from `since` on and is still open, and returns an error that lists it.
 */
export function takeComplaint(since = 0): UsageError | undefined {
  const left = [...open].filter(([, begun]) => begun >= since).map(([pending]) => pending);
  if (left.length === 0) return undefined;
  left.forEach(finish);
  const complaints = left
    .slice(0, 10)
    .map((pending) => pending.complaint(locate(pending.site) ?? "an unknown line"));
  const error = new UsageError(complaints.join("\n"));
  startAtUser(error, left[0].site);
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
