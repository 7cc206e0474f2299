import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emissions, IntWritable, mockContext, Text, UsageError, VerificationError } from "mrmock";
import { snapshot as take } from "../../src/core/values/snapshot";
import { Snapshotter } from "../../src/core/values/snapshotter";

export const snapshot = (value) => take(value, new Snapshotter().rules);

/** Whether a verification would take `expected` for `actual`. */
export const isMatch = (expected, actual) => countIn(written([actual, 0]), expected) === 1;

/** The number of writes with this key. Unlike count(), it gives 0 where one only looks alike. */
export function countIn(mock, key) {
  try {
    return emissions(mock).count(key);
  } catch (error) {
    if (/^count\(\) found no/.test((error as Error).message)) return 0;
    throw error;
  }
}

/** A context that was given these pairs. */
export function written(...pairs) {
  const context = mockContext<any, any>();
  for (const [key, value] of pairs) context.write(key, value);
  return context;
}

/** A context that was given (word, 1) for each word, through one reused Text. */
export function wordsWritten(line) {
  const context = mockContext<any, any>();
  const word = new Text();
  for (const token of line.split(" ")) {
    word.set(token);
    context.write(word, new IntWritable(1));
  }
  return context;
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error as any;
  }
  throw new Error("Nothing was thrown.");
}

export function failureOf(action) {
  const error = thrownBy(action);
  if (!(error instanceof VerificationError)) throw error;
  return error;
}

export function misuseOf(action) {
  const error = thrownBy(action);
  if (!(error instanceof UsageError)) throw error;
  return error.message;
}

export function passes(action) {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof VerificationError) return false;
    throw error;
  }
}

/**
 * Call it at the top of a test file. It returns a function that saves a file and returns its path.
 */
export function temporaryFiles() {
  const folder = mkdtempSync(join(tmpdir(), "mrmock-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export class Bean {
  constructor(
    public name: any = "",
    public weight: any = 0,
  ) {}

  write(out) {
    out.writeUTF(this.name);
    out.writeFloat(this.weight);
  }

  readFields(input) {
    this.name = input.readUTF();
    this.weight = input.readFloat();
  }
}

/** A Writable whose one field is private. */
export class Sealed {
  #n;
  constructor(n = 0) {
    this.#n = n;
  }
  write(out) {
    out.writeInt(this.#n);
  }
  readFields(input) {
    this.#n = input.readInt();
  }
}
