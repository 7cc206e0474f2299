import { isThenable } from "../../support/is";
import { Scope } from "../../support/scope";
import { show, UsageError } from "../../support/usage";
import type { Mock } from "../verification/chain-types";
import { journalOf } from "../verification/journal-of";

const USAGE = "during(context, () => mapper.map(key, value, context))";

/**
 * Isolates one invocation: runs `action`, and returns a mock that holds only the calls and the
 * counter changes made meanwhile. If `action` returns a promise, so does this.
 * @example
 * const second = during(context, () => mapper.map(null, new Text("d"), context));
 * verify(second).only().write("d", 1);
 */
export function during<M extends Mock, R>(mock: M, action: () => R): During<M, R>;
export function during(mock: Mock, action: () => unknown): unknown {
  const journal = journalOf(mock, USAGE);
  if (typeof action !== "function") {
    throw new UsageError(`during() takes a function, not ${show(action)}. Usage: ${USAGE}`);
  }
  const { window, close } = journal.openWindow();
  const scope = new Scope();
  const end = (): void => {
    close();
    scope.end();
  };
  let result: unknown;
  try {
    result = scope.run(action);
  } finally {
    if (!isThenable(result)) end();
  }
  if (!isThenable(result)) {
    // The action may have started the subject's async method, and dropped its promise.
    journal.checkSettled(
      "Return its promise from the function that during() runs, and await during().",
    );
    return window.mock;
  }
  const endWork = journal.startWork({ name: "during()", isInside: () => scope.isCurrent() });
  return Promise.resolve(result)
    .finally(() => {
      end();
      endWork();
    })
    .then(() => window.mock);
}

/** For `void | Promise<void>` this is either, and `await` serves both. */
export type During<M, R> = [R] extends [never]
  ? M
  : R extends PromiseLike<unknown>
    ? Promise<M>
    : M;
