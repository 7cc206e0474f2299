import { Buffer } from "node:buffer";
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { splitLines } from "../jobs/task/lines";
import { merge } from "../support/merge";
import { messageOf } from "../support/usage";

/**
 * An item that can be kept as a line. The line has one character for each byte, and no line end.
 */
export interface Storable {
  readonly line: string;
}

export interface Sorting<T extends Storable> {
  readonly order: (a: T, b: T) => number;
  /** Makes an item again from its line. */
  readonly parse: (line: string) => T;
  /**
   * Is called for each item that goes to the disk. Only a new one, made from its line, is compared
   * after that.
   */
  readonly onStore?: (item: T) => void;
  /** How much memory the items of one run may take. */
  readonly runBytes: number;
  /** Is called whenever some lines have been written or read. */
  readonly onProgress: () => void;
}

/** What V8 takes for an item besides its line, and for each character of a line that was parsed. */
const BYTES = { item: 250, character: 3 };

/**
 * This many runs of one size are merged into one, which bounds the open files and their buffers.
 */
const RUNS_PER_MERGE = 64;

const CHUNK = 65536;

/** Sorts more items than fit in memory. Equal items keep their order. */
export function* sortOnDisk<T extends Storable>(
  items: Iterable<T>,
  sorting: Sorting<T>,
): Generator<T> {
  // Each run of level n + 1 is a merge of runs of level n, so a line is written once for each
  // level.
  const levels: Iterable<T>[][] = [];
  function store(sorted: Iterable<T>, level: number): void {
    const runs = (levels[level] ??= []);
    runs.push(throughFile(sorted, sorting));
    if (runs.length === RUNS_PER_MERGE) store(merge(runs.splice(0), sorting.order), level + 1);
  }

  let unsorted: T[] = [];
  let bytes = 0;
  for (const item of items) {
    unsorted.push(item);
    bytes += BYTES.item + BYTES.character * item.line.length;
    if (bytes < sorting.runBytes) continue;
    store(unsorted.sort(sorting.order), 0);
    unsorted = [];
    bytes = 0;
  }
  const oldestFirst = [...levels.reverse().flat(), unsorted.sort(sorting.order)];
  yield* merge(oldestFirst, sorting.order);
}

/** Writes the items to a file now. What it returns reads them back, once. */
function throughFile<T extends Storable>(items: Iterable<T>, sorting: Sorting<T>): Iterable<T> {
  const file = onDisk(openNameless);
  let text = "";
  const flush = (): void => {
    onDisk(() => writeFileSync(file, text, "latin1"));
    text = "";
    sorting.onProgress();
  };
  for (const item of items) {
    sorting.onStore?.(item);
    text += `${item.line}\n`;
    if (text.length >= CHUNK) flush();
  }
  flush();
  return itemsIn(file, sorting);
}

/** The file loses its name at once, so that not even a killed process leaves it behind. */
function openNameless(): number {
  const path = join(tmpdir(), `mrmock-sort-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}

function* itemsIn<T extends Storable>(file: number, sorting: Sorting<T>): Generator<T> {
  for (const { bytes } of splitLines(chunksOf(file, sorting.onProgress))) {
    yield sorting.parse(bytes.toString("latin1"));
  }
  closeSync(file);
}

function* chunksOf(file: number, onProgress: () => void): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK);
  let position = 0;
  for (;;) {
    const length = onDisk(() => readSync(file, buffer, 0, CHUNK, position));
    if (length === 0) return;
    position += length;
    onProgress();
    yield buffer.subarray(0, length);
  }
}

function onDisk<T>(action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new Error(
      `The sort cannot keep its files in ${tmpdir()}: ${messageOf(cause)}. ` +
        "Make room there, or choose a folder that can hold the task's input twice. " +
        'Hadoop overwrites TMPDIR, so set it in the stage\'s command: "env TMPDIR=/large/disk node job.js reduce".',
      { cause },
    );
  }
}
