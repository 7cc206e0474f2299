import { existsSync } from "node:fs";
import { basename } from "node:path";
import { canonicalName, Configuration, type Settings } from "../hadoop/configuration";

/** Hadoop passes each setting as a variable, with `_` for all but ASCII letters and digits. */
export class StreamingConfiguration extends Configuration {
  private readonly ofJob: Configuration;
  private readonly variables = new Map(Object.entries(process.env));

  constructor(ofJob: Settings | undefined) {
    super();
    this.ofJob = new Configuration(ofJob);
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

/** Hadoop lists a cache file by its URI, and links it into the task's folder by its fragment or its name. */
export function localPathOf(uri: string): string {
  if (!URL.canParse(uri)) return uri;
  const { protocol, pathname, hash } = new URL(uri);
  const path = decodeURIComponent(pathname);
  return protocol === "file:" && existsSync(path)
    ? path
    : decodeURIComponent(hash.slice(1)) || basename(path);
}
