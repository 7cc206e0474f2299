import { pairUp, UNPAIRED } from "./lookup/pairing";
import { Index } from "./lookup/row-index";
import { hasParts, isContainer, type Node, nodeOf, type Snapshot } from "./tree";

/** How far a recorded value is from an expected one. */
export enum Gap {
  None,
  /** The test spells it another way: "a" for Text("a"), or a matcher that accepts it. */
  Spelling,
  /**
   * It is not what was expected, but only by a technicality: IntWritable(1) for LongWritable(1).
   */
  Technical,
  Real,
}

/** Compares whole snapshots, and allows a gap up to its limit. */
export interface Comparison {
  readonly limit: Gap;
  readonly fits: (expected: Snapshot, actual: Snapshot) => boolean;
  /** Whether there is no gap at all, whatever the limit. */
  readonly same: (expected: Snapshot, actual: Snapshot) => boolean;
}

/** Stands in a Part for the side that has no such item, field or member. */
export const ABSENT: unique symbol = Symbol("absent");

/** What an expected and a recorded snapshot hold in the same place. */
export interface Part {
  /** An index, a field's name, the key of a Map's entry, or nothing for a member. */
  readonly step?: PropertyKey | { readonly entry: Snapshot };
  readonly expected: Snapshot;
  readonly actual: Snapshot;
}

/**
 * Up to this many members are compared each with each. An index of nested ones reads all their
 * levels, so it pays later.
 */
const FEW = { flat: 8, nested: 32 };

type List = readonly Snapshot[];

/**
 * Sets the children of two nodes side by side. A member gets a partner that fits it, if there is
 * one.
 */
export function partsOf(expected: Node, actual: Node, comparison: Comparison): Part[] {
  const parts = byPosition(expected.items ?? [], actual.items ?? []).concat(
    byName(expected, actual),
  );
  if (!expected.members || !actual.members) return parts;
  return parts.concat(memberParts(expected, actual, comparison));
}

function byPosition(expected: List, actual: List): Part[] {
  const itemOf = (list: List, step: number): Snapshot => (step < list.length ? list[step] : ABSENT);
  const longer = expected.length > actual.length ? expected : actual;
  return longer.map((_, step) => ({
    step,
    expected: itemOf(expected, step),
    actual: itemOf(actual, step),
  }));
}

function byName({ fields: expectedFields }: Node, { fields: actualFields }: Node): Part[] {
  const parts: Part[] = [];
  for (const [step, expected] of expectedFields ?? []) {
    parts.push({
      step,
      expected,
      actual: actualFields?.has(step) ? actualFields.get(step) : ABSENT,
    });
  }
  for (const [step, actual] of actualFields ?? []) {
    if (!expectedFields?.has(step)) parts.push({ step, expected: ABSENT, actual });
  }
  return parts;
}

function memberParts(expected: Node, actual: Node, comparison: Comparison): Part[] {
  const wanted = expected.members!;
  const members = actual.members!;
  const isMap = expected.type.kind === "map";
  // The entries of a Map are paired by their keys.
  const labels = (list: List): List => (isMap ? list.map((entry) => sidesOf(entry)[0]) : list);
  const demands = candidatesOf(labels(wanted), labels(members), comparison).map(
    (candidates, own) => ({
      count: 1,
      candidates,
      // The only candidate is the partner, and is compared as a part. That keeps the stack short.
      matches: (at: number) => candidates.length === 1 || comparison.fits(wanted[own], members[at]),
    }),
  );
  const owners = pairUp(demands, members.length);
  const taken = new Set(owners);
  const missing = wanted.filter((_, own) => !taken.has(own));
  const extra = members.filter((_, at) => owners[at] === UNPAIRED);
  const paired = members
    .map((member, at): Part => ({ expected: wanted[owners[at]], actual: member }))
    .filter((_, at) => owners[at] !== UNPAIRED);
  if (isMap) {
    return [...paired, ...byPosition([], extra), ...byPosition(missing, [])].flatMap(entryParts);
  }
  // Members that are left over are taken to belong together in their order.
  return paired.concat(byPosition(missing, extra).map((part) => ({ ...part, step: undefined })));
}

/** For each expected member, the places of those that it may fit. */
function candidatesOf(wanted: List, members: List, comparison: Comparison): (readonly number[])[] {
  const { fits, limit } = comparison;
  if (members.length > (members.some(hasParts) ? FEW.nested : FEW.flat)) {
    const index = new Index(members, (at) => [members[at]]);
    const goal = limit === Gap.Technical ? "look-alikes" : "matches";
    return wanted.map((member) => index.candidates([member], goal));
  }
  // Containers are compared later, and only if there is a choice.
  const mayFit = (expected: Snapshot, actual: Snapshot): boolean =>
    isContainer(expected) ? hasParts(actual) : fits(expected, actual);
  return wanted.map((member) => [...members.keys()].filter((at) => mayFit(member, members[at])));
}

/** The key and the value of a Map's entry, as parts of their own. */
function entryParts({ expected, actual }: Part): Part[] {
  const [key, value] = byPosition(sidesOf(expected), sidesOf(actual));
  const placed = { ...value, step: { entry: expected === ABSENT ? key.actual : key.expected } };
  return expected === ABSENT || actual === ABSENT
    ? [placed]
    : [{ ...key, step: undefined }, placed];
}

function sidesOf(entry: Snapshot): List {
  return nodeOf(entry)?.items ?? [ABSENT, ABSENT];
}
