import { Stored } from "./stored";

/** Exists in types only. */
export declare const ENCODED: unique symbol;

/** A string that may encode another value, so that a verification may expect a value of any type. */
export type EncodedText = string & { readonly [ENCODED]?: true };

/**
 * The snapshot of a value that is recorded as text. Whoever reads it gets the text. An expected string
 * must be that text, and any other expected value is compared with what the text encodes.
 */
export abstract class Encoded extends Stored {
  abstract readonly text: string;

  /** The snapshot of what the text encodes, or else the text. */
  abstract readonly decoded: unknown;

  /** What a predicate is asked about. */
  abstract readonly forPredicates: unknown;

  /** An expected value as it would be after encoding and decoding, with its matchers still in it. */
  abstract convert(expected: unknown): unknown;

  /** An expected value that is no matcher, as it would be after encoding: the text, or else what the text would encode. */
  abstract encodeExpected(expected: unknown): { text: string } | { decoded: unknown };

  /** The snapshot under whose hash the values that match an expected one are found. */
  abstract searchKeyFor(expected: unknown): unknown;

  restore(): string {
    return this.text;
  }
}

/** An expected and a recorded snapshot, in the form in which they are compared. */
export function decodedPair(
  expected: unknown,
  actual: Encoded,
): [expected: unknown, actual: unknown] {
  if (expected instanceof Encoded) return [expected.text, actual.text];
  const encoded = actual.encodeExpected(expected);
  return "text" in encoded ? [encoded.text, actual.text] : [encoded.decoded, actual.decoded];
}

/** What users' code that judges a value should get a copy of. */
export function forPredicates(snapshot: unknown): unknown {
  return snapshot instanceof Encoded ? snapshot.forPredicates : snapshot;
}
