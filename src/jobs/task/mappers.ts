import { show, UsageError } from "../../support/usage";
import type { Job } from "./job";

export type Mappers = Pick<Partial<Job>, "mapper" | "mappers">;

export function mapperFor({ mapper, mappers }: Mappers, path: string | undefined): unknown {
  return mappers ? mappers[mapperNameFor(Object.keys(mappers), path)] : mapper;
}

/** The name that is the path, or else the one that fits deepest in it. */
export function mapperNameFor(names: readonly string[], path: string | undefined): string {
  const fitting = path === undefined ? [] : namesFor(path, names);
  if (fitting.length === 1) return fitting[0];
  throw new UsageError(
    `Exactly one of the job's mappers (${names.join(", ")}) must be named for the input's path, a folder in it or its file, ` +
      `but ${path === undefined ? "this input has no path" : `${fitting.length} are for ${show(path)}`}. ` +
      "A home such as /user/ann fits no name.",
  );
}

function namesFor(path: string, names: readonly string[]): string[] {
  // Hadoop passes /data/users as file:/data/users, or as hdfs://cluster/data/users.
  const spellings = [path, path.replace(/^[a-z][a-z\d+.-]+:(\/\/[^/]*)?(?=\/)/i, "")];
  const exact = spellings.find((spelling) => names.includes(spelling));
  if (exact !== undefined) return [exact];

  // On HDFS, /user/ann is a home. It says nothing about the data in it.
  const belowHome = /^\/user\/[^/]+(\/.*)/s.exec(spellings[1])?.[1];
  const mostBelow = belowHome === undefined ? Infinity : segmentsIn(belowHome) - 1;
  const fits = names
    .map((name) => ({
      name,
      below: segmentsBelow(tidied(name), spellings),
      length: tidied(name).length,
    }))
    .filter(({ below }) => below < Infinity && below <= mostBelow)
    // Of two that end in one segment, as "users" and "data/users" may, the longer says more.
    .sort((a, b) => a.below - b.below || b.length - a.length);
  const [best] = fits;
  return fits
    .filter((it) => it.below === best.below && it.length === best.length)
    .map(({ name }) => name);
}

/**
 * How many segments of the path follow the last place where the name fits. It is Infinity if there
 * is none.
 */
function segmentsBelow(name: string, spellings: readonly string[]): number {
  const counts = spellings.flatMap(withFewerExtensions).map((path) => {
    const at = `/${path}/`.lastIndexOf(`/${name}/`);
    return at < 0 ? Infinity : segmentsIn(path.slice(at + name.length));
  });
  return Math.min(...counts);
}

/** For the end of a path, such as "/a/b". */
function segmentsIn(end: string): number {
  return end.split("/").length - 1;
}

/** in/a.csv.gz, in/a.csv and in/a. */
function withFewerExtensions(path: string): string[] {
  const shorter = path.replace(/(?<=[^/])\.[^./]*$/, "");
  return shorter === path ? [path] : [path, ...withFewerExtensions(shorter)];
}

/**
 * Without what Hadoop drops from a path: ./data/users/ is data/users, and file:///data is /data.
 */
function tidied(name: string): string {
  return name.replace(/^(\.\/|file:\/\/(?=\/))|\/$/g, "");
}
