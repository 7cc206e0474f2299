import { expectation, looseExpectation } from "../matchers/expected";
import { any } from "../matchers/matchers";
import { pairIn, type Signature } from "../recording/signature";
import { isMatcher } from "../values/matcher";
import { classIdIn, type Node, type Snapshot } from "../values/tree";

/**
 * The key and the value among the expected arguments of an output. They may also name the key
 * alone.
 */
export function expectedPairIn(wanted: readonly Snapshot[]): readonly Snapshot[] | undefined {
  if (wanted.length !== 1) return wanted.length === 2 ? wanted : undefined;
  const [only] = wanted;
  const fields = classIdIn(only) === "Object" ? (only as Node).fields! : undefined;
  if (!fields?.has("key")) return isMatcher(only) ? undefined : wanted;
  const pair = ["key", "value"].filter((name) => fields.has(name)).map((name) => fields.get(name));
  return pair.length === fields.size ? pair : undefined;
}

/** The snapshots of what a test expects for these arguments. */
export function expectedArgs(signature: Signature, args: readonly unknown[]): readonly Snapshot[] {
  const hasPair = args.length > 1 && pairIn(signature, args) !== undefined;
  // The function `any`, without its parentheses, must not pass for a callback.
  const isData = (arg: unknown, c: number): boolean =>
    !!signature.parameters || (hasPair && c < 2) || arg === any;
  const wanted = args.map((arg, c) => (isData(arg, c) ? expectation(arg) : looseExpectation(arg)));
  return encodeExpected(signature, wanted);
}

export function encodeExpected(signature: Signature, wanted: readonly Snapshot[]): Snapshot[] {
  return wanted.map(signature.encodeExpected ?? ((it) => it));
}
