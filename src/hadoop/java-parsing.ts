/** Java's trim: every character up to the space, and no other. */
export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text[start] <= " ") start++;
  while (start < end && text[end - 1] <= " ") end--;
  return text.slice(start, end);
}

/** A decimal or hexadecimal integer that fits in `bits`. */
export function parseInteger(text: string, bits: 32 | 64): bigint | undefined {
  const ascii = text.replace(/\p{Nd}/gu, digitValue);
  const match = /^(?:([+-]?)(\d+)|(-?)(0x[\da-f]+))$/i.exec(ascii);
  if (!match) return undefined;
  const size = BigInt(match[2] ?? match[4]);
  const value = (match[1] ?? match[3]) === "-" ? -size : size;
  return BigInt.asIntN(bits, value) === value ? value : undefined;
}

/** Java reads the digits of every script. Unicode lays each set out from 0 to 9. */
function digitValue(digit: string): string {
  if (digit.length > 1) return digit;
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCharCode(digit.charCodeAt(0) - below - 1))) below++;
  return String(below % 10);
}

/** The grammar of Java's Double.parseDouble. */
export function parseDecimal(text: string): number | undefined {
  if (/^[+-]?(NaN|Infinity)$/.test(text)) return Number(text);
  const decimal = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[fd]?$/i.exec(text);
  if (decimal) return Number(decimal[1]);
  const hex = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i.exec(text);
  if (!hex) return undefined;
  const [, sign, whole, fraction = "", exponent] = hex;
  const size = (Number(`0x${whole}${fraction}`) / 16 ** fraction.length) * 2 ** Number(exponent);
  return sign === "-" ? -size : size;
}
