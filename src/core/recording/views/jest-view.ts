import { UsageError } from "../../../support/usage-error";
import type { CallLog, CallResult } from "../call-log";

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

  update(log: CallLog): this {
    for (let row = this.results.length; row < log.length; row++) {
      this.calls.push(log.restoreArgs(row));
      this.results.push({ ...(log.results[row] ?? { type: "return", value: undefined }) });
    }
    return this;
  }
}
