// One clock for all mocks, which orders their calls.

let time = 0;

/** The time for a new call. */
export function tick(): number {
  return ++time;
}

/** The time of the latest call on any mock. */
export function lastCallTime(): number {
  return time;
}
