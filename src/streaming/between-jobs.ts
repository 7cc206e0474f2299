import type { Buffer } from "node:buffer";
import type { KeyValue } from "../core/values/pairs";
import { serializerOfTask, snapshotOf } from "../core/values/snapshotter";
import type { Snapshot } from "../core/values/tree";
import { mapInput } from "../jobs/task/inputs";
import { type Job, reduceTasksOf } from "../jobs/task/job";
import type { Input, Write } from "../jobs/task/lifecycle";
import { type Line, splitLines } from "../jobs/task/lines";
import { outputClassesOf } from "../jobs/task/output-classes";
import { messageOf } from "../support/usage";
import { malformed, readInput, writeLine } from "./stdio";
import { type Codec, codecFor, NULL, snapshotFrom } from "./wire";

// A job of a pipeline hands its pairs to the next as `label TAB key TAB value`. The label names the
// job. It also keeps a key that starts with a byte order mark from the start of a file, where
// Hadoop drops one.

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
    writeLine(`${labelOf(number)}\t${encode("key", key)}\t${encode("value", value)}`);
}

/** For the first line that job 0 reads, as when a command was copied and kept its number. */
export function checkIsRaw(line: Buffer): void {
  if (!new RegExp(`^${LABEL_START}\\d+\t`).test(line.toString("latin1"))) return;
  const remedy = "Pass the next job's number. Only a later job can have repeats: true";
  malformed(1, line, `it is a job's output, and job 0 reads raw input. ${remedy}`);
}

/** The stdin of the mapper of the job with this number. */
export function pairsFor(job: Job, number: number, previous: Job): Input {
  const writers = new Map([[labelOf(number - 1), codecsOf(previous)]]);
  if (job.repeats) writers.set(labelOf(number), codecsOf(job));
  const source = `job ${number - 1}${job.repeats ? ` or ${number}` : ""}`;

  function recordIn({ bytes, hasEnd }: Line): KeyValue {
    // What is left of a number would pass for another.
    if (!hasEnd) {
      throw new SyntaxError(`it has no line end, so the output of ${source} was cut off`);
    }
    const [label, ...fields] = bytes.toString("latin1").split("\t");
    const codecs = writers.get(label);
    if (codecs && fields.length === 2) {
      return { key: decode(codecs.key, fields[0]), value: decode(codecs.value, fields[1]) };
    }
    const wanted = `job ${number} reads only what the last stage of ${source} wrote`;
    const isOwn = !codecs && label === labelOf(number);
    throw new SyntaxError(
      isOwn
        ? `${wanted}. To run it again on its own output, give the job repeats: true`
        : `${wanted}, in Hadoop's default input format`,
    );
  }

  return mapInput(records(recordIn), (line) => `line ${line} of the output of ${source}`);
}

function* records(recordIn: (line: Line) => KeyValue): Generator<KeyValue> {
  let count = 0;
  for (const line of splitLines(readInput())) {
    count++;
    let record: KeyValue;
    try {
      record = recordIn(line);
    } catch (error) {
      malformed(count, line.bytes, messageOf(error));
    }
    yield record;
  }
}

function labelOf(number: number): string {
  return `${LABEL_START}${number}`;
}

function decode(codec: Codec, wire: string): Snapshot {
  return wire === NULL ? null : snapshotFrom(codec, codec.decode(wire), wire);
}

function codecsOf(job: Job): { key: Codec; value: Codec } {
  const classes = outputClassesOf(job, reduceTasksOf(job), true);
  return { key: codecFor(classes, "outputKey"), value: codecFor(classes, "outputValue") };
}
