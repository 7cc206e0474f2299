import { isObject } from "../../../support/options";
import { classIdOf, classNameOf } from "../../values/classes";
import { format, isIdentifier } from "../../values/format";
import { isMatcher } from "../../values/matcher";
import { ABSENT, type Difference, differences, type PathStep } from "../../values/parts";
import { textIn, unwrap } from "../../values/plain";
import { describeHiddenDifference } from "./text-difference";

/** More would not fit in a message. */
const MAX_DIFFERENCES = 22;

/** Says in a line for each field how the `noun` ("key", "value") differs from what was wanted. */
export function describeDifferences(noun: string, wanted: unknown, recorded: unknown): string[] {
  const lines: string[] = [];
  for (const difference of differences(wanted, recorded)) {
    if (lines.length >= MAX_DIFFERENCES) return [...lines, "… and more."];
    lines.push(...describe(noun, difference));
  }
  return lines;
}

function describe(noun: string, { path, expected, actual }: Difference): string[] {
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
  const inText =
    a !== undefined && b !== undefined && a !== b && describeHiddenDifference(subject, a, b);
  if (inText) return inText;
  if (format(actual) === format(expected)) {
    return [`${subject} prints as the wanted one does, but differs in state that is not shown.`];
  }
  const hint = differByRounding(expected, actual) ? " To allow for rounding, use closeTo()." : "";
  return [`${subject} is ${format(actual)}, but ${format(expected)} was wanted.${hint}`];
}

function differByRounding(expected: unknown, actual: unknown): boolean {
  const [a, b] = [unwrap(expected), unwrap(actual)];
  if (typeof a !== "number" || typeof b !== "number" || [a, b].every(Number.isInteger))
    return false;
  return Math.abs(a - b) < 1e-12 * Math.abs(a);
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
