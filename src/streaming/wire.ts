import { Buffer } from "node:buffer";
import { classOf } from "../core/values/kinds/classify";
import { snapshotOf } from "../core/values/snapshotter";
import type { Snapshot, WritableNode } from "../core/values/tree";
import { bytesWrittenBy, construct, readBack } from "../core/values/writables/round-trip";
import { SerializedWritable } from "../core/values/writables/serialize";
import { DataInputBuffer } from "../hadoop/io/data-input";
import { serialize } from "../hadoop/io/data-output";
import { DoubleWritable } from "../hadoop/io/floats";
import { LongWritable } from "../hadoop/io/integers";
import { HOLDS, isScalar, type Scalar } from "../hadoop/io/scalar";
import { Text, wellFormed } from "../hadoop/io/text";
import { isBuiltIn, type Writable, type WritableClass } from "../hadoop/io/writable";
import type { Job } from "../jobs/task/job";
import { show } from "../support/usage";
import { type Declaration, parseData, stringifyData } from "./plain-data";

// How a key or a value is spelled between stages. No spelling holds a tab, a line end or any byte
// below them, so sorting whole lines, as sort(1) does, is the same as sorting their first fields.
//
// A Text is its bytes, with those up to 0x10 escaped. A numeric key is 16 hexadecimal digits that
// sort as the numbers do, and an integer value is decimal. Any other Writable is Base64. Plain data
// is in the format of the package devalue, but a plain key that Hadoop sorts starts with ' or #.

/** Turns one side of a record into a string with one character for each byte, and back. */
export interface Codec {
  /** `taken` is the snapshot of the value. */
  encode(value: unknown, taken?: Snapshot): string;
  /** It throws if no value gives this text. */
  decode(wire: string): unknown;
  /** The snapshot of what `decode` gave for this text, if snapshotOf() would not do. */
  snapshot?(decoded: unknown, wire: string): Snapshot;
}

/** For the side of a job's pairs whose class that field of `job` declares. */
export function codecFor(job: Pick<Job, Declaration>, declaration: Declaration): Codec {
  const type = job[declaration];
  if (!type) return dataCodec(declaration);
  if (type === Text) return TEXT;
  if (!isBuiltIn(type)) return ownWritableCodec(type);
  const sample = construct(type);
  return (
    (isScalar(sample) && numberCodec(declaration.endsWith("Key") ? "key" : "value", sample)) ||
    builtInCodec(type)
  );
}

/** The snapshot of a value that `codec` has decoded from `wire`. */
export function snapshotFrom(codec: Codec, decoded: unknown, wire: string): Snapshot {
  return codec.snapshot ? codec.snapshot(decoded, wire) : snapshotOf(decoded);
}

/**
 * Stands for null under any codec. None writes it: an escape is never followed by a small letter.
 */
export const NULL = "\x10null";

const TEXT: Codec = {
  encode: (text) => escape(binary((text as Text).getBytes())),
  decode: (wire) => new Text(unescape(wire)),
};

/** A number as a key sorts as it does in Hadoop. An integer as a value is decimal. */
function numberCodec(side: "key" | "value", sample: Scalar): Codec | undefined {
  const holds = sample[HOLDS];
  const Class = sample.constructor as new (value: unknown) => Scalar;
  if (holds === "integer") {
    const { encode, decode } = side === "key" ? SORTED_INTEGER : { encode: String, decode: BigInt };
    const parse = typeof sample.get() === "bigint" ? BigInt : Number;
    return exact(
      (value) => encode(BigInt((value as Scalar<number>).get())),
      (wire) => new Class(parse(decode(wire))),
    );
  }
  if (side === "value" || holds === "boolean") return undefined;
  return exact(
    (value) => SORTED_DOUBLE.encode((value as Scalar).get()),
    (wire) => new Class(SORTED_DOUBLE.decode(wire)),
  );
}

function builtInCodec(type: WritableClass): Codec {
  return {
    encode: (value) => BASE64.encode(bytesWrittenBy(value as Writable)),
    decode: (wire) => readBack(type, BASE64.decode(wire) as string),
  };
}

/**
 * The reducer must get the very bytes that the mapper wrote, and not those of a second round trip.
 */
function ownWritableCodec(type: WritableClass): Codec {
  return {
    encode: (_value, taken) => BASE64.encode((taken as WritableNode).bytes),
    decode: builtInCodec(type).decode,
    snapshot(decoded, wire) {
      // decode() has checked this text.
      const bytes = Buffer.from(wire, "base64").toString("latin1");
      return new SerializedWritable(classOf(decoded as Writable), bytes, bytes);
    },
  };
}

function dataCodec(declaration: Declaration): Codec {
  return {
    encode: (data) => encodeText(stringifyData(data, declaration)),
    decode: (wire) => parseData(decodeText(wire)),
  };
}

/**
 * For a plain key that Hadoop sorts: a string is `'` and its bytes, and a number `#` and its
 * digits.
 */
export const SORTED_PLAIN_KEY: Codec = {
  encode: (key) =>
    typeof key === "string" ? `'${encodeText(wellFormed(key))}` : `#${SORTED_DOUBLE.encode(key)}`,
  decode(wire) {
    // Through a buffer, since V8 would make the key a slice, which keeps its whole line alive.
    if (wire.startsWith("'")) return unescape(wire.slice(1)).toString();
    if (wire.startsWith("#")) return SORTED_DOUBLE.decode(wire.slice(1));
    throw new SyntaxError(`no stage writes ${show(wire)}`);
  },
};

// A numeric key is 16 hexadecimal digits, which sort as the numbers do in Hadoop.
const SIGN = 1n << 63n;

const SORTED_INTEGER = {
  encode: (integer: bigint): string => (integer + SIGN).toString(16).padStart(16, "0"),
  decode: (wire: string): bigint => BigInt(`0x${wire}`) - SIGN,
};

/**
 * Read as an integer, a double's bits sort as it does, once those of a negative one are flipped.
 */
const flipped = (bits: bigint): bigint => (bits < 0n ? bits ^ (SIGN - 1n) : bits);

const SORTED_DOUBLE = exact(
  (double) =>
    SORTED_INTEGER.encode(
      flipped(new DataInputBuffer(serialize(new DoubleWritable(double as number))).readLong()),
    ),
  (wire) =>
    new DataInputBuffer(
      serialize(new LongWritable(flipped(SORTED_INTEGER.decode(wire)))),
    ).readDouble(),
);

/** As exact() would make it, but with one buffer less, since a sort decodes each key twice. */
const BASE64: Codec = {
  encode: (bytes) => Buffer.from(bytes as string, "latin1").toString("base64"),
  decode(wire) {
    const bytes = Buffer.from(wire, "base64");
    if (bytes.toString("base64") !== wire) throw new SyntaxError(`no stage writes ${show(wire)}`);
    return bytes.toString("latin1");
  },
};

/** Number() and BigInt() take almost anything, so what they give is encoded again to check it. */
function exact(encode: Codec["encode"], parse: Codec["decode"]): Codec {
  return {
    encode,
    decode(wire) {
      const value = parse(wire);
      if (encode(value) !== wire) throw new SyntaxError(`no stage writes ${show(wire)}`);
      return value;
    },
  };
}

export function binary(content: string | Uint8Array): string {
  return Buffer.from(content).toString("latin1");
}

/** Nearly every text has none, and is then its own spelling. */
const NOT_PRINTABLE_ASCII = /[^ -~]/;

function encodeText(text: string): string {
  return NOT_PRINTABLE_ASCII.test(text) ? escape(binary(text)) : text;
}

function decodeText(wire: string): string {
  return NOT_PRINTABLE_ASCII.test(wire) ? unescape(wire).toString() : wire;
}

/* eslint-disable no-control-regex */

/** Each byte up to 0x10 becomes 0x10 and a letter, which keeps the order of the bytes. */
function escape(bytes: string): string {
  return bytes.replace(/[\0-\x10]/g, (byte) =>
    String.fromCharCode(0x10, 0x40 + byte.charCodeAt(0)),
  );
}

function unescape(wire: string): Buffer {
  if (/[\0-\x0f]|\x10(?![@-P])/.test(wire)) {
    throw new SyntaxError("it has a stray tab or control byte");
  }
  const bytes = wire.replace(/\x10(.)/g, (_, letter: string) =>
    String.fromCharCode(letter.charCodeAt(0) - 0x40),
  );
  return Buffer.from(bytes, "latin1");
}
