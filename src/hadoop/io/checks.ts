import { inspect, types } from "node:util";

export function wrongType(owner: string, wanted: string, value: unknown): TypeError {
  const shown = inspect(value, { depth: 0, maxStringLength: 40, breakLength: Infinity });
  return new TypeError(`${owner} takes ${wanted}, but got ${shown}.`);
}

export function checkString(value: string, owner: string): string {
  if (typeof value !== "string") throw wrongType(owner, "a string", value);
  return value;
}

export function checkBoolean(value: boolean, owner: string): boolean {
  if (typeof value !== "boolean") throw wrongType(owner, "a boolean", value);
  return value;
}

export function checkNumber(value: number, owner: string): number {
  if (typeof value !== "number") throw wrongType(owner, "a number", value);
  return value;
}

export function checkBytes(value: Uint8Array, owner: string): Uint8Array {
  if (!types.isUint8Array(value)) throw wrongType(owner, "a Uint8Array or a Buffer", value);
  return value;
}

export function checkInt(value: number, owner: string): number {
  const int = checkNumber(value, owner) | 0;
  if (int === value) return int;
  throw new RangeError(
    `${owner} takes a whole number from -2147483648 to 2147483647, but got ${value}.`,
  );
}

export function checkLong(value: number | bigint, owner: string): bigint {
  if (typeof value === "bigint") {
    if (BigInt.asIntN(64, value) === value) return value;
  } else if (Number.isSafeInteger(checkNumber(value, owner))) {
    return BigInt(value);
  }
  throw new RangeError(`${owner} takes a safe integer or a bigint of 64 bits, but got ${value}.`);
}

/** For a method that has a longer overload in Java. */
export function checkNothingMore(owner: string, extra: readonly unknown[], remedy: string): void {
  if (extra.length > 0) throw new TypeError(`${owner} was given too many arguments. ${remedy}`);
}

/**
 * The part of `bytes` that Java's `(bytes, offset, length)` names, not copied. Without the two, all
 * of them.
 */
export function checkRange(
  owner: string,
  bytes: Uint8Array,
  offset?: number,
  length?: number,
): Uint8Array {
  checkBytes(bytes, owner);
  if (offset === undefined && length === undefined) return bytes;
  const start = checkInt(offset as number, `${owner}(bytes, offset, length)`);
  const count = checkInt(length as number, `${owner}(bytes, offset, length)`);
  if (start >= 0 && count >= 0 && start + count <= bytes.length) {
    return bytes.subarray(start, start + count);
  }
  throw new RangeError(
    `${owner} cannot take ${count} bytes at offset ${start} out of ${bytes.length}.`,
  );
}
