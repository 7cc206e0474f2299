import { Buffer } from "node:buffer";
import { inspect } from "node:util";
import { spacedHex } from "../../hadoop/io/bytes-writable";
import { isObject } from "../../support/is";
import { clip, formatCount, visible } from "../../support/text";
import { ownText } from "./kinds/reflect";
import { isMatcher } from "./matcher";
import type { Part } from "./parts";
import { restore } from "./restore";
import { classNameIn, isNode, isWritableNode } from "./tree";
import type { Leaf, Node, Snapshot, ValueNode } from "./tree";

const MAX_WIDTH = 100;
const MAX_DEPTH = 4;
const MAX_ITEMS = 20;
const ONE_LINE = { breakLength: Infinity, compact: true, maxArrayLength: MAX_ITEMS };

/** A snapshot on one short line, with its class and with nothing invisible in it. */
export function print(snapshot: Snapshot): string {
  let text: string;
  try {
    text = render(snapshot, 0);
  } catch {
    // A user's toString() must not replace the verdict by its own error.
    text = `[${classNameIn(snapshot)}]`;
  }
  return clip(visible(clip(text, 4 * MAX_WIDTH)), MAX_WIDTH);
}

export function printCall(name: string, args: readonly Snapshot[]): string {
  return `${name}(${args.map(print).join(", ")})`;
}

/** The way to a part of a value: `stops[0].name`. */
export function printPath(path: readonly Part[]): string {
  const steps = path.map(({ step }) => {
    if (step === undefined) return "";
    if (typeof step === "object") return `.get(${print(step.entry)})`;
    if (isIdentifier(step)) return `.${step}`;
    return `[${/^\d+$/.test(String(step)) ? String(step) : print(step)}]`;
  });
  return steps.join("").replace(/^\./, "");
}

function render(node: Snapshot, depth: number): string {
  if (typeof node === "string") return JSON.stringify(clip(node, 2 * MAX_WIDTH));
  if (isMatcher(node)) return node.describe();
  if (!isNode(node)) return inspect(node, { depth: 0 });
  const { type, plain, atom, json, kept, text } = node as ValueNode;
  const { kind, name } = type;
  const named = (content: Snapshot): string => `${name}(${render(content, depth + 1)})`;
  if (kind === "spy") return `spy(${name})`;
  if (kind === "number") return render(plain, depth);
  if (typeof plain === "string" || json !== undefined) return named(plain ?? json);
  if (kind === "error" || kind === "boxed")
    return named(node.fields?.get("message") ?? (atom as Leaf));
  if (kind === "reference" || kept) return text ? `${name}(${text})` : `[${name}]`;
  if (type.id === "MapWritable") return render(plain, depth).replace("Map", name);
  if (type.id === "ArrayWritable") {
    return `${name}(${isObject(atom) ? atom.constructor.name : String(atom)}, ${render(plain, depth)})`;
  }
  if (isWritableNode(node) && !type.holds) {
    if (node.open()) return renderStructure({ ...node.open(), type }, depth);
    const bytes = Buffer.from(node.bytes.slice(0, MAX_WIDTH), "latin1");
    return `${name}(${ownText(node.readBack()) ?? `bytes ${spacedHex(bytes)}`})`;
  }
  const isStructure = ["object", "value", "array", "map", "set"].includes(kind);
  return isStructure ? renderStructure(node, depth) : inspect(restore(node), ONE_LINE);
}

function renderStructure({ type, items = [], fields, members }: Node, depth: number): string {
  if (depth > MAX_DEPTH) return `[${type.name}]`;
  const part = (item: Snapshot): string => render(item, depth + 1);
  const entry = (member: Snapshot): string => (member as Node).items!.map(part).join(" => ");
  const label = (key: PropertyKey): string => (isIdentifier(key) ? key : part(key));
  const parts = [
    ...firstFew(members ?? items, type.kind === "map" ? entry : part),
    ...firstFew([...(fields ?? [])], ([key, value]) => `${label(key)}: ${part(value)}`),
  ];
  const [open, close] = type.kind === "array" ? "[]" : "{}";
  const size = members ? `(${members.length})` : "";
  const prefix = type.id === "Object" || type.id === "Array" ? "" : `${type.name}${size} `;
  return `${prefix}${open}${parts.length > 0 ? ` ${parts.join(", ")} ` : ""}${close}`;
}

function firstFew<T>(items: readonly T[], show: (item: T) => string): string[] {
  const shown: string[] = [];
  for (const item of items.slice(0, MAX_ITEMS)) {
    if (shown.join().length <= 2 * MAX_WIDTH) shown.push(show(item));
  }
  const rest = items.length - shown.length;
  return rest > 0 ? [...shown, `… ${formatCount(rest)} more`] : shown;
}

function isIdentifier(key: PropertyKey): key is string {
  return typeof key === "string" && /^[\p{IDS}$_][\p{IDC}$]*$/u.test(key);
}
