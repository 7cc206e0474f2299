import { isBuiltIn } from "../../hadoop/io/built-in";
import { isWritable } from "../../hadoop/io/writable";
import { classNameOf, isPlainObject, prototypesOf } from "../values/classes";
import { looksAlike } from "../values/look-alike";
import { isMatcher } from "../values/matcher";
import { Snapshotter } from "../values/snapshot";
import { pairIn } from "./signature";

/** An argument of which nothing but its class is known. */
class Unrecorded {
  readonly className: string;
  /** Then a plain value may stand for it. */
  readonly isBuiltInWritable: boolean;

  constructor(arg: unknown) {
    this.className = classNameOf(arg);
    this.isBuiltInWritable =
      isWritable(arg) && prototypesOf(arg).some((it) => isBuiltIn(it.constructor));
  }
}

/** A call that threw instead of being recorded. The job may have caught the error and gone on. */
export class RejectedCall {
  /** Its arguments, and its key and value. */
  private readonly forms: unknown[][] | undefined;

  /** Without `args` it stands for any number of calls, with any arguments. */
  constructor(
    readonly error: Error,
    readonly time: number,
    args?: readonly unknown[],
  ) {
    this.forms = args && [args, pairIn(args) ?? args].map((form) => form.map(whatIsKnownOf));
  }

  /** How many matches it may have added, had it been recorded. */
  possibleMatches(wanted: readonly unknown[]): number {
    const fits = (args: unknown[]): boolean =>
      wanted.every((expected, c) => mayMatch(expected, args[c]));
    return this.forms ? Number(this.forms.some(fits)) : Infinity;
  }
}

function whatIsKnownOf(arg: unknown): unknown {
  try {
    return new Snapshotter().copy(arg);
  } catch {
    return new Unrecorded(arg);
  }
}

function mayMatch(expected: unknown, arg: unknown): boolean {
  if (arg instanceof Unrecorded) {
    return (
      arg.isBuiltInWritable ||
      isMatcher(expected) ||
      isPlainObject(expected) ||
      classNameOf(expected) === arg.className
    );
  }
  try {
    return looksAlike(expected, arg);
  } catch {
    // A predicate need not be ready for an argument that no recorded call can have.
    return true;
  }
}
