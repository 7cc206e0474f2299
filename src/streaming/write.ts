import { Buffer } from "node:buffer";
import { classNameOf, classOf, isHidden } from "../core/values/kinds/classify";
import { ownText } from "../core/values/kinds/reflect";
import { unwrap } from "../core/values/plain";
import { print } from "../core/values/print";
import { snapshotOf } from "../core/values/snapshotter";
import { isNode, type Snapshot } from "../core/values/tree";
import { isScalar } from "../hadoop/io/scalar";
import { Text } from "../hadoop/io/text";
import type { Job } from "../jobs/task/job";
import type { Write } from "../jobs/task/lifecycle";
import { OutputType } from "../jobs/task/map-output-types";
import type { Role } from "../jobs/task/stage";
import { isBoolean, isObject, isString } from "../support/is";
import { show } from "../support/usage";
import { writeLine } from "./stdio";
import { binary, type Codec } from "./wire";

/** Writes for the next stage. */
export function toShuffle(job: Job, role: Role, keys: Codec, values: Codec): Write {
  const keyType = new OutputType("key", job.mapOutputKey);
  const valueType = new OutputType("value", job.mapOutputValue);
  return (key, value) => {
    const taken = snapshotOf(key);
    keyType.check(taken, role);
    valueType.check(snapshotOf(value), role);
    const line = `${keys.encode(key)}\t${values.encode(value)}`;
    if (job.anyKeyOrder || keepsItsOrder(taken)) return writeLine(line);
    throw new TypeError(
      `Hadoop sorts lines as bytes, which keeps the order of texts and numbers only, and not of the key ${print(taken)}. ` +
        "Write a text or a number; or, if the reducer does not depend on the order of its keys, set anyKeyOrder: true in the job.",
    );
  };
}

/** A subclass may have its own compareTo(). NullWritable is one key, and so has no order to lose. */
function keepsItsOrder(key: Snapshot): boolean {
  if (!isNode(key)) return typeof key === "string" || typeof key === "number";
  return key.type.kind === "scalar" ? key.type.holds !== "boolean" : key.type.id === "NullWritable";
}

/** Writes as TextOutputFormat does: a null side is left out, and two give no line. */
export const toOutput: Write = (key, value) => {
  const sides = [asText(key, "key"), asText(value, "value")].filter((side) => side !== undefined);
  if (sides.length > 0) writeLine(sides.join("\t"));
};

function asText(side: unknown, name: string): string | undefined {
  if (side === undefined) throw new TypeError(`The ${name} passed to write() is undefined.`);
  if (side === null || classNameOf(side) === "NullWritable") return undefined;
  const text = binary(contentToPrint(side));
  if (!/[\r\n]/.test(text)) return text;
  throw new RangeError(
    `The output ${name} ${show(side)} holds a line end (CR or LF), at which Hadoop Streaming would split the record.`,
  );
}

/** The toString() of an array would make one list of [[1, 2], [3]], and that of a Buffer would change its bytes. */
function contentToPrint(side: unknown): string | Uint8Array {
  if (side instanceof Text) return side.getBytes();
  if (Buffer.isBuffer(side)) return side;
  const isArray = classNameOf(side) === "Array";
  return (isArray ? undefined : ownText(side)) ?? JSON.stringify(side, keepWhole);
}

/** Rejects what JSON would drop or change. */
function keepWhole(_name: string, given: unknown): unknown {
  const part = isScalar(given) ? unwrap(snapshotOf(given)) : given;
  const isLeaf = part === null || isString(part) || isBoolean(part) || Number.isFinite(part);
  const isWhole = isObject(part)
    ? ["object", "array", "writable"].includes(classOf(part).kind) && !isHidden(part)
    : isLeaf;
  if (isWhole) return part;
  throw new TypeError(
    `The output holds ${show(given)}, which has no text of its own and is not JSON. Write a string, or give its class a toString().`,
  );
}
