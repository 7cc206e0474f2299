import type { Context } from "../../hadoop/context";
import type { Counter, CounterId } from "../../hadoop/counters";
import { OPEN_OUTPUT, type SideOutputs, type SideWriter } from "../../hadoop/multiple-outputs";
import { show, UsageError } from "../../support/usage";
import type { CounterLimits } from "./counter-limits";
import type { Write } from "./lifecycle";
import { Rejections, TaskLife } from "./rejections";
import type { Role } from "./stage";

/**
 * The context that one task is handed. It passes the task's calls on, for as long as the task
 * lasts.
 */
export class TaskContext {
  readonly context: Context & SideOutputs;
  readonly life: TaskLife;
  private readonly sideWriters = new Map<SideWriter, string>();

  constructor(
    shared: Context & SideOutputs,
    write: Write,
    counterLimits: CounterLimits,
    rejections: Rejections,
  ) {
    const life = (this.life = new TaskLife(rejections));
    const checkLimits = rejections.watch((counter: Counter, id: CounterId) =>
      counterLimits.add(counter, id),
    );
    const getCounter = (...id: CounterId): Counter => {
      const counter = shared.getCounter(...id);
      checkLimits(counter, id);
      return counter;
    };
    this.context = {
      ...shared,
      write: life.untilEnd("write", write),
      getCounter: life.untilEnd("getCounter", getCounter),
      [OPEN_OUTPUT]: (kind, name, writer) => {
        this.sideWriters.set(writer, name);
        return { write: life.untilEnd("write", shared[OPEN_OUTPUT](kind, name, writer).write) };
      },
    };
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
}
