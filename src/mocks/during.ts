import { Journal, journalOf } from "../recording/journal";
import { format } from "../values/format";
import { isThenable } from "../support/thenable";
import { UsageError } from "../support/usage-error";
import type { Mock } from "../verification/verifier";

const USAGE = "during(context, () => mapper.map(key, value, context))";

/**
 * Isolates one invocation: runs `action`, and gives a mock that holds only the calls and the
 * counter changes made meanwhile. If `action` returns a promise, so does this.
 * @example
 * const second = during(context, () => mapper.map(null, new Text("d"), context));
 * verify(second).only().write("d", 1);
 */
export function during<M extends Mock, R>(mock: M, action: () => R): During<M, R>;
export function during(mock: Mock, action: () => unknown): unknown {
  const journal = journalOf(mock, USAGE);
  if (typeof action !== "function") {
    throw new UsageError(`during() takes a function, not ${format(action)}. Usage: ${USAGE}`);
  }
  const { blueprint, options } = journal;
  const window = new Journal(blueprint, { maxCalls: options.maxCalls });
  const close = (): void => void journal.windows.splice(journal.windows.indexOf(window), 1);
  journal.windows.push(window);
  let result: unknown;
  try {
    result = action();
  } finally {
    if (!isThenable(result)) close();
  }
  if (!isThenable(result)) return window.mock;
  journal.awaited.push("during()");
  return Promise.resolve(result)
    .finally(() => {
      close();
      journal.awaited.pop();
    })
    .then(() => window.mock);
}

/** For `void | Promise<void>` this is either, and `await` serves both. */
type During<M, R> = [R] extends [never] ? M : R extends PromiseLike<unknown> ? Promise<M> : M;
