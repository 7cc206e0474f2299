import { Buffer } from "node:buffer";
import { classNameOf, classOf, isHidden } from "../core/values/kinds/classify";
import { ownText } from "../core/values/kinds/reflect";
import { TRAITS } from "../core/values/kinds/traits";
import { unwrap } from "../core/values/plain";
import { snapshotOf } from "../core/values/snapshotter";
import { isScalar } from "../hadoop/io/scalar";
import { Text } from "../hadoop/io/text";
import type { Write } from "../jobs/task/lifecycle";
import { isBoolean, isObject, isString } from "../support/is";
import { show } from "../support/usage";
import { writeLine } from "./stdio";
import { binary } from "./wire";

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

/**
 * The toString() of an array would make one list of [[1, 2], [3]], and that of a Buffer would
 * change its bytes.
 */
function contentToPrint(side: unknown): string | Uint8Array {
  if (side instanceof Text) return side.getBytes();
  if (Buffer.isBuffer(side)) return side;
  const isArray = classNameOf(side) === "Array";
  return (isArray ? undefined : ownText(side)) ?? JSON.stringify(side, keepWhole);
}

/** Rejects what JSON would drop or change. */
function keepWhole(this: unknown, _name: string, given: unknown): unknown {
  // Nothing is lost with a field that has no value.
  if (given === undefined && !Array.isArray(this)) return undefined;
  const part = isScalar(given) ? unwrap(snapshotOf(given)) : given;
  if (isObject(part) ? isWholeInJson(part) : isJsonLeaf(part)) return part;
  throw new TypeError(
    `The output holds ${show(given)}, which has no text of its own and is not JSON. Write a string, or give its class a toString().`,
  );
}

function isWholeInJson(part: object): boolean {
  const { kind } = classOf(part);
  // A Writable of the user's is printed by its fields.
  return (TRAITS[kind].isProperties || kind === "writable") && !isHidden(part);
}

function isJsonLeaf(part: unknown): boolean {
  return part === null || isString(part) || isBoolean(part) || Number.isFinite(part);
}
