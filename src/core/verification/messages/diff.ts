import { isObject } from "../../../support/options";
import { classOf } from "../../values/classes";
import { decodedPair, Encoded } from "../../values/encoded";
import { matches } from "../../values/equality";
import { format } from "../../values/format";
import { isMatcher } from "../../values/matcher";
import { ABSENT, alignParts, type PathStep } from "../../values/parts";
import { unwrap } from "../../values/plain";
import { restore, restorePlain } from "../../values/restore";
import { isOtherClass } from "./difference";

/** A difference that lies deeper shows as the whole part that holds it. */
const MAX_DEPTH = 12;

/**
 * The two sides of a diff, as data for a test runner. Wherever the recorded value is what was
 * wanted, both sides have the same, so that a matcher that accepted it shows no difference.
 */
export function sidesOfDiff(
  wanted: unknown,
  recorded: unknown,
  depth = 0,
): [expected: unknown, actual: unknown] {
  if (recorded instanceof Encoded && !isMatcher(wanted))
    return sidesOfDiff(...decodedPair(wanted, recorded), depth);
  if (matches(wanted, recorded)) {
    const both = restorePlain(recorded);
    return [both, both];
  }
  const parts = depth < MAX_DEPTH ? alignParts(wanted, recorded) : undefined;
  if (
    !parts ||
    parts.every(({ expected, actual }) => actual !== ABSENT && matches(expected, actual))
  ) {
    // The wrapper is shown only where it is the difference.
    const show = isOtherClass(wanted, recorded) && !isMatcher(wanted) ? restore : restorePlain;
    return [isMatcher(wanted) ? format(wanted) : show(wanted), show(recorded)];
  }
  const { kind } = isMatcher(wanted) ? classOf({}) : classOf(unwrap(recorded) as object);
  const sides = [0, 1].map((): object =>
    kind === "array" ? [] : kind === "map" ? new Map() : kind === "set" ? new Set() : {},
  );
  for (const { step, expected, actual } of parts) {
    const values =
      expected === ABSENT || actual === ABSENT
        ? [expected, actual].map(restorePlain)
        : sidesOfDiff(expected, actual, depth + 1);
    sides.forEach((side, i) => values[i] !== ABSENT && put(side, step, values[i]));
  }
  return sides as [object, object];
}

function put(container: object, step: PathStep, value: unknown): void {
  if (isObject(step)) (container as Map<unknown, unknown>).set(restorePlain(step.entry), value);
  else if (step === undefined) (container as Partial<Set<unknown>>).add?.(value);
  else
    Object.defineProperty(container, step, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}
