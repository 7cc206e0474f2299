import type { Buffer } from "node:buffer";
import type { KeyValue } from "../core/values/pairs";
import { serializerOfTask, snapshotOf } from "../core/values/snapshotter";
import type { Snapshot } from "../core/values/tree";
import { mapInput } from "../jobs/task/inputs";
import { type Job, reduceTasksOf } from "../jobs/task/job";
import type { Input, Write } from "../jobs/task/lifecycle";
import { splitLines } from "../jobs/task/lines";
import { outputClassesOf } from "../jobs/task/output-classes";
import { messageOf } from "../support/usage";
import { malformed, readInput, writeLine } from "./stdio";
import { type Codec, codecFor, NULL, snapshotFrom } from "./wire";

// A job of a pipeline hands its pairs to the next as `label TAB key TAB value`. The label names the
// job. It also keeps a key that starts with a byte order mark from the start of a file, where Hadoop drops one.

const LABEL_START = "#job";

/** Writes the output of the job with this number. */
export function toNextJob(job: Job, number: number): Write {
  const codecs = codecsOf(job);
  const rules = { serialize: serializerOfTask() };

  function encode(side: keyof typeof codecs, written: unknown): string {
    if (written === undefined) throw new TypeError(`The ${side} passed to write() is undefined.`);
    return written === null ? NULL : codecs[side].encode(written, snapshotOf(written, rules));
  }

  return (key, value) =>
    writeLine(`${LABEL_START}${number}\t${encode("key", key)}\t${encode("value", value)}`);
}

/** For the first line that job 0 reads, as when a command was copied and kept its number. */
export function checkIsRaw(line: Buffer): void {
  if (!new RegExp(`^${LABEL_START}\\d+\t`).test(line.toString("latin1"))) return;
  malformed(1, line, "it is a job's output, and job 0 reads raw input. Pass the next job's number");
}

/** A mapper's stdin, which the job with this number wrote. */
export function pairsFrom(job: Job, number: number): Input {
  return mapInput(
    recordsFrom(job, number),
    (line) => `line ${line} of the output of job ${number}`,
  );
}

function* recordsFrom(job: Job, number: number): Generator<KeyValue> {
  const codecs = codecsOf(job);
  let count = 0;
  for (const { bytes } of splitLines(readInput())) {
    count++;
    let record: KeyValue;
    try {
      const [key, value] = fieldsIn(bytes, number);
      record = { key: decode(codecs.key, key), value: decode(codecs.value, value) };
    } catch (error) {
      malformed(count, bytes, messageOf(error));
    }
    yield record;
  }
}

/** The key and the value in a line of the job with this number. */
function fieldsIn(line: Buffer, number: number): string[] {
  const [label, ...fields] = line.toString("latin1").split("\t");
  if (label === `${LABEL_START}${number}` && fields.length === 2) return fields;
  const wanted = `job ${number + 1} reads only what the last stage of job ${number} wrote`;
  throw new SyntaxError(`${wanted}, in Hadoop's default input format`);
}

function decode(codec: Codec, wire: string): Snapshot {
  return wire === NULL ? null : snapshotFrom(codec, codec.decode(wire), wire);
}

function codecsOf(job: Job): { key: Codec; value: Codec } {
  const classes = outputClassesOf(job, reduceTasksOf(job), true);
  return { key: codecFor(classes, "outputKey"), value: codecFor(classes, "outputValue") };
}
