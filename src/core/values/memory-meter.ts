/** What V8 takes for each of these, in bytes and roughly. */
export const SIZE = {
  item: 16,
  field: 32,
  scalar: 32,
  object: 64,
  error: 1000,
  opaque: 500,
  call: 32,
  sinonCall: 1600,
  mock: 1500,
};

/** A string from this length on is worth counting only once. */
const LONG = 256;

/** Estimates the memory that some snapshots take. */
export class MemoryMeter {
  private total = 0;
  private lastOfLength: Map<number, string> | undefined;

  get bytes(): number {
    return this.total;
  }

  add(bytes: number): void {
    this.total += bytes;
  }

  /** Counts a string, and returns the one to keep. A long one that is written again and again is held once. */
  addString(text: string): string {
    if (text.length >= LONG) return this.addLongString(text);
    this.total += SIZE.item + text.length;
    return text;
  }

  private addLongString(text: string): string {
    const last = (this.lastOfLength ??= new Map<number, string>()).get(text.length);
    if (last === text) return last;
    this.lastOfLength.set(text.length, text);
    this.total += /[^\0-\xff]/.test(text) ? 2 * text.length : text.length;
    return text;
  }

  /** Counts a value that is held but not copied, such as a result. It looks at the outermost level only. */
  addUncopied(value: unknown): void {
    if (typeof value === "string") this.total += value.length;
    else if (Array.isArray(value)) this.total += SIZE.item * value.length;
    else if (ArrayBuffer.isView(value)) this.total += value.byteLength;
    this.total += SIZE.object;
  }

  reset(): void {
    this.total = 0;
    this.lastOfLength = undefined;
  }
}
