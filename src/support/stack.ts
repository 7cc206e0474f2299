import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A captured stack. V8 formats it, and a runner maps it to TypeScript, only when it is read. */
export interface Site {
  stack?: string;
}

const OUR_FOLDER = dirname(__dirname) + sep;

// Looking up a global is slow inside Jest's sandbox.
const errors = Error;

/** Captures the `depth` frames below the call of `callee`. */
export function captureSite(callee: (...args: never[]) => unknown, depth: number): Site {
  const site = {};
  const limit = errors.stackTraceLimit;
  errors.stackTraceLimit = depth;
  errors.captureStackTrace(site, callee);
  errors.stackTraceLimit = limit;
  return site;
}

function framesOf(site: Site): string[] {
  return (site.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line));
}

/** The frames from the user's first one on, without ours. */
function userFrames(site: Site): string[] {
  const others = framesOf(site).filter((frame) => !frame.includes(OUR_FOLDER));
  const first = others.findIndex(isInFile);
  return first < 0 ? [] : others.slice(first);
}

function isInFile(frame: string): boolean {
  return /:\d+:\d+\)?$/.test(frame) && !/[( ]node:/.test(frame);
}

/** The user's file and line, relative to the working folder if it is inside it. */
export function locate(site: Site | undefined): string | undefined {
  const frame = site && userFrames(site)[0];
  const match = frame && /^\s+at (?:async )?(?:.*? \((?=.*\)$))?(.+):(\d+):\d+\)?$/.exec(frame);
  if (!match) return undefined;
  const file = match[1].startsWith("file:") ? fileURLToPath(match[1]) : match[1];
  const near = isAbsolute(file) ? relative(process.cwd(), file) : file;
  return `${near.startsWith("..") ? file : near}:${match[2]}`;
}

/** Makes the error's stack start at the user's line, so that a runner shows that line. */
export function startAtUser(error: Error, site: Site = captureSite(startAtUser, Infinity)): void {
  const ofUser = userFrames(site);
  const frames = ofUser.length > 0 ? ofUser : framesOf(site);
  error.stack = [`${error.name}: ${error.message}`, ...frames.slice(0, 10)].join("\n");
}
