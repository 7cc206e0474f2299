import type { Pair } from "../../hadoop/context";
import { isObject } from "../../support/options";
import { UsageError } from "../../support/usage-error";
import type { Encoded } from "../values/encoded";
import type { Journal } from "./journal";

/**
 * The output takes the job's pairs. A query can be verified, but is never left over and breaks no
 * run of calls in order. Any other method is an action.
 */
export type MethodRole = "output" | "query" | "action";

/** What a method of a mock is, takes and does. */
export interface Signature {
  readonly name: string;
  readonly role: MethodRole;
  /** Missing for a method of the user's own, which takes any arguments. */
  readonly parameters?: readonly string[];
  /** What it does besides being recorded. It is given the normalized arguments. */
  readonly fake?: (journal: Journal, ...args: never[]) => unknown;
  /** Turns the other spellings of the arguments into one, so that they match each other. */
  readonly normalize?: (args: readonly unknown[]) => readonly unknown[];
  /** The same for a verification, if it differs. `allowsNone` says that the verification passes without a call. */
  readonly normalizeExpected?: (
    args: readonly unknown[],
    allowsNone: boolean,
  ) => readonly unknown[];
  /** Takes the snapshot of one argument in its own way. An error that is no UsageError is the real method's own. */
  readonly encode?: (arg: unknown, position: number) => Encoded;
  /** Rejects arguments that the real method would not take. */
  readonly check?: (args: readonly unknown[]) => void;
}

export function checkArity(signature: Signature, args: readonly unknown[]): void {
  const { name, parameters } = signature;
  if (!parameters || args.length === parameters.length) return;
  const problem =
    args.length > parameters.length
      ? `was given ${args.length} arguments, which is too many`
      : `is missing its ${parameters.slice(args.length).join(" and ")} argument`;
  throw new UsageError(
    `${name}() ${problem}. Usage: ${name}(${parameters.join(", ")}). ` +
      "In a verification, any() accepts any value.",
  );
}

/** The key and the value in the arguments of an output: the first two, or the fields of the only one. */
export function pairIn(args: readonly unknown[]): Pair | undefined {
  if (args.length > 1) return [args[0], args[1]];
  const [only] = args;
  return isObject(only) && "key" in only && "value" in only ? [only.key, only.value] : undefined;
}
