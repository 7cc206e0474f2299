/** An emoji may hold joiners and selectors, so it is matched whole and left alone. */
const INVISIBLE = /(\p{RGI_Emoji})|[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{DI}]--[ ]]/gv;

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

/** By UTF-16 code units. */
export function compareTexts(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** "a", "a and b", "a, b and c". */
export function listInWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();
}
