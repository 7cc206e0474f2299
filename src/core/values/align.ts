import type { Holds } from "../../hadoop/io/scalar";
import { isObject } from "../../support/is";
import { listOf } from "./kinds/structures";
import { asFields } from "./kinds/value-types";
import { type BaseMatcher, isCaptor, isMatcher } from "./matcher";
import { ABSENT, type Comparison, Gap, type Part, partsOf } from "./parts";
import { holdsFloat, isInstance, isNumeric, textIn } from "./plain";
import { restore } from "./restore";
import {
  isNode,
  isValueNode,
  isWritableNode,
  kindOf,
  type Leaf,
  type Node,
  nodeOf,
  type Snapshot,
  type Type,
  type ValueNode,
  type View,
  type WritableNode,
} from "./tree";
import { areEqualValues } from "./value-equality";

// The rules of docs/values.md, for one level of two snapshots. compare.ts applies them to all
// levels.

/** How two snapshots stand to each other at their top level. */
export interface Alignment {
  /** The gap at this level. Each of the parts has one of its own. */
  readonly gap: Gap;
  /**
   * Their children, side by side. They are made only on demand, since pairing a Set's members is
   * slow.
   */
  readonly parts?: () => Part[];
  /** The gap is final, and the parts serve only to explain it in a message. */
  readonly isFinal?: boolean;
}

export function align(expected: Snapshot, actual: Snapshot, comparison: Comparison): Alignment {
  // { a: 1 } only looks like { a: 1, b: undefined }.
  if (expected === ABSENT) return { gap: actual === undefined ? Gap.Technical : Gap.Real };
  if (actual === ABSENT) return { gap: Gap.Real };
  if (isMatcher(expected)) return { gap: matcherGap(expected, actual, comparison) };
  // isMeantAsMatcher() runs the user's RegExp, so only a search for look-alikes calls it.
  if (seeksLookAlikes(comparison) && isMeantAsMatcher(expected, actual)) {
    return { gap: Gap.Technical };
  }
  if (isWritableNode(expected) && isWritableNode(actual)) {
    return alignWritables(expected, actual, comparison);
  }
  if (isWrapped(expected) || isWrapped(actual)) return alignWrapped(expected, actual, comparison);
  if (isNode(expected) && isNode(actual)) return alignObjects(expected, actual, comparison);
  return { gap: leafGap(expected, actual) };
}

function seeksLookAlikes({ limit }: Comparison): boolean {
  return limit === Gap.Technical;
}

// Matchers

function matcherGap(matcher: BaseMatcher, actual: Snapshot, comparison: Comparison): Gap {
  // With no gap allowed, the question is whether two expectations are the same.
  if (comparison.limit === Gap.None) {
    return isSameMatcher(matcher, actual, comparison) ? Gap.None : Gap.Real;
  }
  // lessThan(0) does not match "-5", but resembles it.
  if (seeksLookAlikes(comparison) && matcher.resembles) {
    return matcher.resembles(actual) ? Gap.Technical : Gap.Real;
  }
  return matcher.test(actual) ? Gap.Spelling : Gap.Real;
}

/** matches("a") is the same as another matches("a"). */
function isSameMatcher(matcher: BaseMatcher, other: Snapshot, { fits }: Comparison): boolean {
  if (!isMatcher(other)) return false;
  // Each captor collects values of its own.
  if (isCaptor(matcher)) return matcher === other;
  if (matcher.name !== other.name) return false;
  return fits(listOf(matcher.args), listOf(other.args));
}

/**
 * Whether a test wrote `Text` for any(Text), or /a/ for matches(/a/), and that matcher would match.
 */
export function isMeantAsMatcher(expected: Snapshot, actual: Snapshot): boolean {
  // An arrow function is no class.
  if (typeof expected === "function") {
    return isObject(expected.prototype) && isInstance(actual, expected);
  }
  if (kindOf(expected) !== "regexp") return false;
  const text = textIn(actual);
  return text !== undefined && (restore(expected) as RegExp).test(text);
}

// Objects

function alignObjects(expected: Node, actual: Node, comparison: Comparison): Alignment {
  // An argument that holds a connection matches the very object that was passed, whatever is in it
  // now.
  if (expected.original && expected.original === actual.original) return { gap: Gap.None };

  const gap = classGap(expected.type, actual.type);
  // The classes already differ too much. Without parts, a message names them and not the fields.
  if (gap > comparison.limit) return { gap };
  if (isValueNode(expected) && isValueNode(actual)) {
    return alignValueTypes(expected, actual, comparison);
  }

  // A literal may look like a Writable or a value type that has the same fields.
  const expectedFields = asFields(expected);
  const actualFields = asFields(actual);
  if (!expectedFields || !actualFields) return { gap: Gap.Real };
  // [] is not {}.
  if (expectedFields.type.kind !== actualFields.type.kind) return { gap: Gap.Real };
  // Two Dates differ by their time, which is their atom.
  if (!Object.is(expectedFields.atom, actualFields.atom)) return { gap: Gap.Real };
  return {
    // [1] does not even look like [1, undefined].
    gap: haveOneSize(expectedFields, actualFields) ? gap : Gap.Real,
    // bind(), and not an arrow function: that saves a frame of the stack for each nested Set.
    parts: partsOf.bind(null, expectedFields, actualFields, comparison),
  };
}

function haveOneSize(expected: Node, actual: Node): boolean {
  if (expected.items?.length !== actual.items?.length) return false;
  return expected.members?.length === actual.members?.length;
}

/** The classes whose values a test writes as literals. */
const LITERALS = new Set<unknown>(["Object", "Array", "Map", "Set"]);

function classGap(expected: Type, actual: Type): Gap {
  if (expected.id === actual.id) return Gap.None;
  // { x: 1 } looks like new Point(1), and the other way round.
  if (LITERALS.has(expected.id) || LITERALS.has(actual.id)) return Gap.Technical;
  if (areByteArrays(expected, actual)) return Gap.Technical;
  // Two classes with one name may be one class that was loaded twice.
  return expected.name === actual.name ? Gap.Technical : Gap.Real;
}

export function areByteArrays(...types: Type[]): boolean {
  return types.every(({ name }) => name === "Uint8Array" || name === "Buffer");
}

/** Two of a user's Writables are compared by their bytes. */
function alignWritables(
  expected: WritableNode,
  actual: WritableNode,
  comparison: Comparison,
): Alignment {
  const gap = classGap(expected.type, actual.type);
  if (gap > comparison.limit) return { gap };
  if (expected.atom === actual.atom) return { gap };

  const isAlike = seeksLookAlikes(comparison) && haveLookAlikeFields(expected, actual, comparison);
  const partsIn = (view: View): Part[] =>
    align(expected.open(view), actual.open(view), comparison).parts?.() ?? [];
  const parts = (): Part[] => {
    const usual = partsIn("exact");
    // A list with spare room has all its content in a transient field.
    return usual.every((it) => comparison.fits(it.expected, it.actual)) ? partsIn("all") : usual;
  };
  return { gap: isAlike ? Gap.Technical : Gap.Real, parts, isFinal: true };
}

/**
 * Reading(0) looks like Reading(-0), and one with a map of IntWritables like one of LongWritables.
 */
function haveLookAlikeFields(
  expected: WritableNode,
  actual: WritableNode,
  { fits, same }: Comparison,
): boolean {
  const expectedFields = expected.open("exact");
  const actualFields = actual.open("exact");
  // If the fields are the same, the difference is in state that they do not show, and is real.
  return fits(expectedFields, actualFields) && !same(expectedFields, actualFields);
}

/** Two values of a value type, such as two decimals. */
function alignValueTypes(
  expected: ValueNode,
  actual: ValueNode,
  comparison: Comparison,
): Alignment {
  const isEqual = areEqualValues(expected, actual, comparison);
  const { parts } =
    expected.json === undefined
      ? align(asFields(expected), asFields(actual), comparison)
      : align(expected.json, actual.json, comparison);
  return { gap: isEqual ? classGap(expected.type, actual.type) : Gap.Real, parts, isFinal: true };
}

// Wrappers: built-in Writables and boxed primitives

function isWrapped(snapshot: Snapshot): boolean {
  return nodeOf(snapshot)?.plain !== undefined || kindOf(snapshot) === "boxed";
}

/** What a wrapper holds: "a" for Text("a"). Any other snapshot is its own content. */
function contentIn(snapshot: Snapshot): Snapshot {
  if (!isNode(snapshot) || !isWrapped(snapshot)) return snapshot;
  return snapshot.type.kind === "boxed" ? (snapshot.atom as Leaf) : snapshot.plain;
}

/** The wrappers and their contents each have a gap, and the larger one counts. */
function alignWrapped(expected: Snapshot, actual: Snapshot, comparison: Comparison): Alignment {
  const gap = wrapperGap(expected, actual);
  const expectedContent = contentIn(expected);
  const actualContent = contentIn(actual);
  if (!isNode(expectedContent) || !isNode(actualContent)) {
    return { gap: Math.max(gap, leafGap(expected, actual)) };
  }
  if (gap > comparison.limit) return { gap };

  // A BytesWritable holds bytes, be they a Uint8Array or a Buffer.
  const inner = areByteArrays(expectedContent.type, actualContent.type)
    ? align({ ...expectedContent, type: actualContent.type }, actualContent, comparison)
    : align(expectedContent, actualContent, comparison);
  return { ...inner, gap: Math.max(gap, inner.gap) };
}

function wrapperGap(expected: Snapshot, actual: Snapshot): Gap {
  if (haveSameWrapper(nodeOf(expected), nodeOf(actual))) return Gap.None;
  // "a" stands for Text("a").
  if (isBare(expected) && hasPlainForm(actual)) return Gap.Spelling;
  // IntWritable(1) only looks like LongWritable(1), or like 1.
  return Gap.Technical;
}

function haveSameWrapper(expected: Node | undefined, actual: Node | undefined): boolean {
  if (expected?.type.id !== actual?.type.id) return false;
  // The atom of an ArrayWritable is the class of its values.
  return Object.is(expected?.atom, actual?.atom);
}

/**
 * Whether the test wrote a plain value. A "number" node counts, since mrmock added that wrapper.
 */
function isBare(expected: Snapshot): boolean {
  return !isWrapped(expected) || kindOf(expected) === "number";
}

/** No plain value stands for new Number(1), or for a Text whose bytes are not UTF-8. */
function hasPlainForm(actual: Snapshot): boolean {
  if (kindOf(actual) === "boxed") return false;
  const isTextOfBytes = nodeOf(actual)?.type.holds === "text" && isNode(contentIn(actual));
  return !isTextOfBytes;
}

// Primitives

/** For two primitives, each of which may be in a wrapper that says how exact it is. */
function leafGap(expected: Snapshot, actual: Snapshot): Gap {
  const wanted = contentIn(expected);
  const found = contentIn(actual);
  if (Object.is(wanted, found)) return Gap.None;
  if (!isNumeric(wanted) || !isNumeric(found)) return Gap.Real;
  if (!isNode(expected) && standsForNumber(wanted, found, nodeOf(actual)?.type.holds)) {
    return Gap.Spelling;
  }
  if (!holdsFloat(expected) && !holdsFloat(actual)) return numberGap(wanted, found);

  const wantedFloat = Math.fround(Number(wanted));
  const foundFloat = Math.fround(Number(found));
  if (!Object.is(wantedFloat, foundFloat)) return numberGap(wantedFloat, foundFloat);
  // 0.1 stands for FloatWritable(0.1), which holds 0.10000000149. The other way round, they only
  // look alike.
  return holdsFloat(actual) ? Gap.Spelling : Gap.Technical;
}

/** 1 stands for LongWritable(1), which holds 1n. And 1n stands for DoubleWritable(1). */
function standsForNumber(
  wanted: number | bigint,
  found: number | bigint,
  holds: Holds | undefined,
): boolean {
  // `==` is true for 1 and 1n, and for 0 and -0.
  if (wanted != found) return false;
  // A double has two zeros, so 0 must not stand for DoubleWritable(-0).
  return holds === "integer" || (holds === "double" && typeof wanted === "bigint");
}

/** For two numbers that are not identical. 1 looks like 1n, and 0 like -0. */
function numberGap(wanted: number | bigint, found: number | bigint): Gap {
  // A test that expects -0 means it.
  if (Object.is(wanted, -0)) return Gap.Real;
  return wanted == found ? Gap.Technical : Gap.Real;
}
