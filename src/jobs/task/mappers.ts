import { show, UsageError } from "../../support/usage";
import type { Job } from "./job";

export type Mappers = Pick<Partial<Job>, "mapper" | "mappers">;

export function mapperFor({ mapper, mappers }: Mappers, path: string | undefined): unknown {
  return mappers ? mappers[mapperNameFor(Object.keys(mappers), path)] : mapper;
}

/** The name that is the path, or else the one that is a segment of it. */
export function mapperNameFor(names: readonly string[], path: string | undefined): string {
  const fitting = path === undefined ? [] : namesFor(path, names);
  if (fitting.length === 1) return fitting[0];
  throw new UsageError(
    `Exactly one of the job's mappers (${names.join(", ")}) must be named for the input's path or a segment of it, ` +
      `but ${path === undefined ? "this input has no path" : `${fitting.length} are for ${show(path)}`}.`,
  );
}

function namesFor(path: string, names: readonly string[]): string[] {
  // Hadoop passes /data/users as file:/data/users, or as hdfs://cluster/data/users.
  const spellings = [path, path.replace(/^[a-z][a-z\d+.-]+:(\/\/[^/]*)?(?=\/)/i, "")];
  const exact = spellings.find((spelling) => names.includes(spelling));
  if (exact !== undefined) return [exact];
  return names.filter((name) => spellings.some((it) => `/${it}/`.includes(`/${tidied(name)}/`)));
}

/** Without what Hadoop drops from a path: ./data/users/ is data/users, and file:///data is /data. */
function tidied(name: string): string {
  return name.replace(/^(\.\/|file:\/\/(?=\/))|\/$/g, "");
}
