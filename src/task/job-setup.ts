import { Configuration } from "../hadoop/configuration";
import { CounterLimits } from "./counter-limits";
import type { Job } from "./job";

/** What the tasks of one job share. */
export class JobSetup {
  readonly configuration: Configuration;
  readonly cacheFiles: readonly string[];
  readonly counterLimits: CounterLimits;

  /** The job's own settings win over the driver's. */
  constructor(configuration: Configuration, cacheFiles: readonly string[], job: Partial<Job>) {
    this.configuration = new Configuration(configuration);
    for (const [name, value] of new Configuration(job.configuration))
      this.configuration.set(name, value);
    this.counterLimits = new CounterLimits(this.configuration);
    this.cacheFiles = [...cacheFiles, ...(job.cacheFiles ?? [])];
  }
}
