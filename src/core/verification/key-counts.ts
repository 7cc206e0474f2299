import { isObject } from "../../support/options";
import { Table } from "../recording/table";
import { distinct } from "../values/distinct";
import { toPrimitive } from "../values/plain";
import { restore } from "../values/restore";

/** One key of an output, and the writes that have it. */
export interface KeyCount {
  readonly key: unknown;
  readonly rows: readonly number[];
}

/** The different keys of an output, in first-seen order. */
export class KeyCounts {
  readonly all: readonly KeyCount[];
  private readonly keys = new Table(1);

  constructor(keys: readonly unknown[]) {
    this.all = distinct([keys]).map((rows) => ({ key: keys[rows[0]], rows }));
    for (const { key } of this.all) this.keys.add([key]);
  }

  matching(expected: unknown): KeyCount[] {
    return this.keys.find([expected]).map((at) => this.all[at]);
  }

  /** A key as countByKey() shows it: a built-in Writable as its plain value, if that stands for it alone. */
  shown(key: unknown): unknown {
    // A Map would turn -0 into 0.
    if (Object.is(key, -0)) return Object(key);
    const plain = toPrimitive(key);
    if (isObject(plain) || Object.is(plain, key)) return restore(key);
    return !Object.is(plain, -0) && this.matching(plain).length === 1 ? plain : restore(key);
  }
}
