import { Configuration } from "../hadoop/configuration";
import type { Job } from "./job";

/** What the tasks of one job share. */
export class JobSetup {
  readonly configuration: Configuration;
  readonly cacheFiles: readonly string[];

  /** The job's own settings win over the driver's. */
  constructor(configuration: Configuration, cacheFiles: readonly string[], job: Partial<Job>) {
    this.configuration = new Configuration(configuration);
    for (const [name, value] of new Configuration(job.configuration))
      this.configuration.set(name, value);
    this.cacheFiles = [...cacheFiles, ...(job.cacheFiles ?? [])];
  }
}
