import { getHeapStatistics } from "node:v8";
import { show } from "./options";
import { formatCount } from "./text";
import { UsageError } from "./usage-error";

export const DEFAULT_MAX_CALLS = 5_000_000;

const HEAP_CHECK_INTERVAL = 4096;
const MAX_HEAP_SHARE = 0.8;

export function checkMaxCalls(maxCalls: number): number {
  if (maxCalls === Infinity || (Number.isInteger(maxCalls) && maxCalls >= 0)) return maxCalls;
  throw new UsageError(`maxCalls must be a whole number from 0 up, not ${show(maxCalls)}.`);
}

/** Stops a runaway job with a message, before it takes the test runner's process down. */
export function checkBudget(callsSoFar: number, maxCalls: number): void {
  if (callsSoFar >= maxCalls) {
    throw new UsageError(
      `More than ${formatCount(maxCalls)} calls were made on one mock, which is its maxCalls limit. ` +
        "Look for an endless loop. If the calls are meant, pass a larger { maxCalls } to the mock, " +
        "or call withMaxCalls() on the driver.",
    );
  }
  if (callsSoFar % HEAP_CHECK_INTERVAL === HEAP_CHECK_INTERVAL - 1) checkHeap(callsSoFar);
}

/** Large values, or a live sinon stub, fill the heap before maxCalls is reached. */
function checkHeap(callsSoFar: number): void {
  const heap = getHeapStatistics();
  if (heap.used_heap_size < MAX_HEAP_SHARE * heap.heap_size_limit) return;
  throw new UsageError(
    `The heap is nearly full after ${formatCount(callsSoFar)} calls on one mock, short of its maxCalls limit. ` +
      "Look for an endless loop. If the calls are meant, raise Node's --max-old-space-size.",
  );
}
