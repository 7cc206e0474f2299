import { Buffer } from "node:buffer";
import { classNameOf, classOf, isPlainObject } from "../core/values/kinds/classify";
import { Snapshotter } from "../core/values/snapshotter";
import { isWritableNode } from "../core/values/tree";
import { bytesWrittenBy, construct, readBack } from "../core/values/writables/round-trip";
import { SerializedWritable } from "../core/values/writables/serialize";
import { DataInputBuffer } from "../hadoop/io/data-input";
import { serialize } from "../hadoop/io/data-output";
import { DoubleWritable } from "../hadoop/io/floats";
import { LongWritable } from "../hadoop/io/integers";
import { HOLDS, isScalar, type Scalar } from "../hadoop/io/scalar";
import { Text } from "../hadoop/io/text";
import { isBuiltIn, type Writable, type WritableClass } from "../hadoop/io/writable";
import { show } from "../support/usage";

// Between stages a record is `key TAB value`. Neither side holds a tab, a line end or any byte
// below them, so sorting whole lines, as sort(1) does, is the same as sorting keys.

/** Turns one side of a record into a string with one character for each byte, and back. */
export interface Codec {
  encode(value: unknown): string;
  /** It throws if no value gives this text. */
  decode(wire: string): unknown;
}

export function codecFor(side: "key" | "value", type: WritableClass | undefined): Codec {
  if (!type) return jsonCodec(side);
  if (type === Text) {
    return {
      encode: (text) => escape(binary((text as Text).getBytes())),
      decode: (wire) => new Text(unescape(wire)),
    };
  }
  const sample = construct(type);
  const holds = isBuiltIn(type) && isScalar(sample) ? sample[HOLDS] : undefined;
  const make = type as new (value?: unknown) => Scalar;
  if (holds === "integer") {
    const { encode, decode } = side === "key" ? SORTED_INTEGER : { encode: String, decode: BigInt };
    const parse = typeof (sample as Scalar).get() === "bigint" ? BigInt : Number;
    return exact(
      (value) => encode(BigInt((value as Scalar<number>).get())),
      (wire) => new make(parse(decode(wire))),
    );
  }
  if (side === "key" && (holds === "float" || holds === "double")) {
    return exact(
      (value) => SORTED_DOUBLE.encode((value as Scalar).get()),
      (wire) => new make(SORTED_DOUBLE.decode(wire)),
    );
  }
  // A snapshot checks the Writable, as it does for a mock.
  const snapshotter = new Snapshotter();
  return {
    encode(value) {
      const node = snapshotter.argument(value, "write", side);
      const bytes = isWritableNode(node) ? node.bytes : bytesWrittenBy(value as Writable);
      return Buffer.from(bytes, "latin1").toString("base64");
    },
    decode(wire) {
      const bytes = binary(BASE64.decode(wire) as Buffer);
      const value = readBack(type, bytes);
      // The reducer must get these very bytes, and not those of a second round trip.
      return isBuiltIn(type) ? value : new SerializedWritable(classOf(value), bytes, bytes);
    },
  };
}

// A numeric key is 16 hexadecimal digits, which sort as the numbers do in Hadoop.
const SIGN = 1n << 63n;

const SORTED_INTEGER = {
  encode: (integer: bigint): string => (integer + SIGN).toString(16).padStart(16, "0"),
  decode: (wire: string): bigint => BigInt(`0x${wire}`) - SIGN,
};

/** Read as an integer, a double's bits sort as it does, once those of a negative one are flipped. */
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

const BASE64 = exact(
  (bytes) => (bytes as Buffer).toString("base64"),
  (wire) => Buffer.from(wire, "base64"),
);

/** Number() and Buffer.from() take almost anything, so what they give is encoded again to check it. */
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

/* eslint-disable no-control-regex */

/** Each byte up to 0x10 becomes 0x10 and a letter, which keeps the order of the bytes. */
function escape(bytes: string): string {
  return bytes.replace(/[\0-\x10]/g, (byte) =>
    String.fromCharCode(0x10, 0x40 + byte.charCodeAt(0)),
  );
}

function unescape(wire: string): Buffer {
  if (/[\0-\x0f]|\x10(?![@-P])/.test(wire))
    throw new SyntaxError("it has a stray tab or control byte");
  const bytes = wire.replace(/\x10(.)/g, (_, letter: string) =>
    String.fromCharCode(letter.charCodeAt(0) - 0x40),
  );
  return Buffer.from(bytes, "latin1");
}

/** JSON would not keep the order of keys, so a string key is `'` and its bytes, and a number `#` and its digits. */
function jsonCodec(side: "key" | "value"): Codec {
  return {
    encode(value) {
      if (side === "key" && typeof value === "number") return `#${SORTED_DOUBLE.encode(value)}`;
      const isText = side === "key" && typeof value === "string" && value.isWellFormed();
      return isText ? `'${escape(binary(value))}` : binary(toJson(value, side));
    },
    decode(wire): unknown {
      if (side === "key" && wire.startsWith("#")) return SORTED_DOUBLE.decode(wire.slice(1));
      return side === "key" && wire.startsWith("'")
        ? unescape(wire.slice(1)).toString()
        : JSON.parse(unescape(wire).toString());
    },
  };
}

/** Rejects what JSON.stringify would change. A key's fields are sorted, so that equal keys meet. */
function toJson(value: unknown, side: "key" | "value"): string {
  if (value === null || typeof value === "string" || typeof value === "boolean") {
    return JSON.stringify(value);
  }
  if (typeof value === "number" && !Number.isNaN(value)) {
    return Object.is(value, -0) ? "-0" : String(value).replace("Infinity", "1e999");
  }
  if (classNameOf(value) === "Array") {
    return `[${Array.from(value as unknown[], (item) => toJson(item, side)).join()}]`;
  }
  if (isPlainObject(value) && Object.keys(value).length === Reflect.ownKeys(value).length) {
    const names = side === "key" ? Object.keys(value).sort() : Object.keys(value);
    return `{${names.map((name) => `${JSON.stringify(name)}:${toJson(value[name], side)}`).join()}}`;
  }
  const option = side === "key" ? "mapOutputKey" : "mapOutputValue";
  throw new TypeError(
    `The map output's ${side} holds ${show(value)}, which is not plain JSON. ` +
      `Write a Writable, and name its class as the job's ${option}.`,
  );
}
