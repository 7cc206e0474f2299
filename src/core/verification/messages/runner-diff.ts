import type { Pair } from "../../../hadoop/context";
import { isMatch, sideBySide } from "../../values/compare";
import { addMember, setField } from "../../values/kinds/reflect";
import type { KindName } from "../../values/kinds/traits";
import { asFields } from "../../values/kinds/value-types";
import { isMatcher, throughAspect } from "../../values/matcher";
import { ABSENT, type Part } from "../../values/parts";
import { unwrap } from "../../values/plain";
import { print } from "../../values/print";
import { restore, restorePlain } from "../../values/restore";
import { kindOf, nodeOf, type Snapshot } from "../../values/tree";
import { isOtherClass } from "./difference";

/** A difference that lies deeper shows as the whole part that holds it. */
const MAX_DEPTH = 12;

/**
 * The two sides of a diff, as data for a test runner. Wherever the recorded value is what was
 * wanted, both sides have the same, so that a matcher that accepted it shows no difference.
 */
export function sidesOfDiff(given: Snapshot, found: Snapshot, depth = 0): Pair {
  const [wanted, recorded] = isMatch(given, found) ? [found, found] : throughAspect(given, found);
  const parts = depth < MAX_DEPTH && wanted !== recorded ? sideBySide(wanted, recorded) : undefined;
  if (!parts || parts.every(({ expected, actual }) => isMatch(expected, actual))) {
    // The wrapper is shown only where it is the difference.
    const copy = isOtherClass(wanted, recorded) && !isMatcher(wanted) ? restore : restorePlain;
    return [isMatcher(wanted) ? print(wanted) : copy(wanted), copy(recorded)];
  }
  const kind = kindOf(asFields(nodeOf(unwrap(recorded))));
  const sides = [emptyOf(kind), emptyOf(kind)];
  for (const { step, expected, actual } of parts) {
    // The key of an entry comes with its value.
    if (kind === "map" && step === undefined) continue;
    const values =
      expected === ABSENT || actual === ABSENT
        ? [restorePlain(expected), restorePlain(actual)]
        : sidesOfDiff(expected, actual, depth + 1);
    sides.forEach((side, i) => values[i] !== ABSENT && put(side, step, values[i]));
  }
  return sides as [object, object];
}

function emptyOf(kind: KindName | undefined): object {
  if (kind === "array") return [];
  if (kind === "map") return new Map();
  return kind === "set" ? new Set() : {};
}

function put(container: object, step: Part["step"], value: unknown): void {
  if (typeof step === "object") addMember(container, [restorePlain(step.entry), value]);
  else if (step === undefined) addMember(container, value);
  else setField(container, step, value);
}
