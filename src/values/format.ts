import { inspect } from "node:util";
import { spacedHex } from "../hadoop/io/bytes-writable";
import { serialize } from "../hadoop/io/data-output";
import { isScalar } from "../hadoop/io/scalar";
import { isWritable } from "../hadoop/io/writable";
import { classOf, isObject } from "./classes";

const MAX_WIDTH = 100;

const OPTIONS = {
  depth: 4,
  breakLength: Infinity,
  compact: true,
  maxArrayLength: 20,
  maxStringLength: MAX_WIDTH,
};

/** An emoji may hold joiners and selectors, so it is matched whole and left alone. */
const INVISIBLE = /(\p{RGI_Emoji})|[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{DI}]--[ ]]/gv;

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

/** Escapes every character that a terminal would hide, or act on. */
export function visible(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(INVISIBLE, (character, emoji?: string) => {
    if (emoji) return emoji;
    if ("\t\n\r".includes(character)) return JSON.stringify(character).slice(1, -1);
    return character.length > 1 ? `\\u{${hexOf(character)}}` : `\\u${hexOf(character)}`;
  });
}

export function hexOf(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
}

/** Shortens a text in its middle, since both of its ends tend to matter. */
export function clip(text: string, width: number): string {
  if (text.length <= width) return text;
  const tail = Math.floor(width / 4);
  const clipped = `${text.slice(0, width - tail - 1)}…${text.slice(-tail)}`;
  return clipped.replace(/\p{Surrogate}/gu, "");
}

/** "1 write", "1,000 writes". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
