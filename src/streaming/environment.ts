import { existsSync } from "node:fs";
import { basename } from "node:path";
import { canonicalName, Configuration } from "../hadoop/configuration";
import { INPUT_FILE, taskConfiguration } from "../hadoop/task-id";
import type { ChosenStage } from "./command-line";
import { abort } from "./stdio";

export const INPUT_FORMAT = "mapred.input.format.class";

/** Hadoop passes each setting as a variable, with `_` for all but ASCII letters and digits. */
export class StreamingConfiguration extends Configuration {
  private readonly variables = new Map(Object.entries(process.env));

  constructor(private readonly ofJob = new Configuration()) {
    super();
  }

  /** What the task has set wins over Hadoop's settings, and those over the job's. */
  override getRaw(name: string): string | null {
    const variable = canonicalName(name).replace(/[^A-Za-z0-9]/g, "_");
    return super.getRaw(name) ?? this.variables.get(variable) ?? this.ofJob.getRaw(name);
  }

  /** A variable's name cannot be turned back into a setting's, so Hadoop's own are not listed. */
  override *[Symbol.iterator](): Iterator<[string, string]> {
    const names = new Set([...this.ofJob, ...this.settings].map(([name]) => name));
    for (const name of names) yield [name, this.getRaw(name)!];
  }
}

/**
 * The settings that the job's code reads. In a pipe, a task is the first of its kind, as in a
 * driver.
 */
export function configurationOfTask(
  { job, role, previous }: ChosenStage,
  hadoop: Configuration,
): Configuration {
  const type = role === "reducer" ? "r" : "m";
  const ofJob = taskConfiguration(new Configuration(job.configuration), type, 0);
  // As in a driver, a later job of a pipeline has no input path.
  if (previous) return new WithoutInputPath(ofJob, () => null);
  if (role !== "mapper" || !combinesFiles(hadoop)) return new StreamingConfiguration(ofJob);
  return new WithoutInputPath(ofJob, () =>
    abort(`The mapper asked for its input path, but ${UNKNOWN_PATH}`),
  );
}

/**
 * Whether one mapper reads several files. Hadoop's variable for the path then names only one of
 * them.
 */
export function combinesFiles(hadoop: Configuration): boolean {
  return /\.Combine\w+InputFormat$/.test(hadoop.get(INPUT_FORMAT, ""));
}

export const UNKNOWN_PATH =
  "under CombineTextInputFormat one task reads several files, and Hadoop does not say which a line is from. " +
  "Use the default input format.";

class WithoutInputPath extends StreamingConfiguration {
  constructor(
    ofJob: Configuration,
    private readonly onAsked: () => null,
  ) {
    super(ofJob);
  }

  override getRaw(name: string): string | null {
    return canonicalName(name) === INPUT_FILE ? this.onAsked() : super.getRaw(name);
  }
}

/**
 * Hadoop lists a cache file by its URI, and links it into the task's folder by its fragment or its
 * name.
 */
export function localPathOf(uri: string): string {
  if (!URL.canParse(uri)) return uri;
  const { protocol, pathname, hash } = new URL(uri);
  const path = decodeURIComponent(pathname);
  return protocol === "file:" && existsSync(path)
    ? path
    : decodeURIComponent(hash.slice(1)) || basename(path);
}
