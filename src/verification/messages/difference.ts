import { isObject } from "../../support/options";
import { hexOf, visible } from "../../support/text";
import { classIdOf, classNameOf } from "../../values/classes";
import { format, isIdentifier } from "../../values/format";
import { isMatcher } from "../../values/matcher";
import { ABSENT, differences, type PathStep } from "../../values/parts";
import { textIn, unwrap } from "../../values/plain";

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

/** Says how the `noun` ("key", "value") differs from what was wanted; nothing if it does not. */
export function describeDifference(noun: string, wanted: unknown, recorded: unknown): string[] {
  const [found] = differences(wanted, recorded);
  if (!found) return [];
  const { path, expected, actual } = found;
  const where = formatPath(path);
  if (actual === ABSENT) return [`The ${noun} lacks ${where && `${where}: `}${format(expected)}.`];
  if (expected === ABSENT) {
    return [`The ${noun} has an extra ${where && `${where}: `}${format(actual)}.`];
  }
  const subject = `The ${noun}${where && ` at ${where}`}`;
  if (isMatcher(expected)) {
    return [`${subject} is ${format(actual)}, which does not match ${format(expected)}.`];
  }
  if (isOtherClass(expected, actual)) return [`${subject} ${otherClass(expected, actual)}.`];
  const [a, b] = [textIn(expected), textIn(actual)];
  if (a !== undefined && b && a !== b) return otherText(subject, a, b);
  if (format(actual) === format(expected)) {
    return [`${subject} prints as the wanted one does, but differs in state that is not shown.`];
  }
  return [`${subject} is ${format(actual)}, but ${format(expected)} was wanted.`];
}

export function isOtherClass(expected: unknown, actual: unknown): boolean {
  return [actual, unwrap(actual)].every((form) => classIdOf(form) !== classIdOf(expected));
}

function otherClass(expected: unknown, actual: unknown): string {
  const [wanted, name] = [classNameOf(expected), classNameOf(actual)];
  if (actual == null || expected == null) {
    return `is ${format(actual)}, but ${format(expected)} was wanted`;
  }
  if (wanted === name) return `is of another class that is also named ${name}. Is it loaded twice?`;
  const sort = isObject(actual) ? "class" : "type";
  return `is of ${sort} ${name}, but ${wanted} was wanted: ${format(actual)} is not ${format(expected)}`;
}

function formatPath(path: readonly PathStep[]): string {
  const steps = path.map((step) => {
    if (step === undefined) return "";
    if (typeof step === "object") return `.get(${format(step.entry)})`;
    if (isIdentifier(step)) return `.${step}`;
    return `[${/^\d+$/.test(String(step)) ? String(step) : format(step)}]`;
  });
  return steps.join("").replace(/^\./, "");
}

function otherText(subject: string, wanted: string, actual: string): string[] {
  let index = commonStart(wanted, actual);
  if (index > 0 && /[\uD800-\uDBFF]/.test(wanted[index - 1])) index--;
  const [restWanted, restActual] = [wanted.slice(index), actual.slice(index)];
  const more = (longer: string, shorter: string): string => {
    const count = Array.from(longer.slice(0, longer.length - shorter.length)).length - 1;
    return count > 0 ? `, and ${count} more after it` : "";
  };
  const [has, lacks] = [nameOfFirst(restActual), nameOfFirst(restWanted)];
  const problem = restActual.endsWith(restWanted)
    ? `has an extra ${has} at index ${index}${more(restActual, restWanted)}`
    : restWanted.endsWith(restActual)
      ? `lacks ${lacks} at index ${index}${more(restWanted, restActual)}`
      : `has ${has} at index ${index}, where ${lacks} was wanted`;
  if (Math.max(wanted.length, actual.length) <= 60) return [`${subject} ${problem}.`];
  const around = (text: string): string => format(text.slice(Math.max(0, index - 15), index + 15));
  return [`${subject} ${problem}.`, `There it reads ${around(actual)}, not ${around(wanted)}.`];
}

export function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function nameOfFirst([character = ""]: string): string {
  const name =
    CHARACTER_NAMES[character] ?? (visible(character) === character && format(character));
  return `U+${hexOf(character)}${name ? ` (${name})` : ""}`;
}
