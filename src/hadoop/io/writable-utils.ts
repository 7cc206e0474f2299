import { checkInt, checkLong } from "./checks";
import type { DataInput } from "./data-input";
import type { DataOutput } from "./data-output";

/**
 * Hadoop's variable-length integers: one byte from -112 to 127, else a sign and length byte first.
 */
export const WritableUtils = {
  /** Writes a 32-bit integer in one to five bytes. */
  writeVInt(out: DataOutput, value: number): void {
    if (checkInt(value, "writeVInt") >= -112 && value <= 127) out.writeByte(value);
    else WritableUtils.writeVLong(out, value);
  },

  /** Writes a 64-bit integer in one to nine bytes. */
  writeVLong(out: DataOutput, value: number | bigint): void {
    const long = checkLong(value, "writeVLong");
    if (long >= -112n && long <= 127n) return out.writeByte(Number(long));
    const bytes: number[] = [];
    for (let rest = long < 0n ? ~long : long; rest > 0n; rest >>= 8n) {
      bytes.unshift(Number(rest & 0xffn));
    }
    out.writeByte((long < 0n ? -120 : -112) - bytes.length);
    for (const byte of bytes) out.writeByte(byte);
  },

  /** Reads what `writeVInt` wrote. */
  readVInt(input: DataInput): number {
    const first = input.readByte();
    if (first >= -112) return first;
    const value = Number(readRest(input, first));
    if ((value | 0) !== value) throw new RangeError(`${value} is too long to fit in an integer.`);
    return value;
  },

  /** Reads what `writeVLong` wrote. */
  readVLong(input: DataInput): bigint {
    const first = input.readByte();
    return first >= -112 ? BigInt(first) : readRest(input, first);
  },
};

function readRest(input: DataInput, first: number): bigint {
  const negative = first < -120;
  let value = 0n;
  for (let left = (negative ? -120 : -112) - first; left > 0; left--) {
    value = (value << 8n) | BigInt(input.readUnsignedByte());
  }
  return BigInt.asIntN(64, negative ? ~value : value);
}
