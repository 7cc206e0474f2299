import { isObject } from "../../support/is";
import { listOf } from "./kinds/structures";
import { asFields, keptBy } from "./kinds/value-types";
import { withoutSigns } from "./lookup/key";
import { type BaseMatcher, isCaptor, isMatcher } from "./matcher";
import { ABSENT, type Comparison, Gap, type Part, partsOf } from "./parts";
import { holdsFloat, isInstance, isNumeric, textIn } from "./plain";
import { restore } from "./restore";
import {
  childrenByStep,
  isNode,
  isValueNode,
  isWritableNode,
  kindOf,
  nodeOf,
  somePart,
} from "./tree";
import type { Leaf, Snapshot, Type, ValueNode, WritableNode } from "./tree";

// The rules of docs/values.md, for one level of two snapshots. compare.ts applies them to all levels.

export interface Alignment {
  /** The gap at this level. Each of the parts has one of its own. */
  readonly gap: Gap;
  readonly parts?: () => Part[];
  /** The gap speaks for the parts too, and they only explain it. */
  readonly isWhole?: boolean;
}

const { None, Spelling, Technical, Real } = Gap;

/** `a` is the expected snapshot here, and `b` the recorded one. */
export function align(a: Snapshot, b: Snapshot, comparison: Comparison): Alignment {
  const { limit } = comparison;
  if (a === ABSENT || b === ABSENT) return { gap: b === undefined ? Technical : Real };
  if (isMatcher(a) && limit === None) return { gap: isSameMatcher(a, b, comparison) ? None : Real };
  if (isMatcher(a) && limit === Technical)
    return { gap: (a.resembles ?? a.test)(b) ? limit : Real };
  if (isMatcher(a)) return { gap: a.test(b) ? Spelling : Real };
  if (limit === Technical && isMeantAsMatcher(a, b)) return { gap: Technical };
  if (isWritableNode(a) && isWritableNode(b)) return alignWritables(a, b, comparison);
  if (isWrapped(a) || isWrapped(b)) return alignWrapped(a, b, comparison);
  if (!isNode(a) || !isNode(b)) return { gap: leafGap(a, b) };
  if (a.original && a.original === b.original) return { gap: None };

  const gap = classGap(a.type, b.type);
  if (gap > limit) return { gap };
  if (isValueNode(a) && isValueNode(b)) return alignValues(a, b, comparison);
  const [x, y] = [asFields(a), asFields(b)];
  if (!x || !y || x.type.kind !== y.type.kind || !Object.is(x.atom, y.atom)) return { gap: Real };
  const isOneSize = x.items?.length === y.items?.length && x.members?.length === y.members?.length;
  return { gap: isOneSize ? gap : Real, parts: partsOf.bind(null, x, y, comparison) };
}

/** matches("a") is the same as another matches("a"). A captor has no arguments, but values of its own. */
function isSameMatcher(matcher: BaseMatcher, other: Snapshot, { fits }: Comparison): boolean {
  if (matcher === other) return true;
  if (!isMatcher(other) || matcher.name !== other.name || isCaptor(matcher)) return false;
  return fits(listOf(matcher.args), listOf(other.args));
}

/** A RegExp that finds the text, or the class of the value, where matches() or any() was meant. */
export function isMeantAsMatcher(a: Snapshot, b: Snapshot): boolean {
  if (typeof a === "function") return isObject(a.prototype) && a !== b && isInstance(b, a);
  const text = textIn(b);
  return kindOf(a) === "regexp" && text !== undefined && (restore(a) as RegExp).test(text);
}

/** The classes whose values a test writes as literals. */
const LITERALS = new Set<unknown>(["Object", "Array", "Map", "Set"]);

function classGap(a: Type, b: Type): Gap {
  if (a.id === b.id) return None;
  const isLiteral = LITERALS.has(a.id) || LITERALS.has(b.id) || areByteArrays(a, b);
  return isLiteral || a.name === b.name ? Technical : Real;
}

export function areByteArrays(...types: Type[]): boolean {
  return types.every(({ name }) => name === "Uint8Array" || name === "Buffer");
}

/** A plain value stands for the built-in Writable that holds it, but not the other way round. */
function alignWrapped(a: Snapshot, b: Snapshot, comparison: Comparison): Alignment {
  const [own, other, x, y] = [nodeOf(a), nodeOf(b), bare(a), bare(b)];
  const isSameWrapper = own?.type.id === other?.type.id && Object.is(own?.atom, other?.atom);
  const isPlain = !isWrapped(a) || kindOf(a) === "number";
  // Nothing stands for a box, or for a Text that is not UTF-8.
  const hasPlain = kindOf(b) !== "boxed" && !(other?.type.holds && isNode(y));
  const gap = isSameWrapper ? None : isPlain && hasPlain ? Spelling : Technical;
  if (!isNode(x) || !isNode(y)) return { gap: Math.max(gap, leafGap(a, b)) };
  if (gap > comparison.limit) return { gap };
  const inner = align(areByteArrays(x.type, y.type) ? { ...x, type: y.type } : x, y, comparison);
  return { ...inner, gap: Math.max(gap, inner.gap) };
}

function isWrapped(snapshot: Snapshot): boolean {
  return nodeOf(snapshot)?.plain !== undefined || kindOf(snapshot) === "boxed";
}

/** A snapshot without its built-in Writable or its box. */
function bare(snapshot: Snapshot): Snapshot {
  if (!isNode(snapshot) || !isWrapped(snapshot)) return snapshot;
  return snapshot.type.kind === "boxed" ? (snapshot.atom as Leaf) : snapshot.plain;
}

/** For two primitives, each of which may be in a Writable that says how exact it is. */
function leafGap(a: Snapshot, b: Snapshot): Gap {
  let [x, y] = [bare(a), bare(b)];
  if (Object.is(x, y)) return None;
  if (!isNumeric(x) || !isNumeric(y)) return Real;
  const holds = nodeOf(b)?.type.holds;
  const isExact = holds === "integer" || (holds === "double" && typeof x === "bigint");
  if (isExact && x == y && !isNode(a)) return Spelling;
  if (holdsFloat(a) || holdsFloat(b)) [x, y] = [Math.fround(Number(x)), Math.fround(Number(y))];
  if (Object.is(x, y)) return holds === "float" ? Spelling : Technical;
  // A test that expects -0 means it.
  return x == y && !Object.is(x, -0) ? Technical : Real;
}

/** Two of a user's Writables are compared by their bytes. */
function alignWritables(a: WritableNode, b: WritableNode, comparison: Comparison): Alignment {
  const gap = classGap(a.type, b.type);
  if (gap > comparison.limit || a.atom === b.atom) return { gap };
  const hasOtherZero =
    comparison.limit === Technical &&
    withoutSigns(a.atom) === withoutSigns(b.atom) &&
    somePart(b.open(), (part) => Object.is(bare(part), -0)) &&
    comparison.fits(a.open(), b.open());
  const parts = (): Part[] => align(a.open(), b.open(), comparison).parts?.() ?? [];
  return { gap: hasOtherZero ? Technical : Real, parts, isWhole: true };
}

/** Two values of a value type are equal by their fields, or else by their JSON and their equals(). */
function alignValues(a: ValueNode, b: ValueNode, comparison: Comparison): Alignment {
  const [gap, x, y] = [classGap(a.type, b.type), asFields(a), asFields(b)];
  // The equals() of one class cannot be asked about another of the same name.
  const agrees = (): boolean => (gap === None ? equalsAgrees(a, b) : a.text === b.text);
  const isEqual =
    (x && y && comparison.fits(x, y)) || (comparison.fits(a.json, b.json) && agrees());
  const { parts } =
    a.json === undefined ? align(x, y, comparison) : align(a.json, b.json, comparison);
  return { gap: isEqual ? gap : Real, parts, isWhole: true };
}

/** For two values whose JSON is equal: whether their own equals() says so too, if they have one. */
function equalsAgrees(a: ValueNode, b: ValueNode): boolean {
  const agrees = (copies: Map<Snapshot, unknown>): boolean => {
    const [x, y] = [a, b].map((node) => (node.kept ? keptBy(node) : restore(node, copies)));
    return Boolean((x as ValueNode["kept"])!.equals!(y));
  };
  if (!("equals" in (a.kept ?? a.type.prototype!)) || agrees(new Map())) return true;
  // A collection may compare its members by identity, which copies have lost. So both get the same ones.
  const [own, others] = [a, b].map(({ json }) => new Map(childrenByStep(nodeOf(json))));
  const shared = new Map<Snapshot, unknown>();
  for (const [step, member] of own)
    shared.set(member, restore(member)).set(others.get(step), shared.get(member));
  return agrees(shared);
}
