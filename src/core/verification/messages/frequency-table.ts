import { DEFAULT_MAX_BYTES } from "../../../support/limits";
import { clip, formatCount, plural } from "../../../support/text";
import type { CallLog } from "../../recording/call-log";
import { toPrimitive } from "../../values/plain";
import { print } from "../../values/print";
import { classIdIn, type Snapshot } from "../../values/tree";
import { KeyCounts } from "../key-counts";

/**
 * Counting takes about 400 bytes for each distinct key, and a message must not be what fills the
 * heap.
 */
const MAX_WRITES = DEFAULT_MAX_BYTES / 800;

const MAX_BAR = 20;
const MAX_LABEL = 48;

/** Writes per key, most frequent first. Keys for which `mustShow` holds are the last to be cut. */
export function frequencyTable(
  log: CallLog,
  mostRows: number,
  mustShow: (key: Snapshot) => boolean = () => false,
): string[] {
  if (log.length === 0) return ["0 writes."];
  if (log.length > MAX_WRITES && mostRows < Infinity) {
    return [`${plural(log.length, "write")}, which are too many for a table.`];
  }
  const groups = new KeyCounts(log).all
    .map(({ key, rows }) => ({ key, count: rows.length }))
    .sort((a, b) => b.count - a.count);
  const room = groups.length > mostRows ? mostRows - 1 : mostRows;
  const chosen = new Set(groups.filter(({ key }) => mustShow(key)).slice(0, room));
  for (const group of groups) if (chosen.size < room) chosen.add(group);

  // The class is shown only where it tells keys apart.
  const isOneClass = groups.every(({ key }) => classIdIn(key) === classIdIn(groups[0].key));
  const labelOf = (key: Snapshot): string =>
    clip(print(isOneClass ? toPrimitive(key) : key), MAX_LABEL);
  const rows = groups
    .filter((it) => chosen.has(it))
    .map((it) => ({ ...it, label: labelOf(it.key) }));
  const labelWidth = rows.reduce((widest, { label }) => Math.max(widest, widthOf(label)), 0);
  const most = rows[0].count;
  const lines = rows.map(({ label, count }) => {
    const gap = " ".repeat(labelWidth - widthOf(label));
    const bar = "█".repeat(Math.ceil(count * Math.min(1, MAX_BAR / most)));
    return `  ${label}${gap}  ${formatCount(count).padStart(formatCount(most).length)} ${bar}`;
  });
  const rest = groups.length - rows.length;
  if (rest > 0) lines.push(`  … and ${plural(rest, "more key")}`);
  return [`${plural(log.length, "write")}, ${plural(groups.length, "distinct key")}:`, ...lines];
}

const WIDE = /\p{RGI_Emoji}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uFF01-\uFF60]/gv;

/** In a terminal's columns, near enough. */
function widthOf(text: string): number {
  return text.replace(WIDE, "..").replace(/\p{M}/gu, "").length;
}
