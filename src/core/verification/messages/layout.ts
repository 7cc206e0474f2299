import { Buffer } from "node:buffer";
import { clip, formatCount, visible } from "../../../support/text";
import type { Snapshot } from "../../values/tree";

/** Some lines of a message. An empty line parts it from the next section. */
export interface Section extends ReadonlyArray<string> {
  /** For the section about a nearest miss: the snapshots that it compares. */
  readonly compared?: { readonly wanted: readonly Snapshot[]; readonly cells: readonly Snapshot[] };
}

const MAX_LINES = 30;
const MAX_BYTES = 4000;

/** Joins the sections, most important first, into a message that is never too long to read. */
export function layOut(sections: readonly Section[]): string {
  const lines = sections
    .filter((section) => section.length > 0)
    .flatMap((section, i) => (i === 0 ? section : ["", ...section]))
    .map((line) => visible(clip(line, MAX_BYTES)));
  if (lines.length > MAX_LINES) lines.splice(MAX_LINES - 1, Infinity, "…");
  for (let width = 500; ; width = Math.floor(0.8 * width)) {
    const message = lines.map((line) => clip(line, width)).join("\n");
    if (Buffer.byteLength(message) <= MAX_BYTES) return message;
  }
}

/** The first few items, indented, and the number of the rest. */
export function firstOf<T>(items: readonly T[], most: number, show: (item: T) => string): string[] {
  const shown = items.length > most ? items.slice(0, most - 1) : items;
  const rest = items.length - shown.length;
  const lines = shown.map(show);
  if (rest > 0) lines.push(`… and ${formatCount(rest)} more`);
  return lines.map((line) => `  ${line}`);
}

/** The first few items under a heading, or nothing if there are none. */
export function listed<T>(heading: string, ...list: Parameters<typeof firstOf<T>>): string[] {
  return list[0].length > 0 ? [heading, ...firstOf(...list)] : [];
}
