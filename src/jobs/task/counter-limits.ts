import type { Configuration } from "../../hadoop/configuration";
import { checkCounterId, type CounterId } from "../../hadoop/counters";
import { show, UsageError } from "../../support/usage";

const LIMITS = [
  { setting: "mapreduce.job.counters.max", fallback: 120, noun: "counters" },
  { setting: "mapreduce.job.counters.groups.max", fallback: 50, noun: "counter groups" },
];

/**
 * Hadoop fails a job that has too many counters. It counts a few built-in ones too, which we do not
 * have.
 */
export class CounterLimits {
  private readonly counters = new Set<object>();
  private readonly groups = new Set<string>();

  constructor(private readonly configuration: Configuration) {}

  /** `counter` is the same object each time for one group and name. */
  add(counter: object, id: CounterId): void {
    if (this.counters.has(counter)) return;
    const [group, name] = checkCounterId(id);
    const counts = [this.counters.add(counter).size, this.groups.add(group).size];
    LIMITS.forEach(({ setting, fallback, noun }, i) => {
      const limit = this.configuration.getInt(setting, fallback);
      if (counts[i] <= limit) return;
      throw new UsageError(
        `With the counter ${show(group)}, ${show(name)}, the job has more than ${limit} ${noun}, and Hadoop would fail it. ` +
          `Write such totals as pairs, or raise ${setting}.`,
      );
    });
  }
}
