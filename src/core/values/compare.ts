import { entryOf } from "../../support/lists";
import { align } from "./align";
import { isMatcher, throughAspect } from "./matcher";
import { type Comparison, Gap, type Part } from "./parts";
import { hasMatcher, hasParts, isNode, isWritableNode, type Snapshot } from "./tree";

/**
 * Whether two snapshots are equal as they stand: nothing stands for a Writable, and a matcher
 * equals only one like it.
 */
export function same(a: Snapshot, b: Snapshot): boolean {
  return isSameAtAGlance(a, b) || comparisonUpTo(Gap.None).fits(a, b);
}

/** Whether a recorded value is what was expected. */
export function isMatch(expected: Snapshot, actual: Snapshot): boolean {
  return isSameAtAGlance(expected, actual) || comparisonUpTo(Gap.Spelling).fits(expected, actual);
}

/** Whether it is, or would be but for a technicality. */
export function looksAlike(expected: Snapshot, actual: Snapshot): boolean {
  return comparisonUpTo(Gap.Technical).fits(expected, actual);
}

/**
 * A short cut for what most writes hold: a primitive, a Writable, or a tuple of those. It is never
 * true for two values that differ. If it is false, the full comparison decides.
 */
function isSameAtAGlance(a: Snapshot, b: Snapshot): boolean {
  if (!isNode(a) || !isNode(b) || !a.items) return isSameSimpleValue(a, b);
  if (a.type !== b.type || a.items.length !== b.items?.length) return false;
  // An array may have fields too, as a RegExp's match has.
  if (a.fields || b.fields) return false;
  return a.items.every((item, i) => isSameSimpleValue(item, b.items![i]));
}

function isSameSimpleValue(a: Snapshot, b: Snapshot): boolean {
  if (!isNode(a) || !isNode(b)) return Object.is(a, b);
  if (a.type !== b.type) return false;
  if (isWritableNode(a)) return a.atom === b.atom;
  return a.type.kind === "scalar" && Object.is(a.plain, b.plain);
}

export function comparisonUpTo(limit: Gap): Comparison {
  // Each pair of nodes is compared once. One that is still being compared counts as equal, which
  // ends a cycle.
  const verdicts = new Map<Snapshot, Map<Snapshot, boolean>>();
  const assumed: Part[] = [];

  function remember({ expected, actual }: Part, verdict: boolean): void {
    if (hasParts(expected)) entryOf(verdicts, expected, () => new Map()).set(actual, verdict);
  }

  // It loops over the parts instead of calling itself, since values may be nested 1,000 deep.
  function fits(expected: Snapshot, actual: Snapshot): boolean {
    const whole = { expected, actual };
    const assumedBefore = assumed.length;
    const todo: Part[] = [whole];
    for (let part = todo.pop(); part; part = todo.pop()) {
      if (isSameAtAGlance(part.expected, part.actual)) continue;
      const known = verdicts.get(part.expected)?.get(part.actual);
      if (known === true) continue;
      if (known === false) return fail(whole, assumedBefore);

      remember(part, true);
      assumed.push(part);
      const { gap, parts, isFinal } = align(part.expected, part.actual, comparison);
      if (gap > limit) return fail(whole, assumedBefore);
      // The last one in is the first one out, and a user's predicates should be called in order.
      if (parts && !isFinal) for (const inner of parts().reverse()) todo.push(inner);
    }
    return true;
  }

  /**
   * A pair that was found equal meanwhile may rest on the one that has now failed, so it is
   * forgotten.
   */
  function fail(whole: Part, assumedBefore: number): false {
    for (const { expected, actual } of assumed.splice(assumedBefore)) {
      verdicts.get(expected)?.delete(actual);
    }
    remember(whole, false);
    return false;
  }

  const comparison = { limit, fits, same };
  return comparison;
}

/** What two snapshots hold in the same places, if they are built alike. */
export function sideBySide(expected: Snapshot, actual: Snapshot): Part[] | undefined {
  return align(expected, actual, comparisonUpTo(Gap.Spelling)).parts?.();
}

type Paths = Generator<Part[], void>;

/** A difference that lies deeper is reported for the part that holds it. */
const MAX_DEPTH = 30;

/**
 * The innermost places where a value does not fit, each as the parts that lead to it from the top.
 */
export function* differences(path: Part[], comparison = comparisonUpTo(Gap.Spelling)): Paths {
  const fits = (it: Part): boolean => comparison.fits(it.expected, it.actual);
  const outer = path.slice(0, -1);
  const part = path.at(-1)!;
  const isCycle = outer.some((it) => it.expected === part.expected && it.actual === part.actual);
  if (isCycle || fits(part)) return;
  const [expected, actual] = throughAspect(part.expected, part.actual);
  const parts = path.length < MAX_DEPTH ? align(expected, actual, comparison).parts?.() : undefined;
  if (!parts || parts.every(fits)) yield [...outer, { ...part, expected, actual }];
  else for (const inner of parts) yield* differences([...path, inner], comparison);
}

/** Hands each captor in `expected` its part of `actual`, which must match. `outer` ends a cycle. */
export function feedCaptors(expected: Snapshot, actual: Snapshot, outer: Snapshot[] = []): void {
  if (isMatcher(expected)) return expected.capture?.(actual);
  if (outer.includes(expected) || !hasMatcher(expected)) return;
  for (const part of sideBySide(expected, actual) ?? []) {
    feedCaptors(part.expected, part.actual, [...outer, expected]);
  }
}
