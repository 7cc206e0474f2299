import type { Pair } from "../../hadoop/context";
import { isFunction, isObject } from "../../support/is";
import { UsageError } from "../../support/usage";
import { isClass } from "../values/kinds/reflect";
import type { Snapshot } from "../values/tree";

/**
 * The output takes the job's pairs. A query can be verified, but is never left over and breaks no
 * run of calls in order. Any other method is an action.
 */
export type MethodRole = "output" | "query" | "action";

type Args = readonly unknown[];

/** What a method of a mock is, and what it takes. */
export interface Signature {
  readonly name: string;
  readonly role: MethodRole;
  /** Missing for a method of the user's own, which takes any arguments. */
  readonly parameters?: readonly string[];
  /**
   * A function as its second argument is then a callback, as in a stream's write(), and no value.
   */
  readonly takesCallback?: boolean;
  /** Turns the other spellings of the arguments into one, so that they match each other. */
  readonly normalize?: (args: Args) => Args;
  /**
   * The same for a verification, if it differs. `allowsNone` says that the verification passes
   * without a call.
   */
  readonly normalizeExpected?: (args: Args, allowsNone: boolean) => Args;
  /** Rejects arguments that the real method would not take. */
  readonly check?: (args: Args) => void;
  /** What `check` throws is the real method's own error, unless it is a UsageError. */
  readonly throwsAsReal?: boolean;
  /**
   * For a method that records its arguments as text: what that text must be for an expected
   * argument.
   */
  readonly encodeExpected?: (expected: Snapshot, position: number) => Snapshot;
}

export function checkArity(signature: Signature, args: Args): void {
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

/**
 * The key and the value in the arguments of an output: the first two, or the fields of the only
 * one.
 */
export function pairIn({ role, takesCallback }: Signature, args: Args): Pair | undefined {
  const [first, second] = args;
  const hasCallback = takesCallback && isFunction(second) && !isClass(second);
  if (role !== "output" || hasCallback) return undefined;
  if (args.length > 1) return [first, second];
  if (isObject(first) && "key" in first && "value" in first) return [first.key, first.value];
}
