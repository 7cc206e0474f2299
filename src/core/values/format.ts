import { Buffer } from "node:buffer";
import { inspect } from "node:util";
import type { Pair } from "../../hadoop/context";
import { INSPECT } from "../../hadoop/io/built-in";
import { spacedHex } from "../../hadoop/io/bytes-writable";
import { isScalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { clip, formatCount, visible } from "../../support/text";
import { classNameOf, classOf } from "./classes";
import { field, fieldsOf, isList, membersOf, ownText } from "./content";
import { Encoded } from "./encoded";
import { isMatcher } from "./matcher";
import { KeptValue, Opaque } from "./opaque";
import { textIn } from "./plain";
import { restore } from "./restore";
import { Serialized } from "./serialized";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

const MAX_WIDTH = 100;
const MAX_DEPTH = 4;
const MAX_ITEMS = 20;

/** A value or a snapshot on one short line, with its class and with nothing invisible in it. */
export function format(value: unknown): string {
  let text: string;
  try {
    text = render(value, 0);
  } catch {
    // A user's getter or toString() must not replace the verdict by its own error.
    text = `[${classNameOf(value)}]`;
  }
  return clip(visible(clip(text, 4 * MAX_WIDTH)), MAX_WIDTH);
}

export function formatCall(name: string, args: readonly unknown[]): string {
  return `${name}(${args.map(format).join(", ")})`;
}

function render(value: unknown, depth: number): string {
  if (typeof value === "string") return JSON.stringify(clip(value, 2 * MAX_WIDTH));
  if (!isObject(value)) return inspect(value, { depth: 0 });
  if (isMatcher(value)) return value.describe();
  const { name, kind, isHidden } = classOf(value);
  if (value instanceof Stored) return renderStored(value, depth);
  if (isScalar(value)) {
    const text = textIn(value);
    return text === undefined ? value[INSPECT]() : `${name}(${render(text, depth)})`;
  }
  if (kind === "error") return `${name}(${render((value as Error).message, depth)})`;
  if (kind === "boxed") return `${name}(${render(value.valueOf(), depth)})`;
  if (["date", "regexp", "bytes", "wrapper"].includes(kind)) {
    return inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: MAX_ITEMS });
  }
  const text = isHidden && ownText(value);
  return text ? `${name}(${text})` : renderStructure(value, depth);
}

function renderStored(value: Stored, depth: number): string {
  const { name, isHidden } = value.type;
  if (value instanceof Wrapper) {
    if (name === "ArrayWritable")
      return `${name}(${value.valueClass!.name}, ${render(value.content, depth)})`;
    if (name === "MapWritable") return render(value.content, depth).replace("Map", name);
    return render(restore(value), depth);
  }
  if (value instanceof Serialized) {
    const copy = value.restore();
    const showsNothing = isHidden || Object.keys(copy).length === 0;
    if (!showsNothing) return render(copy, depth);
    const bytes = Buffer.from(value.bytes.slice(0, MAX_WIDTH), "latin1");
    return `${name}(${ownText(copy) ?? `bytes ${spacedHex(bytes)}`})`;
  }
  if (value instanceof Opaque && value.json)
    return `${name}(${render(value.json.value, depth + 1)})`;
  if (value.builtInPart || value instanceof Encoded) return render(restore(value), depth);
  const text = value instanceof KeptValue && value.text;
  return text ? `${name}(${text})` : `[${name}]`;
}

function renderStructure(value: object, depth: number): string {
  const { id, name, kind } = classOf(value);
  if (depth > MAX_DEPTH) return `[${name}]`;
  const part = (item: unknown): string => render(item, depth + 1);
  const list = <T>(items: readonly T[], show: (item: T) => string): string[] => {
    const shown: string[] = [];
    let width = 0;
    for (const item of items.slice(0, MAX_ITEMS)) {
      if (width > 2 * MAX_WIDTH) break;
      width += shown[shown.push(show(item)) - 1].length;
    }
    const rest = items.length - shown.length;
    return rest > 0 ? [...shown, `… ${formatCount(rest)} more`] : shown;
  };
  const members = membersOf(value, kind);
  const parts = isList(value, kind)
    ? list(value, part)
    : [
        ...list(members, (it) => (kind === "map" ? (it as Pair).map(part).join(" => ") : part(it))),
        ...list(fieldsOf(value, kind), (key) => `${formatKey(key)}: ${part(field(value, key))}`),
      ];
  const [open, close] = kind === "array" ? "[]" : "{}";
  const size = kind === "map" || kind === "set" ? `(${members.length})` : "";
  const prefix = id === "Object" || id === "Array" ? "" : `${name}${size} `;
  return `${prefix}${open}${parts.length > 0 ? ` ${parts.join(", ")} ` : ""}${close}`;
}

export function isIdentifier(key: PropertyKey): key is string {
  return typeof key === "string" && /^[\p{IDS}$_][\p{IDC}$]*$/u.test(key);
}

function formatKey(key: PropertyKey): string {
  return isIdentifier(key) ? key : render(key, 0);
}
