import { Buffer } from "node:buffer";
import { inspect } from "node:util";
import { spacedHex } from "../../hadoop/io/bytes-writable";
import { clip, formatCount, visible } from "../../support/text";
import { ownText } from "./kinds/reflect";
import type { KindName } from "./kinds/traits";
import { wrapperOf } from "./kinds/wrappers";
import type { WrapperNode } from "./kinds/writables";
import { isMatcher } from "./matcher";
import type { Part } from "./parts";
import { restore } from "./restore";
import {
  classNameIn,
  isNode,
  type Leaf,
  type Node,
  type Snapshot,
  type ValueNode,
  type WritableNode,
} from "./tree";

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

function render(snapshot: Snapshot, depth: number): string {
  if (typeof snapshot === "string") return JSON.stringify(clip(snapshot, 2 * MAX_WIDTH));
  if (isMatcher(snapshot)) return snapshot.describe();
  if (!isNode(snapshot)) return inspect(snapshot, { depth: 0 });
  return RENDERERS[snapshot.type.kind](snapshot as never, depth);
}

/** How each kind prints. */
const RENDERERS: Record<KindName, (node: never, depth: number) => string> = {
  object: renderStructure,
  array: renderStructure,
  map: renderStructure,
  set: renderStructure,
  date: asNodePrintsIt,
  regexp: asNodePrintsIt,
  bytes: asNodePrintsIt,
  error: (node: Node, depth) => inClass(node, node.fields?.get("message"), depth),
  boxed: (node: Node, depth) => inClass(node, node.atom as Leaf, depth),
  scalar: renderScalar,
  wrapper: renderWrapper,
  writable: renderWritable,
  value: renderValue,
  reference: ({ type }: Node) => `[${type.name}]`,
  spy: ({ type }: Node) => `spy(${type.name})`,
  number: ({ plain }: Node, depth) => render(plain, depth),
};

function asNodePrintsIt(node: Node): string {
  return inspect(restore(node), ONE_LINE);
}

/** `Text("a")`. */
function inClass({ type }: Node, content: Snapshot, depth: number): string {
  return `${type.name}(${render(content, depth + 1)})`;
}

function renderScalar(node: Node, depth: number): string {
  return typeof node.plain === "string" ? inClass(node, node.plain, depth) : asNodePrintsIt(node);
}

function renderWrapper(node: WrapperNode, depth: number): string {
  const { type, plain, valueClass } = node;
  const { print } = wrapperOf(type.prototype!)!;
  return print ? print(type.name, render(plain, depth), valueClass) : asNodePrintsIt(node);
}

/** By its fields if they can be seen, else by its toString(), and else by its bytes. */
function renderWritable(node: WritableNode, depth: number): string {
  const { type } = node;
  if (type.holds) return renderScalar(node, depth);
  const opened = node.open();
  if (opened) return renderStructure(opened, depth);
  const bytes = Buffer.from(node.bytes.slice(0, MAX_WIDTH), "latin1");
  return `${type.name}(${ownText(node.readBack()) ?? `bytes ${spacedHex(bytes)}`})`;
}

function renderValue(node: ValueNode, depth: number): string {
  const { type, json, kept, text } = node;
  if (json !== undefined) return inClass(node, json, depth);
  if (!kept) return renderStructure(node, depth);
  return text ? `${type.name}(${text})` : `[${type.name}]`;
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
