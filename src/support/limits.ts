import { getHeapStatistics } from "node:v8";
import { formatCount, plural } from "./text";
import { show, UsageError } from "./usage";

const MIB = 2 ** 20;

/** Node's heap limit includes the room for young objects, which holds nothing for long. */
const YOUNG_SPACE = (parseInt(process.versions.node) > 22 ? 192 : 48) * MIB;

const heapLimit = getHeapStatistics().heap_size_limit;

/** Half of Node's --max-old-space-size. */
export const DEFAULT_MAX_BYTES = Math.floor(Math.max(heapLimit - YOUNG_SPACE, heapLimit / 8) / 2);

/** How much a mock, or a driver's task, takes before it stops a runaway job. */
export class Limits {
  private maxCalls = 5_000_000;
  private maxBytes = DEFAULT_MAX_BYTES;

  set(name: "maxCalls" | "maxBytes", limit: number): void {
    if (limit !== Infinity && !(Number.isInteger(limit) && limit >= 0)) {
      throw new UsageError(`${name} must be a whole number from 0 up, not ${show(limit)}.`);
    }
    this[name] = limit;
  }

  /**
   * Throws before one more call, so that a runaway job does not take the test runner's process
   * down.
   */
  check(calls: number, bytes: number): void {
    if (calls >= this.maxCalls || bytes > this.maxBytes) throw this.exceeded(calls);
  }

  private exceeded(calls: number): UsageError {
    const isByCalls = calls >= this.maxCalls;
    const size =
      this.maxBytes < MIB
        ? plural(this.maxBytes, "byte")
        : `${formatCount(Math.round(this.maxBytes / MIB))} MiB`;
    const problem = isByCalls
      ? `More than ${formatCount(this.maxCalls)} calls were made on one mock`
      : `One mock holds more than ${size} after ${plural(calls, "call")}`;
    const name = isByCalls ? "Calls" : "Bytes";
    return new UsageError(
      `${problem}, which is its max${name} limit. Look for an endless loop. If the calls are meant, ` +
        `pass a larger { max${name} } to the mock, or call withMax${name}() on the driver.`,
    );
  }
}
