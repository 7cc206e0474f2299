import { entryOf } from "../../../support/lists";
import { UsageError } from "../../../support/usage";
import { type CallLog, type CallResult, restoreArgs } from "../../recording/call-log";

/** The `mock` property, through which Jest's and Vitest's assertions read a method's calls. */
export class JestView {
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

const views = new WeakMap<CallLog, JestView>();

export function jestViewOf(log: CallLog): JestView {
  const view = entryOf(views, log, () => new JestView());
  for (const call of log.calls.slice(view.calls.length)) {
    view.calls.push(restoreArgs(call));
    view.results.push({ ...(call.result ?? { type: "return", value: undefined }) });
  }
  return view;
}
