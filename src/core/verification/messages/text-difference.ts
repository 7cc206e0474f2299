import { formatCount, hexOf, visible } from "../../../support/text";
import { print } from "../../values/print";

const CHARACTER_NAMES: Record<string, string> = {
  "\0": "NUL",
  "\t": "tab",
  "\n": "line feed",
  "\r": "carriage return",
  " ": "space",
  "\u00A0": "no-break space",
  "\u00AD": "soft hyphen",
  "\u200B": "zero-width space",
  "\u200C": "zero-width non-joiner",
  "\u200D": "zero-width joiner",
  "\u202F": "narrow no-break space",
  "\u3000": "ideographic space",
  "\uFEFF": "byte order mark, BOM",
  "\uFFFD": "replacement character, from bytes that are not UTF-8",
};

/** Up to this length, two texts are shown whole. */
const SHORT = 60;

/** Points at the first difference of two texts, unless it is plain to see when both are shown. */
export function describeHiddenDifference(
  subject: string,
  wanted: string,
  actual: string,
): string[] {
  let index = commonStart(wanted, actual);
  // Two emoji may differ in their second half only.
  if (index > 0 && /[\uD800-\uDBFF]/.test(wanted[index - 1])) index--;
  const restWanted = wanted.slice(index);
  const restActual = actual.slice(index);
  const has = firstCharacter(restActual);
  const lacks = firstCharacter(restWanted);
  const isShort = Math.max(wanted.length, actual.length) <= SHORT;
  const areTwins = lookTheSame(restActual, restWanted);
  if (isShort && !areTwins && !isInvisible(has) && !isInvisible(lacks)) return [];

  const name = (character: string): string => nameOf(character, areTwins);
  const more = (longer: string, shorter: string): string => {
    const count = longer.length - shorter.length - firstCharacter(longer).length;
    return count > 0 ? `, and ${formatCount(count)} more after it` : "";
  };
  let problem = `has ${name(has)} at index ${index}, where ${name(lacks)} was wanted`;
  if (restActual.endsWith(restWanted)) {
    problem = `has an extra ${name(has)} at index ${index}${more(restActual, restWanted)}`;
  } else if (restWanted.endsWith(restActual)) {
    problem = `lacks ${name(lacks)} at index ${index}${more(restWanted, restActual)}`;
  }
  if (isShort) return [`${subject} ${problem}.`];
  const around = (text: string): string => print(text.slice(Math.max(0, index - 15), index + 15));
  return [`${subject} ${problem}.`, `There it reads ${around(actual)}, not ${around(wanted)}.`];
}

export function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

/** A whole code point, or "" for an empty text. */
function firstCharacter([first = ""]: string): string {
  return first;
}

function isInvisible(character: string): boolean {
  return (
    character in CHARACTER_NAMES || visible(character) !== character || /\p{M}/u.test(character)
  );
}

/**
 * Whether two texts start with characters that are hard to tell apart: two forms of one, two dashes
 * or quotes, or letters of related scripts.
 */
function lookTheSame(a: string, b: string): boolean {
  const firstOfA = firstCharacter(a.slice(0, 8).normalize("NFKC"));
  const firstOfB = firstCharacter(b.slice(0, 8).normalize("NFKC"));
  if (firstOfA === "" || firstOfB === "") return false;
  const both = firstOfA + firstOfB;
  const scripts = [/\p{sc=Latin}/u, /\p{sc=Greek}/u, /\p{sc=Cyrillic}/u].filter((script) =>
    script.test(both),
  );
  const areMarks = /^(\p{Dash}+|[\p{Quotation_Mark}`´′]+)$/u.test(both) && /[^ -~]/.test(both);
  return firstOfA === firstOfB || scripts.length > 1 || areMarks;
}

function nameOf(character: string, hasTwin: boolean): string {
  if (!hasTwin && !isInvisible(character)) return print(character);
  const name = CHARACTER_NAMES[character] ?? (!isInvisible(character) && print(character));
  return `U+${hexOf(character)}${name ? ` (${name})` : ""}`;
}
