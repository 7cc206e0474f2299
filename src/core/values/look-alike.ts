import { UsageError } from "../../support/usage";
import { isMeantAsMatcher } from "./align";
import { differences, looksAlike } from "./compare";
import { type BaseMatcher, isMatcher } from "./matcher";
import { ABSENT, type Part } from "./parts";
import { print, printPath } from "./print";
import type { Snapshot } from "./tree";

// What to write in place of an expected value that a recorded one only looks like.

export const MEANT_DIFFERENCE =
  "If you do mean the difference, say so with any(Class) or argThat().";

/** What not() throws. A search drops it for a call that differs in some other place anyway. */
export class LookAlikeError extends UsageError {
  constructor(ruledOut: Snapshot, actual: Snapshot) {
    const remedy = remedyFor(ruledOut, actual) ?? "Expect the value as the job passes it.";
    super(
      `not(${print(ruledOut)}) would prove nothing: ${print(actual)} looks like what it rules out, and is not equal to it.\n` +
        `${remedy}\n${MEANT_DIFFERENCE}`,
    );
  }
}

/** It is undefined where the only remedy is to expect the value as it was recorded. */
export function remedyFor(expected: Snapshot, actual: Snapshot): string | undefined {
  for (const path of differences([{ expected, actual }])) {
    const remedy = remedyAt(path);
    if (remedy) return remedy;
  }
  return undefined;
}

function remedyAt(path: readonly Part[]): string | undefined {
  const { step, expected, actual } = path.at(-1)!;
  if (isMatcher(expected)) return expected.remedy ?? remedyInside(expected, actual);
  if (isMeantAsMatcher(expected, actual)) {
    return typeof expected === "function"
      ? `For any instance of the class, write any(${expected.name}).`
      : `To look for the pattern in a text, write matches(${print(expected)}).`;
  }
  if (typeof step !== "string") return undefined;

  // Only having() lets a missing field, or an extra one that has a value, look alike.
  if (actual === ABSENT) {
    return `For a value that lacks the field, write not(having({ ${step}: any() })).`;
  }
  if (expected === ABSENT && actual !== undefined) {
    const way = path.slice(0, -1);
    const remedy = way.reduceRight(around, `having(${print(way.at(-1)!.expected)})`);
    return `A nested literal must list all fields. For some of them, write ${remedy}.`;
  }
  return undefined;
}

/** An expectation that has `inner` in the place of this part. */
function around(inner: string, part: Part): string {
  if (typeof part.step === "string") return `having({ ${printPath([part])}: ${inner} })`;
  return typeof part.step === "number" ? `[${inner}]` : inner;
}

/** For a matcher such as anyOf(/a/, /b/), whose arguments stand for the value itself. */
function remedyInside({ reads, args }: BaseMatcher, actual: Snapshot): string | undefined {
  if (reads !== "arguments") return undefined;
  const alike = args.filter((arg) => looksAlike(arg, actual));
  return alike.map((arg) => remedyFor(arg, actual)).find(Boolean);
}
