import { contentOf, isScalar } from "../../hadoop/io/scalar";
import { isObject } from "../../support/options";
import { type ClassInfo, classOf, isPlainObject, type Kind } from "./classes";
import { field, fieldsOf } from "./content";
import { Encoded } from "./encoded";
import { Comparison, matches, same } from "./equality";
import { Hasher } from "./hash";
import { isMatcher } from "./matcher";
import { CopiedValue, type KeptValue, type Opaque } from "./opaque";
import { asBuiltIn, holdsFloat, unwrap } from "./plain";
import { fieldsOfWritable } from "./read-fields";
import type { ByteString } from "./round-trip";
import { Serialized } from "./serialized";
import type { Stored } from "./stored";

/**
 * Whether only a technicality keeps a recorded value from being the expected one: its wrapper, an
 * instance against a literal, two classes of one name, a recorded -0, or a field that is undefined.
 * A value that matches also looks alike.
 */
export function looksAlike(expected: unknown, actual: unknown): boolean {
  return new LookAlike().equal(expected, actual, 0);
}

/** The classes whose values a test writes as literals. */
const LITERALS = new Set<unknown>(["Object", "Array", "Map", "Set"]);

class LookAlike extends Comparison {
  override equal(expected: unknown, actual: unknown, depth: number): boolean {
    if (isMatcher(expected) || actual instanceof Encoded) return matches(expected, actual);
    if (expected instanceof Serialized && actual instanceof Serialized) {
      if (expected.type.name !== actual.type.name) return false;
      if (expected.identity === actual.identity) return true;
      return (
        differsBySigns(expected.identity, actual.identity) &&
        areAlikeButNotSame(fieldsOfWritable(expected, false), fieldsOfWritable(actual, false))
      );
    }
    const [a, b] = [bare(expected), bare(actual)];
    if (!isObject(a) || !isObject(b)) {
      if (!isNumeric(a) || !isNumeric(b)) return Object.is(a, b);
      const round =
        holdsFloat(expected) || holdsFloat(actual)
          ? (n: unknown) => Math.fround(Number(n))
          : undefined;
      const [x, y] = round ? [round(a), round(b)] : [a, b];
      // A test that expects -0 means it.
      return Object.is(x, y) || (x == y && !Object.is(x, -0));
    }
    if (!isPlainObject(a) && !isPlainObject(b)) return super.equal(a, b, depth);
    return super.equal(asFields(a), asFields(b), depth);
  }

  protected override isSameClass(expected: ClassInfo, actual: ClassInfo): boolean {
    if (expected.kind !== actual.kind) return false;
    const isLiteral = ({ id, isHidden }: ClassInfo, other: ClassInfo): boolean =>
      (LITERALS.has(id) || (id === "Uint8Array" && other.name === "Buffer")) &&
      !isHidden &&
      !other.isHidden;
    return (
      expected.name === actual.name || isLiteral(expected, actual) || isLiteral(actual, expected)
    );
  }

  protected override hasExtraField(actual: object, kind: Kind, expected: object): boolean {
    return fieldsOf(actual, kind).some(
      (key) => !Object.hasOwn(expected, key) && field(actual, key) !== undefined,
    );
  }

  /** The equals() of one class cannot be asked about another of the same name. */
  protected override equalOpaque(expected: Opaque, actual: Opaque, depth: number): boolean {
    if (expected.type === actual.type) return super.equalOpaque(expected, actual, depth);
    if (expected.json) return this.equal(expected.json.value, actual.json?.value, depth + 1);
    const { text } = expected as KeptValue;
    return text !== undefined && text === (actual as KeptValue).text;
  }
}

/** The bytes of -0 are those of 0, with 0x80 in place of the first. */
function differsBySigns(expected: ByteString, actual: ByteString): boolean {
  return expected.replaceAll("\x80", "\0") === actual.replaceAll("\x80", "\0");
}

function areAlikeButNotSame(expected: unknown, actual: unknown): boolean {
  return looksAlike(expected, actual) && !same(expected, actual);
}

function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** A snapshot without its built-in Writable or its box. */
function bare(snapshot: unknown): unknown {
  const value = asBuiltIn(snapshot);
  if (isScalar(value)) return contentOf(value);
  return isObject(value) && classOf(value).kind === "boxed" ? value.valueOf() : unwrap(value);
}

/** What a literal can be compared with. */
function asFields(snapshot: object): object {
  if (snapshot instanceof CopiedValue) return snapshot.fields;
  return snapshot instanceof Serialized && !snapshot.type.isHidden
    ? fieldsOfWritable(snapshot, true)
    : snapshot;
}

/** Hashes a user's Writable and a value type by their fields, as the literal that looks like them. */
export class FieldHasher extends Hasher {
  override open(snapshot: unknown): unknown {
    const value = bare(snapshot);
    return isObject(value) ? asFields(value) : value;
  }

  protected override hashStored(value: Stored, depth: number): number {
    const opened = this.open(value);
    return opened === value ? super.hashStored(value, depth) : this.hashPart(opened, depth);
  }
}
