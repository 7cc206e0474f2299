import { inspect } from "node:util";
import { spacedHex } from "../hadoop/io/bytes-writable";
import { serialize } from "../hadoop/io/data-output";
import { isScalar } from "../hadoop/io/scalar";
import { isWritable } from "../hadoop/io/writable";
import { isObject } from "../support/options";
import { clip, visible } from "../support/text";
import { classOf } from "./classes";

const MAX_WIDTH = 100;

const OPTIONS = {
  depth: 4,
  breakLength: Infinity,
  compact: true,
  maxArrayLength: 20,
  maxStringLength: MAX_WIDTH,
};

/** A value on one short line, with its class and with nothing invisible in it. */
export function format(value: unknown): string {
  return clip(visible(clip(render(value), 4 * MAX_WIDTH)), MAX_WIDTH);
}

export function formatCall(name: string, args: readonly unknown[]): string {
  return `${name}(${args.map(format).join(", ")})`;
}

function render(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (!isObject(value)) return inspect(value);
  const { name, kind, isHidden } = classOf(value);
  if (kind === "error") return `${name}(${JSON.stringify((value as Error).message)})`;
  try {
    if (isHidden && !(inspect.custom in value)) {
      const text = ownText(value) ?? (isWritable(value) && `bytes ${spacedHex(serialize(value))}`);
      if (text) return `${name}(${text})`;
    }
    return inspect(value, OPTIONS);
  } catch {
    // A user's toString or inspect method must not replace the verdict by its own error.
    return inspect(value, { ...OPTIONS, customInspect: false });
  }
}

/** What toString gives, unless it holds a default such as "[object Object]". */
export function ownText(value: unknown): string | undefined {
  if (!isObject(value)) return String(value);
  const text = typeof value.toString === "function" ? (value as Date).toString() : undefined;
  const isDefault = !isScalar(value) && /\[object \w+\]/.test(text ?? "");
  return isDefault ? undefined : text;
}
