import { getHeapStatistics } from "node:v8";
import { show } from "./options";
import { formatCount } from "./text";
import { UsageError } from "./usage-error";

const HEAP_CHECK_INTERVAL = 4096;
const MAX_HEAP_SHARE = 0.8;

/** How much a mock, or a driver's task, takes before it stops a runaway job. */
export class Limits {
  private calls = 5_000_000;

  get maxCalls(): number {
    return this.calls;
  }

  setMaxCalls(maxCalls = this.calls): void {
    if (maxCalls !== Infinity && !(Number.isInteger(maxCalls) && maxCalls >= 0)) {
      throw new UsageError(`maxCalls must be a whole number from 0 up, not ${show(maxCalls)}.`);
    }
    this.calls = maxCalls;
  }
}

/** Stops a runaway job with a message, before it takes the test runner's process down. */
export function checkBudget(callsSoFar: number, { maxCalls }: Limits): void {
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
