import { types } from "node:util";
import { isObject } from "../../../support/is";
import { differences } from "../../values/compare";
import { isMatcher } from "../../values/matcher";
import { ABSENT, type Part } from "../../values/parts";
import { textIn, unwrap } from "../../values/plain";
import { print, printPath } from "../../values/print";
import { restore } from "../../values/restore";
import { classIdIn, classNameIn, kindOf, type Snapshot } from "../../values/tree";
import { describeHiddenDifference } from "./text-difference";

/** More would not fit in a message. */
const MAX_DIFFERENCES = 22;

/** Says in a line for each field how the `noun` ("key", "value") differs from what was wanted. */
export function describeDifferences(
  noun: string,
  wanted: Snapshot,
  recorded: Snapshot,
  { takesMatchers = true } = {},
): string[] {
  const lines: string[] = [];
  for (const path of differences([{ expected: wanted, actual: recorded }])) {
    if (lines.length >= MAX_DIFFERENCES) return [...lines, "… and more."];
    lines.push(...describe(noun, path, takesMatchers));
  }
  return lines;
}

function describe(noun: string, path: readonly Part[], takesMatchers: boolean): string[] {
  const { expected, actual } = path.at(-1)!;
  const where = printPath(path);
  if (actual === ABSENT) return [`The ${noun} lacks ${where && `${where}: `}${print(expected)}.`];
  if (expected === ABSENT) {
    return [`The ${noun} has an extra ${where && `${where}: `}${print(actual)}.`];
  }
  const subject = `The ${noun}${where && ` at ${where}`}`;
  if (isMatcher(expected)) {
    return [`${subject} is ${print(actual)}, which does not match ${print(expected)}.`];
  }
  if (kindOf(expected) === "spy" || kindOf(actual) === "spy") {
    return [
      `${subject} is ${print(actual)}, and not the wanted ${print(expected)}: a spy equals only itself.`,
    ];
  }
  if (isOtherClass(expected, actual)) return [`${subject} ${otherClass(expected, actual)}.`];
  const inText = differenceInTexts(subject, textIn(expected), textIn(actual));
  if (inText.length > 0) return inText;
  if (print(actual) === print(expected)) {
    const where = firstOtherItem(expected, actual) ?? "in state that is not shown";
    return [`${subject} prints as the wanted one does, but differs ${where}.`];
  }
  const hint =
    takesMatchers && areNearlyEqual(expected, actual)
      ? " To allow for rounding, use closeTo()."
      : "";
  return [`${subject} is ${print(actual)}, but ${print(expected)} was wanted.${hint}`];
}

/** For two typed arrays, of which a message shows only the start. */
function firstOtherItem(expected: Snapshot, actual: Snapshot): string | undefined {
  const sides = [expected, actual].map(unwrap);
  const [wanted, found] = sides.map((side) => kindOf(side) === "bytes" && restore(side));
  if (!types.isTypedArray(wanted) || !types.isTypedArray(found)) return undefined;
  const at = wanted.findIndex((item, i) => !Object.is(item, found[i]));
  return at < 0 ? undefined : `at index ${at}: ${print(found[at])} is not ${print(wanted[at])}`;
}

function differenceInTexts(subject: string, wanted?: string, found?: string): string[] {
  if (wanted === undefined || found === undefined || wanted === found) return [];
  return describeHiddenDifference(subject, wanted, found);
}

function areNearlyEqual(expected: Snapshot, actual: Snapshot): boolean {
  const wanted = unwrap(expected);
  const found = unwrap(actual);
  if (typeof wanted !== "number" || typeof found !== "number") return false;
  if (Number.isInteger(wanted) && Number.isInteger(found)) return false;
  return Math.abs(wanted - found) < 1e-12 * Math.abs(wanted);
}

export function isOtherClass(expected: Snapshot, actual: Snapshot): boolean {
  return [actual, unwrap(actual)].every((form) => classIdIn(form) !== classIdIn(expected));
}

function otherClass(expected: Snapshot, actual: Snapshot): string {
  const wanted = classNameIn(expected);
  const name = classNameIn(actual);
  if (actual == null || expected == null) {
    return `is ${print(actual)}, but ${print(expected)} was wanted`;
  }
  if (wanted === name) return `is of another class that is also named ${name}. Is it loaded twice?`;
  const sort = isObject(actual) ? "class" : "type";
  return `is of ${sort} ${name}, but ${wanted} was wanted: ${print(actual)} is not ${print(expected)}`;
}
