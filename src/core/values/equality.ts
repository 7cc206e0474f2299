import { Buffer } from "node:buffer";
import type { Pair } from "../../hadoop/context";
import { contentOf, isScalar, type Scalar } from "../../hadoop/io/scalar";
import type { WritableClass } from "../../hadoop/io/writable";
import { isObject } from "../../support/options";
import { pairUp, UNPAIRED } from "../lookup/pairing";
import { type RowIndex, rowIndex } from "../lookup/row-index";
import { classIdOf, type ClassInfo, classOf, idOfPrototype, type Kind } from "./classes";
import { bytesOf, field, fieldsOf, isListSnapshot, membersOf, primitiveIn } from "./content";
import { decodedPair, Encoded } from "./encoded";
import { FLOAT_LIMIT, Hasher } from "./hash";
import { type BaseMatcher, isMatcher } from "./matcher";
import { CopiedValue, Opaque, Reference } from "./opaque";
import { asBuiltIn, standsForScalar } from "./plain";
import { Serialized } from "./serialized";
import { Stored } from "./stored";
import { Wrapper } from "./wrapper";

const { hasOwn, is } = Object;
const { isArray } = Array;

/** Whether a recorded value is what was expected. Both are snapshots. */
export function matches(expected: unknown, actual: unknown): boolean {
  return quickVerdict(expected, actual) ?? new Comparison().equal(expected, actual, 0);
}

/** Whether two snapshots are equal as they stand: nothing stands for a Writable, and a matcher equals only itself. */
export function same(a: unknown, b: unknown): boolean {
  return quickVerdict(a, b) ?? new StrictComparison().equal(a, b, 0);
}

/** The same, as far as it can be told without a class's own equals(). */
export function isPlainlySame(a: unknown, b: unknown): boolean {
  return quickVerdict(a, b) ?? new PlainComparison().equal(a, b, 0);
}

/** Decides the commonest cases without a Comparison: primitives, Writables, and tuples of them. */
function quickVerdict(a: unknown, b: unknown): boolean | undefined {
  if (typeof a !== "object" || a === null) {
    return (a === b && a !== 0) || (typeof b === "object" && b !== null ? undefined : is(a, b));
  }
  if (typeof b !== "object" || b === null || a.constructor !== b.constructor) return undefined;
  if (isScalar(a)) {
    const content = contentOf(a);
    return (
      (content === contentOf(b as Scalar) && content !== 0) ||
      is(content, contentOf(b as Scalar)) ||
      undefined
    );
  }
  if (a instanceof Serialized)
    return a.type === (b as Serialized).type && a.identity === (b as Serialized).identity;
  if (!isListSnapshot(a) || !isListSnapshot(b) || a.length !== b.length) return undefined;
  for (let i = 0; i < a.length; i++)
    if (isArray(a[i]) || !quickVerdict(a[i], b[i])) return undefined;
  return true;
}

/** Most values are shallow, so pairs are remembered only from this depth on. */
const REMEMBERED_DEPTH = 2;

/** Up to this many members of a Set are compared each with each. */
const FEW = 8;

/** The five rules of equality. One object compares one expected snapshot with one recorded one. */
export class Comparison {
  /** The pairs that were met. One that is still being compared counts as equal, which ends a cycle. */
  private verdicts: Map<object, Map<object, boolean>> | undefined;
  private readonly assumed: [Map<object, boolean>, object][] = [];

  equal(expected: unknown, actual: unknown, depth: number): boolean {
    if (isMatcher(expected)) return this.accepts(expected, actual);
    if (!isObject(actual)) return is(expected, actual);
    if (actual instanceof Encoded) return this.equalEncoded(expected, actual, depth);
    if (!isObject(expected) || !this.isSameClass(classOf(expected), classOf(actual))) {
      return this.standsFor(expected, actual, depth);
    }
    if (expected instanceof Stored || actual instanceof Stored) {
      return this.equalStored(expected, actual, depth);
    }
    const { kind } = classOf(expected);
    if (kind === "scalar") {
      const [a, b] = [contentOf(expected as Scalar), contentOf(actual as Scalar)];
      return isObject(a) && isObject(b) ? sameBytes(a, b) : is(a, b);
    }
    if (depth < REMEMBERED_DEPTH) return this.equalStructure(expected, actual, kind, depth + 1);

    const known = this.verdictsOn(expected);
    if (known.has(actual)) return known.get(actual)!;
    const start = this.assumed.push([known.set(actual, true), actual]) - 1;
    if (this.equalStructure(expected, actual, kind, depth + 1)) return true;
    this.dropAssumptions(start);
    known.set(actual, false);
    return false;
  }

  /** Pairs the members of two Sets, or the entries of two Maps. It returns the partner of each actual one. */
  pairMembers(expected: readonly unknown[], actual: readonly unknown[], depth: number): Int32Array {
    const candidates = expected.map(candidateFinder(actual));
    // Plain loops, here and not inside pairUp, keep the stack short enough for Sets nested to the limit.
    const fits: boolean[][] = [];
    for (let i = 0; i < expected.length; i++) {
      fits.push([]);
      for (let at = 0; at < candidates[i].length && candidates[i].length <= FEW; at++) {
        fits[i].push(this.equal(expected[i], actual[candidates[i][at]], depth));
      }
    }
    const demands = candidates.map((rows, i) => ({
      count: 1,
      candidates: rows,
      matches: (row: number) =>
        rows.length <= FEW
          ? fits[i][rows.indexOf(row)]
          : this.equal(expected[i], actual[row], depth),
    }));
    return pairUp(demands, actual.length);
  }

  protected accepts(matcher: BaseMatcher, actual: unknown): boolean {
    return matcher.test(actual);
  }

  protected isSameClass(expected: ClassInfo, actual: ClassInfo): boolean {
    return expected.id === actual.id;
  }

  /** A plain value stands for the built-in Writable that holds it. */
  protected standsFor(plain: unknown, actual: object, depth: number): boolean {
    const builtIn = asBuiltIn(actual);
    if (!(builtIn instanceof Wrapper)) return isScalar(builtIn) && standsForScalar(plain, builtIn);
    return classIdOf(plain) === "Uint8Array" || Buffer.isBuffer(plain)
      ? builtIn.type.id === "BytesWritable" && sameBytes(plain as object, builtIn.content as object)
      : this.equal(plain, builtIn.content, depth);
  }

  /** Whether `actual` has a field that `expected` lacks, given that it has all those of `expected`. */
  protected hasExtraField(actual: object, kind: Kind, _expected: object, count: number): boolean {
    return fieldsOf(actual, kind).length > count;
  }

  protected equalOpaque(expected: Opaque, actual: Opaque, depth: number): boolean {
    const haveFields = expected instanceof CopiedValue && actual instanceof CopiedValue;
    if (haveFields && this.equal(expected.fields, actual.fields, depth + 1)) return true;
    return (
      this.equal(expected.json?.value, actual.json?.value, depth + 1) && expected.agreesWith(actual)
    );
  }

  private equalEncoded(expected: unknown, actual: Encoded, depth: number): boolean {
    return this.equal(...decodedPair(expected, actual), depth);
  }

  private equalStored(expected: object, actual: object, depth: number): boolean {
    if (expected instanceof Serialized)
      return expected.identity === (actual as Serialized).identity;
    if (expected instanceof Wrapper) {
      const { content, valueClass } = actual as Wrapper;
      const idOf = (type?: WritableClass): unknown =>
        type && idOfPrototype(type.prototype as object);
      return (
        idOf(expected.valueClass) === idOf(valueClass) &&
        this.equal(expected.content, content, depth)
      );
    }
    if (expected instanceof Reference) return expected.target === (actual as Reference).target;
    if (expected instanceof Opaque) {
      return actual instanceof Opaque && this.equalOpaque(expected, actual, depth);
    }
    // A value type with a matcher in one of its fields has no JSON.
    return actual instanceof CopiedValue && this.equal(expected, actual.fields, depth);
  }

  private verdictsOn(expected: object): Map<object, boolean> {
    let known = (this.verdicts ??= new Map<object, Map<object, boolean>>()).get(expected);
    if (!known) this.verdicts.set(expected, (known = new Map<object, boolean>()));
    return known;
  }

  /** A pair that was found equal meanwhile may rest on one that has now turned out to differ. */
  private dropAssumptions(start: number): void {
    for (const [verdicts, key] of this.assumed.splice(start)) verdicts.delete(key);
  }

  private equalStructure(expected: object, actual: object, kind: Kind, depth: number): boolean {
    if (!sameInnerState(expected, actual, kind) || !this.equalFields(expected, actual, kind, depth))
      return false;
    if (kind !== "map" && kind !== "set") return true;
    const wanted = membersOf(expected, kind);
    const members = membersOf(actual, kind);
    if (wanted.length !== members.length) return false;
    return kind === "map" && hasPrimitiveKeys(wanted) && hasPrimitiveKeys(members)
      ? this.equalEntries(wanted as Pair[], new Map(members as Pair[]), depth)
      : !this.pairMembers(wanted, members, depth).includes(UNPAIRED);
  }

  private equalFields(expected: object, actual: object, kind: Kind, depth: number): boolean {
    if (isListSnapshot(expected) && isListSnapshot(actual)) {
      for (let i = 0; i < expected.length; i++)
        if (!this.equal(expected[i], actual[i], depth)) return false;
      return true;
    }
    const keys = fieldsOf(expected, kind);
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if (!hasOwn(actual, key) || !this.equal(field(expected, key), field(actual, key), depth))
        return false;
    }
    return !this.hasExtraField(actual, kind, expected, keys.length);
  }

  private equalEntries(
    wanted: readonly Pair[],
    actual: Map<unknown, unknown>,
    depth: number,
  ): boolean {
    for (let i = 0; i < wanted.length; i++) {
      const key = wanted[i][0];
      if (!actual.has(key) || !this.equal(wanted[i][1], actual.get(key), depth)) return false;
    }
    return true;
  }
}

class StrictComparison extends Comparison {
  protected override accepts(matcher: BaseMatcher, actual: unknown): boolean {
    return matcher === actual;
  }

  protected override standsFor(): boolean {
    return false;
  }
}

class PlainComparison extends StrictComparison {
  protected override equalOpaque(): boolean {
    return false;
  }
}

/** Finds the members that an expected one may equal. */
function candidateFinder(members: readonly unknown[]): (expected: unknown) => readonly number[] {
  const all = [...members.keys()];
  if (all.length <= FEW) return () => all;
  let hasher = new Hasher(FLOAT_LIMIT);
  const build = (): RowIndex => rowIndex((row) => hasher.hash(members[row])).update(all.length);
  let index = build();
  if (hasher.hasMetLargeFloat) {
    hasher = new Hasher(Infinity);
    index = build();
  }
  return (expected) => {
    const hash = hasher.hash(expected);
    return hasher.hasMetMatcher ? all : index.get(hash).rows;
  };
}

function hasPrimitiveKeys(entries: readonly unknown[]): boolean {
  return entries.every((entry) => !isObject((entry as Pair)[0]));
}

function sameBytes(a: object, b: object): boolean {
  return Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
}

/** Compares the state that is in no field. */
export function sameInnerState(a: object, b: object, kind: Kind): boolean {
  if (kind === "array") return (a as unknown[]).length === (b as unknown[]).length;
  if (kind === "bytes") return sameBytes(a, b);
  if (kind === "date" || kind === "boxed") return is(primitiveIn(a, kind), primitiveIn(b, kind));
  return (
    kind !== "regexp" || RegExp.prototype.toString.call(a) === RegExp.prototype.toString.call(b)
  );
}
