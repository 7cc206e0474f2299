import { Buffer } from "node:buffer";
import { Console } from "node:console";
import { Writable } from "node:stream";
import { abort, log } from "./stdio";

/**
 * stdout is for records, and a line on stderr may pass for a report. So what the job prints goes to
 * the log.
 */
export function guardOutput(): void {
  const { stdout } = process;
  // Only a pipe or a terminal counts its bytes. Hadoop's is always a pipe.
  if (stdout.bytesWritten > 0) {
    abort(
      "Something was printed to stdout before runStreaming() was called, and Hadoop would take it for a record. " +
        "Print it with console.error(), or silence the package that prints it as it loads, as dotenv does without { quiet: true }.",
    );
  }
  // Below write(), so that it also holds for a function that was taken earlier:
  // const { log } = console.
  Object.assign(stdout, { _write: toLog, _writev: undefined });
  Object.assign(console, new Console(new Writable({ write: toLog })));
}

function toLog(chunk: Buffer | string, encoding: BufferEncoding, done: () => void): void {
  log((typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk).toString());
  done();
}
