const NONE = -1;

/**
 * Gives each key that is added the next number, from 0, and finds the numbers of a key. It holds
 * only hashes, in typed arrays, which are outside the heap: a Map of the keys would be as large as
 * the calls.
 */
export class KeyTable {
  /** How many keys have been added. */
  size = 0;
  /** For each number, the hash of its key. */
  private hashes = new Int32Array(16);
  /** For each slot, the last number whose hash falls in it. */
  private latest = new Int32Array(16).fill(NONE);
  /** For each number, the one before it in its slot. */
  private previous = new Int32Array(16);

  /** It returns the last number that `find` gave for this key until now, if any. */
  add(key: string): number | undefined {
    if (this.size === this.hashes.length) this.grow();
    const number = this.size++;
    this.hashes[number] = hashOf(key);
    this.link(number);
    let at = this.previous[number];
    while (at !== NONE && this.hashes[at] !== this.hashes[number]) at = this.previous[at];
    return at === NONE ? undefined : at;
  }

  /**
   * The numbers of a key from `from` on, ascending. Rarely, those of another key are among them.
   */
  find(key: string, from = 0): number[] {
    const hash = hashOf(key);
    const found: number[] = [];
    for (let at = this.latest[this.slotOf(hash)]; at >= from; at = this.previous[at]) {
      if (this.hashes[at] === hash) found.push(at);
    }
    return found.reverse();
  }

  private link(number: number): void {
    const slot = this.slotOf(this.hashes[number]);
    this.previous[number] = this.latest[slot];
    this.latest[slot] = number;
  }

  private slotOf(hash: number): number {
    // The low bits of this hash depend only on the low bits of each character.
    return (hash ^ (hash >>> 15)) & (this.latest.length - 1);
  }

  private grow(): void {
    const hashes = new Int32Array(4 * this.size);
    hashes.set(this.hashes);
    this.hashes = hashes;
    this.latest = new Int32Array(hashes.length).fill(NONE);
    this.previous = new Int32Array(hashes.length);
    for (let number = 0; number < this.size; number++) this.link(number);
  }
}

/** FNV-1a. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash;
}
