import { isObject } from "./is";
import { show, UsageError } from "./usage";

/** For each option, whether it can have a value. */
export type OptionChecks<T> = { readonly [Name in keyof T]-?: (value: unknown) => boolean };

/** Rejects an unknown option, and one with a value that it cannot have. Any may be undefined. */
export function checkOptions<T>(
  owner: string,
  given: unknown,
  checks: OptionChecks<T>,
  noun = "option",
): T {
  const names = Object.keys(checks).join(", ");
  if (!isObject(given) || Array.isArray(given)) {
    throw new UsageError(`${owner} takes an object with ${noun}s (${names}), not ${show(given)}.`);
  }
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(checks, name)) {
      throw new UsageError(`${owner} has no ${noun} ${show(name)}. It has ${names}.`);
    }
    if (value !== undefined && !checks[name as keyof T](value)) {
      throw new UsageError(`The ${noun} ${name} cannot be ${show(value)}.`);
    }
  }
  return given as T;
}

/**
 * For a function whose last parameter is `...extra: []`, which types keep empty and JavaScript does
 * not. An argument that nothing reads was most likely meant for an overload that Java has.
 */
export function checkNoExtra(owner: string, extra: readonly unknown[], alternative = ""): void {
  if (extra.length === 0) return;
  throw new UsageError(
    `${owner} has no use for the argument ${show(extra[0])}. ${alternative}`.trim(),
  );
}
