import { UsageError } from "../support/usage-error";

/** What a method of a mock takes. */
export interface Signature {
  readonly name: string;
  readonly parameters: readonly string[];
  /** Turns the other spellings of the arguments into one, so that they match each other. */
  readonly normalize?: (args: readonly unknown[]) => readonly unknown[];
  /** Refuses arguments that the real method would not take. */
  readonly check?: (args: readonly unknown[]) => void;
}

export function checkArity(signature: Signature, args: readonly unknown[]): void {
  const { name, parameters } = signature;
  if (args.length === parameters.length) return;
  const problem =
    args.length > parameters.length
      ? `was given ${args.length} arguments, which is too many`
      : `is missing its ${parameters.slice(args.length).join(" and ")} argument`;
  throw new UsageError(
    `${name}() ${problem}. Usage: ${name}(${parameters.join(", ")}). ` +
      "In a verification, any() accepts any value.",
  );
}
