import { type Buffer, isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { gunzipSync } from "node:zlib";
import { Configuration, type Settings } from "../../hadoop/configuration";
import type { Pair } from "../../hadoop/context";
import { LongWritable } from "../../hadoop/io/integers";
import { Text } from "../../hadoop/io/text";
import { checkOptions } from "../../support/arguments";
import { isBoolean, isObject } from "../../support/is";
import { DEFAULT_MAX_BYTES } from "../../support/limits";
import { messageOf, show, UsageError } from "../../support/usage";
import { inputFilesIn, noInputFiles } from "./input-files";
import { type Line, splitAt, splitKeyValue, splitLines, withoutBom } from "./lines";

/** How an input file is read. */
export interface ReadOptions {
  /** Reads as KeyValueTextInputFormat does: the key is the text before the first tab. */
  keyValue?: boolean;
  /** Passes on bytes that are not UTF-8, as Hadoop does, instead of rejecting the file. */
  raw?: boolean;
  /** May set another record delimiter or key separator. A driver's own is used otherwise. */
  configuration?: Settings;
}

export const DELIMITER = "textinputformat.record.delimiter";
const SEPARATOR = "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
const OPTIONS = { keyValue: isBoolean, raw: isBoolean, configuration: isObject };
const MAX_BYTES = 2 ** 28;
const TOO_LARGE = "it holds more than the limit of 256 MiB. Test with a sample of it.";

/**
 * The (offset, line) pairs that TextInputFormat gives a mapper. A `.gz` file is unpacked. Of a
 * folder, it reads the files in the order of their names.
 * @example
 * for (const [offset, line] of readRecords("sample.txt")) mapper.map(offset, line, context);
 */
export function readRecords(
  path: string,
  options: ReadOptions & { keyValue: true },
): Pair<Text, Text>[];
export function readRecords(
  path: string,
  options?: ReadOptions & { keyValue?: false },
): Pair<LongWritable, Text>[];
export function readRecords(path: string, options?: ReadOptions): Pair<LongWritable | Text, Text>[];
export function readRecords(path: string, options: ReadOptions = {}): Pair[] {
  const files = inputFilesIn(path);
  if (files.length === 0) throw noInputFiles(path);
  return openFiles(path, files, options).flatMap((records) => [...records]);
}

/** What V8 takes for a record besides its text, roughly. */
const RECORD_BYTES = 200;

/** Reads and checks all files of one path at once, and makes the records of each on demand. */
export function openFiles(
  path: string,
  files: readonly string[],
  options: ReadOptions,
): Iterable<Pair<unknown, Text>>[] {
  checkOptions("An input file", options, OPTIONS);
  const configuration = new Configuration(options.configuration);
  const delimiter = configuration.get(DELIMITER);
  // Hadoop uses only the low byte of the separator's first character.
  const separator = (configuration.get(SEPARATOR) || "\t").charCodeAt(0) & 0xff;
  let room = 1.5 * DEFAULT_MAX_BYTES;
  return files.map((file) => {
    const content = readContent(file);
    const lines = (): Iterable<Line> =>
      withoutBom(delimiter ? splitAt(content, delimiter) : splitLines([content]));
    room = roomAfter(path, lines(), room - content.length);
    if (!options.raw) checkUtf8(file, content, lines);
    return toRecords(lines(), options.keyValue ? separator : undefined);
  });
}

/** Throws if there is none. Node would abort, and take the test runner with it. */
function roomAfter(path: string, lines: Iterable<Line>, room: number): number {
  let left = room;
  for (const iterator = lines[Symbol.iterator](); !iterator.next().done;) {
    left -= RECORD_BYTES;
    if (left >= 0) continue;
    throw new UsageError(
      `Cannot read ${path}: its records would not fit the heap. Test with a sample of it, or raise Node's --max-old-space-size.`,
    );
  }
  return left;
}

function* toRecords(
  lines: Iterable<Line>,
  separator: number | undefined,
): Generator<Pair<unknown, Text>> {
  for (const { bytes, offset } of lines) {
    if (separator === undefined) {
      yield [new LongWritable(offset), new Text(bytes)];
    } else {
      const [key, value] = splitKeyValue(bytes, separator);
      yield [new Text(key), new Text(value)];
    }
  }
}

/** Hadoop knows a compressed file by its name. */
const COMPRESSIONS = new Map(
  Object.entries({
    ".bz2": "bzip2",
    ".deflate": "deflate",
    ".snappy": "Snappy",
    ".lz4": "LZ4",
    ".lzo": "LZO",
    ".zst": "Zstandard",
    ".zip": "zip",
    ".xz": "xz",
  }),
);

function readContent(path: string): Buffer {
  try {
    if (statSync(path).size > MAX_BYTES) throw new RangeError(TOO_LARGE);
    const compression = COMPRESSIONS.get(extname(path));
    if (compression) {
      throw new Error(`it is compressed with ${compression}. Unpack it, or compress it with gzip.`);
    }
    const content = readFileSync(path);
    return path.endsWith(".gz") ? gunzipSync(content, { maxOutputLength: MAX_BYTES }) : content;
  } catch (cause) {
    const { code = "" } = cause as { code?: string };
    let problem = code === "ERR_BUFFER_TOO_LARGE" ? TOO_LARGE : messageOf(cause);
    if (code.startsWith("Z_")) problem = `it is not valid gzip (${problem}).`;
    if (code === "ENOENT") {
      problem = `there is no such file (ENOENT). A relative path starts at ${process.cwd()}.`;
    }
    throw new UsageError(`Cannot read ${path}: ${problem}`, { cause });
  }
}

/**
 * Without a byte order mark, Latin text in UTF-16 is valid UTF-8 with a NUL at every other byte.
 */
const UTF_16 = /^(\xff\xfe|\xfe\xff|([^\0]\0){2,}$|(\0[^\0]){2,}$)/;

function checkUtf8(path: string, content: Buffer, lines: () => Iterable<Line>): void {
  const reject = (line: number, cause: string): never => {
    throw new UsageError(
      `${path}, line ${line}, is not UTF-8: ${cause}. Hadoop would pass its bytes on undecoded. ` +
        "Save the file as UTF-8, or pass { raw: true } to get the bytes.",
    );
  };
  const start = content.toString("latin1", 0, 16);
  if (UTF_16.test(start)) reject(1, "the file looks like UTF-16");
  if (isUtf8(content)) return;
  if (start.startsWith("\x1f\x8b")) reject(1, "the file is gzip, which is unpacked only as *.gz");
  let number = 1;
  for (const { bytes } of lines()) {
    if (!isUtf8(bytes)) {
      reject(number, `it reads ${show(bytes.toString())}, and may be in GBK or Windows-1252`);
    }
    number++;
  }
}
