import { Buffer } from "node:buffer";
import { readSync, writeSync } from "node:fs";
import { inspect } from "node:util";
import { messageOf, show } from "../support/usage";

// All of it is synchronous: a reducer's values are a synchronous iterable, and a write that
// blocks is the back-pressure.

const CHUNK = 65536;
const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** A pipe may be non-blocking, for instance once anything has touched process.stdin. */
function whenReady(attempt: () => number): number {
  for (let pause = 0.1; ; pause = Math.min(2 * pause, 20)) {
    try {
      return attempt();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(sleeper, 0, 0, pause);
    }
  }
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let at = 0; at < bytes.length;) at += whenReady(() => writeSync(descriptor, bytes, at));
}

/** Each chunk is valid until the next is asked for. */
export function* readInput(): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK);
  for (;;) {
    let length: number;
    try {
      length = whenReady(() => readSync(STDIN, buffer));
    } catch (error) {
      abort(`Cannot read the input: ${messageOf(error)}`);
    }
    if (length === 0) return;
    yield buffer.subarray(0, length);
  }
}

let unwritten = "";

/** `line` has one character for each byte. */
export function writeLine(line: string): void {
  unwritten += `${line}\n`;
  if (unwritten.length >= CHUNK) flush();
}

export function flush(): void {
  const bytes = Buffer.from(unwritten, "latin1");
  unwritten = "";
  try {
    writeAll(STDOUT, bytes);
  } catch (error) {
    const isFull = ["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException).code!);
    const cause = isFull ? "its disk is full" : "its pipe may be closed";
    abort(`Cannot write the output; ${cause}: ${messageOf(error)}`);
  }
}

/**
 * A line for Hadoop to act on. Line ends in the user's text are escaped, and the job may have left
 * a line open.
 */
export function report(line: string): void {
  writeAll(STDERR, Buffer.from(`\nreporter:${line.replace(/\r/g, "\\r").replace(/\n/g, "\\n")}\n`));
}

/** Text for the task's log. No line of it can pass for a report. */
export function log(text: string): void {
  writeAll(STDERR, Buffer.from(text.replace(/^(?=reporter:)/gm, " ")));
}

/** Ends the process at once, so that no catch in the job can turn lost records into a success. */
export function abort(message: string): never {
  log(`mrmock: ${message}\n`);
  flush();
  process.exit(1);
}

export function fail(error: unknown): never {
  abort(inspect(error));
}

export function malformed(number: number | undefined, line: Buffer, problem: string): never {
  const place = number === undefined ? "the line" : `line ${number},`;
  abort(`The input is malformed at ${place} ${show(line.toString())}: ${problem}`);
}
