import { checkAmount, checkCounterId, type Counter, type CounterId } from "../hadoop/counters";
import { checkString } from "../hadoop/io/checks";
import { show } from "../support/usage";
import { report } from "./stdio";

const INTERVAL_MS = 1000;

/** Tells Hadoop the counters and the status. Increments are gathered, and sent once a second. */
export class Reporting {
  status = "";
  private readonly counters = new Map<string, Counter>();
  private readonly unsent = new Map<string, number>();
  private lastSent = 0;
  private lastAlive = Date.now();

  counter(id: CounterId): Counter {
    const [group, name] = checkCounterId(id);
    if (group.includes(",") || name.includes(",")) {
      throw new RangeError(
        `The counter ${show(group)}, ${show(name)} has a comma in its name. Hadoop Streaming would drop its updates.`,
      );
    }
    const label = `${group},${name}`;
    return this.counters.get(label) ?? this.create(label, group, name);
  }

  setStatus(status: string): void {
    this.status = checkString(status, "setStatus()");
    report(`status:${status}`);
  }

  /** Streaming has no line for progress, but any report shows that the task is alive. */
  progress(): void {
    if (this.isDue()) report(`status:${this.status}`);
  }

  /**
   * For each record. Hadoop kills a task after 600 silent seconds, and a slow job may not fill a
   * buffer in that time.
   */
  keepAlive(): void {
    const now = Date.now();
    if (now - this.lastAlive < INTERVAL_MS) return;
    this.lastAlive = now;
    report(`status:${this.status}`);
  }

  sendCounters(): void {
    for (const [label, amount] of this.unsent) report(`counter:${label},${amount}`);
    this.unsent.clear();
  }

  private create(label: string, group: string, name: string): Counter {
    let value = 0;
    const add = (amount: number): void => {
      value = checkAmount(value + amount);
      this.unsent.set(label, (this.unsent.get(label) ?? 0) + amount);
      if (this.isDue()) this.sendCounters();
    };
    const counter: Counter = {
      increment: (amount = 1) => add(checkAmount(amount)),
      setValue: (target) => add(checkAmount(target) - value),
      getValue: () => value,
      getName: () => name,
      getGroupName: () => group,
    };
    this.counters.set(label, counter);
    this.unsent.set(label, 0);
    return counter;
  }

  private isDue(): boolean {
    const now = Date.now();
    if (now - this.lastSent < INTERVAL_MS) return false;
    this.lastSent = now;
    return true;
  }
}
