const { imul } = Math;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

export function mix(a: number, b: number): number {
  const product = imul(imul(a, 0x9e3779b1) + b, 0x85ebca6b);
  return imul(product ^ (product >>> 15), 0xc2b2ae35) ^ (product >>> 13);
}

/** 0 and -0 hash alike. */
export function hashNumber(number: number): number {
  if ((number | 0) === number || number !== number) return number | 0;
  double[0] = number;
  return mix(halves[0], halves[1]);
}

// FNV-1a. Hadoop's own hash collides on short keys such as two small integers.
const OFFSET = 0x811c9dc5 | 0;
const PRIME = 0x01000193;

export function hashString(text: string): number {
  let hash = OFFSET;
  for (let i = 0; i < text.length; i++) hash = imul(hash ^ text.charCodeAt(i), PRIME);
  return hash;
}

/** 0x80 counts as 0, since that byte is all that tells -0 from 0. */
export function hashByteString(bytes: string): number {
  let hash = OFFSET;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes.charCodeAt(i);
    hash = imul(hash ^ (byte === 0x80 ? 0 : byte), PRIME);
  }
  return hash;
}

export function hashByteArray(bytes: Uint8Array): number {
  let hash = OFFSET;
  for (let i = 0; i < bytes.length; i++) hash = imul(hash ^ bytes[i], PRIME);
  return hash;
}
