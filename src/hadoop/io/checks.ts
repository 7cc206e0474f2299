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

const { isSafeInteger } = Number;
const toBigInt = BigInt;

export function checkLong(value: number | bigint, owner: string): bigint {
  if (typeof value === "bigint") {
    if (toBigInt.asIntN(64, value) === value) return value;
  } else if (isSafeInteger(checkNumber(value, owner))) return toBigInt(value);
  throw new RangeError(`${owner} takes a safe integer or a bigint of 64 bits, but got ${value}.`);
}
