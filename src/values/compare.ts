import { Buffer } from "node:buffer";
import { contentOf, isScalar, type Scalar } from "../hadoop/io/scalar";
import type { Writable } from "../hadoop/io/writable";
import { pairUp, UNPAIRED } from "../lookup/pairing";
import { RowIndex } from "../lookup/row-index";
import { isObject } from "../support/options";
import { bytesOf, classOf, field, fieldsOf, idOfPrototype, type Kind } from "./classes";
import { isJudgedByBytes, needsClone } from "./content";
import { isMatcher, type Matcher } from "./matcher";
import { isSameScalar, standsFor } from "./plain";
import { bytesWrittenBy } from "./round-trip";

/** Stands in a Difference for the side that has no such field, entry or member. */
export const ABSENT: unique symbol = Symbol("absent");

/** A field's name, or the key of a Map's entry. */
export type Step = PropertyKey | { entry: unknown };

export interface Difference {
  readonly path: Step[];
  readonly expected: unknown;
  readonly actual: unknown;
}

interface Rules {
  /** Compares two expectations or two recorded values: nothing stands in for anything else. */
  readonly strict?: boolean;
  /** Looks for the field behind a difference in bytes. */
  readonly explain?: boolean;
  readonly onMatch?: (matcher: Matcher, actual: unknown) => void;
}

const [LOOSE, STRICT]: Rules[] = [{}, { strict: true }];

const { hasOwn, is } = Object;

/** Whether a recorded value is what was expected. Both are copies. */
export function matches(expected: unknown, actual: unknown): boolean {
  if (!isObject(expected)) return matchesPlain(expected, actual);
  return isSameScalar(expected, actual) || !new Comparison(LOOSE).compare(expected, actual);
}

/** Whether two values have the same class and content. A matcher equals only itself. */
export function same(a: unknown, b: unknown): boolean {
  return is(a, b) || isSameScalar(a, b) || !new Comparison(STRICT).compare(a, b);
}

/** The first place where `actual` is not what was expected. */
export function difference(expected: unknown, actual: unknown): Difference | undefined {
  return new Comparison({ explain: true }).compare(expected, actual);
}

/** Hands each captor in `expected` its part of `actual`, which must match. */
export function feedCaptors(expected: unknown, actual: unknown): void {
  new Comparison({ onMatch: (matcher, part) => matcher.capture?.(part) }).compare(expected, actual);
}

function matchesPlain(expected: unknown, actual: unknown): boolean {
  if (is(expected, actual)) return true;
  if (typeof expected !== "function") return isScalar(actual) && standsFor(expected, actual);
  const idOf = (type: { prototype: unknown }): unknown => idOfPrototype(type.prototype as object);
  return (
    typeof actual === "function" && hasOwn(actual, "prototype") && idOf(expected) === idOf(actual)
  );
}

class Comparison {
  /** Pairs that are being compared, or were found equal. This ends the walk around a cycle. */
  private assumed: Map<object, Set<object>> | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly parent?: Comparison,
    private isInside = parent !== undefined,
  ) {}

  compare(expected: unknown, actual: unknown): Difference | undefined {
    const verdict = this.judge(expected, actual);
    if (verdict === true) return undefined;
    return verdict || { path: [], expected, actual };
  }

  private judge(expected: unknown, actual: unknown): boolean | Difference {
    if (!isObject(expected)) {
      return !(this.rules.strict && isObject(actual)) && matchesPlain(expected, actual);
    }
    if (isMatcher(expected)) {
      if (this.rules.strict) return expected === actual;
      this.rules.onMatch?.(expected, actual);
      return expected.test(actual);
    }
    if (!isObject(actual)) return false;
    const { id, kind } = classOf(expected);
    if (id !== classOf(actual).id) return false;
    if (kind === "scalar") return sameContent(expected as Scalar, actual as Scalar);
    if (kind === "writable" && isJudgedByBytes(expected)) return this.judgeBytes(expected, actual);
    if (needsClone(expected) || needsClone(actual)) {
      return needsClone(expected) && Boolean(expected.equals(actual));
    }
    if (!sameInside(expected, actual, kind)) return false;
    return this.judgeParts(expected, actual, kind);
  }

  private judgeBytes(expected: object, actual: object): boolean | Difference {
    // Only an expectation can hold a matcher, and then it has no bytes.
    if (this.rules.strict && !isJudgedByBytes(actual)) return false;
    const bytes = bytesWrittenBy(expected as Writable);
    if (Buffer.compare(bytes, bytesWrittenBy(actual as Writable)) === 0) return true;
    const inFields = this.rules.explain && this.judgeParts(expected, actual, "writable");
    return typeof inFields === "object" && typeof inFields.expected !== "function" && inFields;
  }

  private judgeParts(expected: object, actual: object, kind: Kind): boolean | Difference {
    if (this.isAssumed(expected, actual)) return true;
    // Most values are flat, so the outermost pair is not noted: a cycle ends one round later.
    if (this.isInside) {
      this.assumed ??= new Map();
      this.assumed.set(expected, (this.assumed.get(expected) ?? new Set<object>()).add(actual));
    }
    this.isInside = true;

    const keys = fieldsOf(expected, kind);
    for (const key of keys) {
      const found = hasOwn(actual, key)
        ? this.compare(field(expected, key), field(actual, key))
        : { path: [], expected: field(expected, key), actual: ABSENT };
      if (found) return under(key, found);
    }
    const extra = fieldsOf(actual, kind).find((key) => !hasOwn(expected, key));
    if (extra !== undefined)
      return { path: [extra], expected: ABSENT, actual: field(actual, extra) };
    if (kind === "array") return (expected as unknown[]).length === (actual as unknown[]).length;
    if (kind === "map" && [expected, actual].every(hasPlainKeys)) {
      return this.judgeEntries(expected as AnyMap, actual as AnyMap);
    }
    if (kind === "set" && [expected, actual].every((set) => (set as AnyMap).size === 1)) {
      return (
        this.compare([...(expected as Set<unknown>)][0], [...(actual as Set<unknown>)][0]) ?? true
      );
    }
    return kind === "map" || kind === "set" ? this.judgeMembers(expected, actual, kind) : true;
  }

  private judgeEntries(expected: AnyMap, actual: AnyMap): true | Difference {
    const valueIn = (map: AnyMap, key: unknown): unknown => (map.has(key) ? map.get(key) : ABSENT);
    for (const key of new Set([...expected.keys(), ...actual.keys()])) {
      const [wanted, value] = [valueIn(expected, key), valueIn(actual, key)];
      const found =
        value === ABSENT
          ? { path: [], expected: wanted, actual: value }
          : this.compare(wanted, value);
      if (found) return under({ entry: key }, found);
    }
    return true;
  }

  /** The members of a Set and the entries of a Map must pair up, in any order. */
  private judgeMembers(expected: object, actual: object, kind: "map" | "set"): true | Difference {
    const width = kind === "map" ? 2 : 1;
    const rowsOf = (value: object): unknown[][] =>
      Array.from((value as Map<unknown, unknown>).entries(), (entry) => entry.slice(0, width));
    const [wanted, rows] = [rowsOf(expected), rowsOf(actual)];
    const index = new RowIndex([0, 1].slice(0, width).map((c) => rows.map((row) => row[c])));
    // A trial that fails must leave no assumption and no capture behind.
    const fits = (a: unknown, b: unknown): boolean =>
      !new Comparison({ strict: this.rules.strict }, this).compare(a, b);
    const demands = wanted.map((parts) => ({
      count: 1,
      candidates: index.candidates(parts, rows.length),
      matches: (row: number) => parts.every((part, c) => fits(part, rows[row][c])),
    }));
    const owners = pairUp(demands, rows.length);

    const met = new Set(owners);
    const missing = wanted.find((_, d) => !met.has(d));
    const unexpected = rows.filter((_, row) => owners[row] === UNPAIRED);
    if (!missing && unexpected.length === 0) {
      if (this.rules.onMatch) {
        owners.forEach((d, row) =>
          wanted[d].forEach((part, c) => this.compare(part, rows[row][c])),
        );
      }
      return true;
    }
    const rival = missing && kind === "map" && unexpected.find(([key]) => fits(missing[0], key));
    const inValue = rival && this.compare(missing[1], rival[1]);
    if (inValue) return under({ entry: missing[0] }, inValue);
    const path = kind === "map" ? [{ entry: (missing ?? unexpected[0])[0] }] : [];
    return missing
      ? { path, expected: missing.at(-1), actual: ABSENT }
      : { path, expected: ABSENT, actual: unexpected[0].at(-1) };
  }

  private isAssumed(expected: object, actual: object): boolean {
    return !!(this.assumed?.get(expected)?.has(actual) || this.parent?.isAssumed(expected, actual));
  }
}

type AnyMap = Map<unknown, unknown>;

/** Then each entry has only one possible partner. */
function hasPlainKeys(map: object): boolean {
  return [...(map as AnyMap).keys()].every((key) => !isObject(key) && typeof key !== "function");
}

function under(step: Step, found: Difference): Difference {
  found.path.unshift(step);
  return found;
}

function sameContent(a: Scalar, b: Scalar): boolean {
  const [x, y] = [contentOf(a), contentOf(b)];
  return is(x, y) || (isObject(x) && isObject(y) && sameInside(x, y, "bytes"));
}

/** Compares the state that is in no field. */
function sameInside(a: object, b: object, kind: Kind): boolean {
  if (kind === "bytes") return Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
  if (kind === "date" || kind === "boxed") return is(a.valueOf(), b.valueOf());
  return kind !== "regexp" || (a as RegExp).toString() === (b as RegExp).toString();
}
