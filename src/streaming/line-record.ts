import { Buffer } from "node:buffer";
import type { Snapshot } from "../core/values/tree";
import type { SortableRecord } from "../jobs/task/kept-keys";
import { messageOf, show } from "../support/usage";
import { TOKEN_START } from "./routing";
import { malformed } from "./stdio";
import { type Codec, snapshotFrom } from "./wire";

/** How the fields of a job's lines are spelled. */
export interface Codecs {
  /** For a key that is the line's label. */
  readonly label: Codec;
  readonly key: Codec;
  readonly value: Codec;
  /** In a pipeline, what stands before each value of this job. */
  readonly mark: string;
  /** Whether the job's own comparator gets the decoded keys, and so may change them. */
  readonly hasComparator: boolean;
}

/**
 * A line between stages. Each side is decoded when it is first needed: a sort needs only `sortKey`.
 */
export class LineRecord implements SortableRecord {
  private readonly firstTab: number;
  private readonly lastTab: number;
  private decodedKey: unknown;
  private takenKey: Snapshot;

  /** A line that comes back from the disk no longer has a number. */
  constructor(
    readonly line: string,
    private readonly codecs: Codecs,
    readonly number?: number,
  ) {
    this.firstTab = line.indexOf("\t");
    if (this.firstTab < 0) this.reject("it has no tab");
    this.lastTab = Math.max(this.firstTab, line.indexOf("\t", this.firstTab + 1));
    if (!line.startsWith(codecs.mark, this.lastTab + 1)) {
      this.reject(
        `it is not from this job's map, whose values start with ${show(codecs.mark)}. Pass each stage of one job the same number`,
      );
    }
  }

  /** What Hadoop takes for the line's key: the job's key, or a token. */
  get label(): string {
    return this.line.slice(0, this.firstTab);
  }

  /** Whether it is `label TAB key TAB value`. */
  get hasKeyField(): boolean {
    return this.lastTab > this.firstTab;
  }

  get hasToken(): boolean {
    return this.hasKeyField && this.line.startsWith(TOKEN_START);
  }

  get sortKey(): unknown {
    return (this.decodedKey ??= this.decode(this.keyCodec, this.keyText));
  }

  set sortKey(key: unknown) {
    this.decodedKey = key;
  }

  get key(): Snapshot {
    if (this.takenKey === undefined) {
      const { keyCodec, keyText } = this;
      const mayHaveChanged = this.codecs.hasComparator && !keyCodec.snapshot;
      this.takenKey = snapshotFrom(
        keyCodec,
        mayHaveChanged ? this.decode(keyCodec, keyText) : this.sortKey,
        keyText,
      );
    }
    return this.takenKey;
  }

  get value(): Snapshot {
    const text = this.line.slice(this.lastTab + 1 + this.codecs.mark.length);
    return snapshotFrom(this.codecs.value, this.decode(this.codecs.value, text), text);
  }

  reject(problem: string): never {
    malformed(this.number, Buffer.from(this.line, "latin1"), problem);
  }

  private get keyCodec(): Codec {
    return this.hasKeyField ? this.codecs.key : this.codecs.label;
  }

  private get keyText(): string {
    return this.hasKeyField ? this.line.slice(this.firstTab + 1, this.lastTab) : this.label;
  }

  private decode(codec: Codec, text: string): unknown {
    try {
      return codec.decode(text);
    } catch (error) {
      this.reject(messageOf(error));
    }
  }
}
