import type { Context } from "../../hadoop/context";
import type { Counter, CounterId } from "../../hadoop/counters";
import { OPEN_OUTPUT, type SideOutputs, type SideWriter } from "../../hadoop/multiple-outputs";
import { show, UsageError } from "../../support/usage";
import type { CounterLimits } from "./counter-limits";
import { lateCall, type Write } from "./lifecycle";
import type { Role } from "./stage";

/** The context that one task is handed. It passes the task's calls on, for as long as the task lasts. */
export class TaskContext {
  readonly context: Context & SideOutputs;
  hasWritten = false;
  private hasEnded = false;
  private readonly sideWriters = new Map<SideWriter, string>();

  /** `onError` hears of each call that is rejected here, since the job may catch the error. */
  constructor(
    shared: Context & SideOutputs,
    write: Write,
    counterLimits: CounterLimits,
    private readonly onError: (error: Error) => void,
  ) {
    const getCounter = (...id: CounterId): Counter => {
      const counter = shared.getCounter(...id);
      try {
        counterLimits.add(counter, id);
      } catch (error) {
        this.reject(error as Error);
      }
      return counter;
    };
    this.context = {
      ...shared,
      write: this.untilEnd("write", write),
      getCounter: this.untilEnd("getCounter", getCounter),
      [OPEN_OUTPUT]: (kind, name, writer) => {
        this.sideWriters.set(writer, name);
        return { write: this.untilEnd("write", shared[OPEN_OUTPUT](kind, name, writer).write) };
      },
    };
  }

  end(): void {
    this.hasEnded = true;
  }

  checkSideOutputsClosed(role: Role): void {
    for (const [{ isClosed }, name] of this.sideWriters) {
      if (isClosed) continue;
      throw new UsageError(
        `The ${role} wrote to the side output ${show(name)} and did not close its MultipleOutputs, ` +
          "so Hadoop would leave that file empty. Call close() on it in cleanup().",
      );
    }
  }

  private untilEnd<Args extends unknown[], Result>(
    name: string,
    method: (...args: Args) => Result,
  ): (...args: Args) => Result {
    return (...args) => {
      this.hasWritten ||= name === "write";
      return this.hasEnded ? this.reject(lateCall(name)) : method(...args);
    };
  }

  private reject(error: Error): never {
    this.onError(error);
    throw error;
  }
}
