import { entryOf } from "../../support/lists";
import { align } from "./align";
import { isMatcher, throughAspect } from "./matcher";
import { type Comparison, Gap, type Part } from "./parts";
import { hasMatcher, hasParts, isNode, isWritableNode, type Snapshot } from "./tree";

/** Whether two snapshots are equal as they stand: nothing stands for a Writable, and a matcher equals only one like it. */
export function same(a: Snapshot, b: Snapshot): boolean {
  return isPlainlySame(a, b) || comparisonUpTo(Gap.None).fits(a, b);
}

/** Whether a recorded value is what was expected. */
export function isMatch(expected: Snapshot, actual: Snapshot): boolean {
  return isPlainlySame(expected, actual) || comparisonUpTo(Gap.Spelling).fits(expected, actual);
}

/** Whether it is, or would be but for a technicality. */
export function looksAlike(expected: Snapshot, actual: Snapshot): boolean {
  return comparisonUpTo(Gap.Technical).fits(expected, actual);
}

/** A short cut for what most writes hold: a primitive, a Writable, or a tuple of those. */
function isPlainlySame(a: Snapshot, b: Snapshot, mayHaveItems = true): boolean {
  if (!isNode(a) || !isNode(b)) return Object.is(a, b) && !isMatcher(a);
  if (a.type !== b.type || a.fields || b.fields) return false;
  if (isWritableNode(a)) return a.atom === b.atom;
  if (!a.items) return a.type.kind === "scalar" && Object.is(a.plain, b.plain);
  const isOneSize = mayHaveItems && a.items.length === b.items?.length;
  return isOneSize && a.items.every((item, i) => isPlainlySame(item, b.items![i], false));
}

export function comparisonUpTo(limit: Gap): Comparison {
  // Each pair of nodes is compared once. One that is still being compared counts as equal, which ends a cycle.
  const verdicts = new Map<Snapshot, Map<Snapshot, boolean>>();
  const verdictsOn = (a: Snapshot): Map<Snapshot, boolean> => entryOf(verdicts, a, () => new Map());
  const assumed: Part[] = [];

  // It loops over the parts instead of calling itself, since values may be nested 1,000 deep.
  function fits(expected: Snapshot, actual: Snapshot): boolean {
    const start = assumed.length;
    const todo: Part[] = [{ expected, actual }];
    for (let part = todo.pop(); part; part = todo.pop()) {
      const { expected: a, actual: b } = part;
      const known = isPlainlySame(a, b) || verdicts.get(a)?.get(b);
      if (known) continue;
      if (known === false) return fail(start, expected, actual);
      if (hasParts(a)) verdictsOn(a).set(b, true);
      assumed.push(part);
      const { gap, parts, isWhole } = align(a, b, comparison);
      if (gap > limit) return fail(start, expected, actual);
      if (parts && !isWhole) for (const inner of parts().reverse()) todo.push(inner);
    }
    return true;
  }

  /** A pair that was found equal meanwhile may rest on the one that has now failed. */
  function fail(start: number, a: Snapshot, b: Snapshot): false {
    for (const { expected, actual } of assumed.splice(start))
      verdicts.get(expected)?.delete(actual);
    if (hasParts(a)) verdictsOn(a).set(b, false);
    return false;
  }

  const comparison = { limit, fits };
  return comparison;
}

/** What two snapshots hold in the same places, if they are built alike. */
export function sideBySide(expected: Snapshot, actual: Snapshot): Part[] | undefined {
  return align(expected, actual, comparisonUpTo(Gap.Spelling)).parts?.();
}

type Paths = Generator<Part[], void>;

/** A difference that lies deeper is reported for the part that holds it. */
const MAX_DEPTH = 30;

/** The innermost places where a value does not fit, each as the parts that lead to it from the top. */
export function* differences(path: Part[], comparison = comparisonUpTo(Gap.Spelling)): Paths {
  const fits = (it: Part): boolean => comparison.fits(it.expected, it.actual);
  const [outer, part] = [path.slice(0, -1), path.at(-1)!];
  const isCycle = outer.some((it) => it.expected === part.expected && it.actual === part.actual);
  if (isCycle || fits(part)) return;
  const [expected, actual] = throughAspect(part.expected, part.actual);
  const parts = path.length < MAX_DEPTH ? align(expected, actual, comparison).parts?.() : undefined;
  if (!parts || parts.every(fits)) yield [...outer, { ...part, expected, actual }];
  else for (const inner of parts) yield* differences([...path, inner], comparison);
}

/** Hands each captor in the expected `a` its part of `b`, which must match. */
export function feedCaptors(a: Snapshot, b: Snapshot, outer: Snapshot[] = []): void {
  if (isMatcher(a)) return a.capture?.(b);
  if (outer.includes(a) || !hasMatcher(a)) return;
  for (const part of sideBySide(a, b) ?? []) feedCaptors(part.expected, part.actual, [...outer, a]);
}
