import { scheduler } from "node:timers/promises";
import { UsageError } from "../../support/usage";
import type { Journal } from "../recording/journal";

// Fake timers replace setTimeout in every module, but leave this, or replace it only later.
const sleep = scheduler.wait.bind(scheduler);

/** Waits `ms` of real time, or until `isOver` holds. That is asked at once, and after each run of calls. */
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
