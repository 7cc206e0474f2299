import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { compareTexts } from "../../support/text";
import { UsageError } from "../../support/usage";

/**
 * The file itself, or those of a folder by name. Hadoop skips a name that starts with _ or a dot,
 * such as _SUCCESS.
 */
export function inputFilesIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path).filter((name) => !/^[_.]/.test(name));
  const files = names.sort(compareTexts).map((name) => join(path, name));
  const inner = files.find(isFolder);
  if (inner === undefined) return files;
  throw new UsageError(
    `Cannot read ${path}: it holds the folder ${inner}, and Hadoop reads only a folder's own files. Pass each folder by itself.`,
  );
}

export function noInputFiles(folder: string): UsageError {
  return new UsageError(
    `The folder ${folder} has no input files. A name that starts with _ or a dot does not count.`,
  );
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
