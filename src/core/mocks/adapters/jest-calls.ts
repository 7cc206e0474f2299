import { entryOf } from "../../../support/lists";
import { UsageError } from "../../../support/usage";
import { type CallLog, type CallResult, restoreArgs } from "../../recording/call-log";

/** The `mock` property, through which Jest's and Vitest's assertions read a method's calls. */
export class JestCalls {
  readonly calls: unknown[][] = [];
  readonly results: CallResult[] = [];

  get lastCall(): unknown[] | undefined {
    return this.calls.at(-1);
  }

  /** These numbers could not be compared with those of the runner's own mocks. */
  get invocationCallOrder(): never {
    throw new UsageError("The test runner cannot tell the order of these calls. Use inOrder().");
  }
}

const known = new WeakMap<CallLog, JestCalls>();

export function jestCallsOf(log: CallLog): JestCalls {
  const seen = entryOf(known, log, () => new JestCalls());
  for (const call of log.calls.slice(seen.calls.length)) {
    seen.calls.push(restoreArgs(call));
    seen.results.push({ ...(call.result ?? { type: "return", value: undefined }) });
  }
  return seen;
}
