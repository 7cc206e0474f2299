import { scheduler } from "node:timers/promises";
import { plural } from "../../support/text";
import { UsageError } from "../../support/usage";
import type { Journal } from "../recording/journal";

// Fake timers replace setTimeout in every module, but leave this, or replace it only later.
const sleep = scheduler.wait.bind(scheduler);

/**
 * Waits `ms` of real time, or until `isOver` holds. That is asked at once, and after each run of
 * calls.
 */
export function waitOn(journal: Journal, ms: number, isOver: () => boolean): Promise<void> {
  if (journal.options.isWindow) {
    throw new UsageError(
      "The mock that during() returns gets no more calls, so there is nothing to wait for. Wait on the original mock.",
    );
  }
  const timer = new AbortController();
  let onCall: () => void;
  return new Promise<void>((resolve, reject) => {
    let isDue = false;
    const check = (): void => {
      isDue = false;
      if (isOver()) resolve();
    };
    // Not in the job's own call: its next write may follow at once, and make the count too high.
    onCall = () => {
      if (!isDue) Promise.resolve().then(check).catch(reject);
      isDue = true;
    };
    journal.listeners.push(onCall);
    onCall();
    sleep(ms, { signal: timer.signal }).then(resolve, () => {});
  }).finally(() => {
    timer.abort();
    journal.listeners.splice(journal.listeners.indexOf(onCall), 1);
  });
}

/**
 * The fake timers of sinon, Jest and Vitest all come from one library, which marks what it
 * replaces.
 */
interface FakeTimer {
  readonly clock?: { countTimers(): number };
}

/** For a check that has passed after waiting real time, in which no fake timer could run. */
export function checkNoFakeTimers(ms: number): void {
  const timers = [globalThis.setTimeout, globalThis.setInterval, globalThis.setImmediate];
  const clock = (timers as (FakeTimer | undefined)[]).find((timer) => timer?.clock)?.clock;
  const pending = clock?.countTimers() ?? 0;
  if (pending === 0) return;
  throw new UsageError(
    `after(${ms}) waited in real time, but a fake clock still has ${plural(pending, "timer")} that never ran, so this check would prove nothing. ` +
      `Advance the clock, as with jest.advanceTimersByTime(${ms}) or clock.tick(${ms}), and verify without after().`,
  );
}
