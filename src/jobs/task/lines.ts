import { Buffer } from "node:buffer";

export interface Line {
  /** Without its line end. It may be a view of a chunk, and is valid only until the next line. */
  readonly bytes: Buffer;
  /** Where it starts, in bytes. */
  readonly offset: number;
  readonly hasEnd: boolean;
}

const LF = 10;
const CR = 13;
const BOM = Buffer.from("\uFEFF");

/** Lines end at LF, CR or CRLF, as in Hadoop's LineReader. With `keepsCr` they end at LF only. */
export function* splitLines(chunks: Iterable<Buffer>, keepsCr = false): Generator<Line> {
  let unfinished: Buffer[] = [];
  let position = 0;
  let offset = 0;
  let isAfterCr = false;
  for (const chunk of chunks) {
    let start = 0;
    for (let i = 0; i < chunk.length; i++) {
      const byte = keepsCr && chunk[i] === CR ? 0 : chunk[i];
      if (byte === CR || (byte === LF && !isAfterCr)) {
        const end = chunk.subarray(start, i);
        const bytes = unfinished.length > 0 ? Buffer.concat([...unfinished, end]) : end;
        unfinished = [];
        yield { bytes, offset, hasEnd: true };
      }
      if (byte === CR || byte === LF) offset = position + (start = i + 1);
      isAfterCr = byte === CR;
    }
    if (start < chunk.length) unfinished.push(Buffer.from(chunk.subarray(start)));
    position += chunk.length;
  }
  if (unfinished.length > 0) yield { bytes: Buffer.concat(unfinished), offset, hasEnd: false };
}

export function* splitAt(content: Buffer, delimiter: string): Generator<Line> {
  for (let offset = 0; offset < content.length;) {
    const found = content.indexOf(delimiter, offset);
    const end = found < 0 ? content.length : found;
    yield { bytes: content.subarray(offset, end), offset, hasEnd: found >= 0 };
    offset = end + Buffer.byteLength(delimiter);
  }
}

/** Hadoop drops one byte order mark at the very start, but counts it in the offsets. */
export function* withoutBom(lines: Iterable<Line>): Generator<Line> {
  for (const line of lines) {
    if (line.offset > 0 || !BOM.equals(line.bytes.subarray(0, BOM.length))) {
      yield line;
    } else if (line.hasEnd || line.bytes.length > BOM.length) {
      yield { ...line, bytes: line.bytes.subarray(BOM.length) };
    }
  }
}

/** The bytes before and after the first separator. Without one, all of them are the key. */
export function splitKeyValue(bytes: Buffer, separator: number): [key: Buffer, value: Buffer] {
  const found = bytes.indexOf(separator);
  const at = found < 0 ? bytes.length : found;
  return [bytes.subarray(0, at), bytes.subarray(at + 1)];
}
