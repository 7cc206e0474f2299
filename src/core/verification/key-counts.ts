import { isObject } from "../../support/is";
import type { CallLog } from "../recording/call-log";
import { Table } from "../recording/call-table";
import { distinct } from "../values/lookup/distinct";
import { toPrimitive } from "../values/plain";
import { restore } from "../values/restore";
import type { Snapshot } from "../values/tree";

/** One key of an output, and the writes that have it. */
export interface KeyCount {
  readonly key: Snapshot;
  readonly rows: readonly number[];
}

/** The different keys of an output, in first-seen order. */
export class KeyCounts {
  readonly all: readonly KeyCount[];
  private readonly keys: Table;

  constructor({ pairs, calls }: CallLog) {
    const keyAt = (row: number): Snapshot => pairs.row(row)[0];
    const groups = distinct(calls.keys(), (row) => [keyAt(row)]);
    this.all = groups.map((rows) => ({ key: keyAt(rows[0]), rows }));
    this.keys = new Table(this.all, (at) => [this.all[at].key]);
  }

  matching(expected: Snapshot): KeyCount[] {
    return this.keys.find([expected]).map((at) => this.all[at]);
  }

  /**
   * A key as countByKey() shows it: a built-in Writable as its plain value, if that stands for it
   * alone.
   */
  shown(key: Snapshot): unknown {
    // A Map would turn -0 into 0.
    if (Object.is(key, -0)) return Object(key);
    const plain = toPrimitive(key);
    if (isObject(plain) || Object.is(plain, key)) return restore(key);
    return !Object.is(plain, -0) && this.matching(plain).length === 1 ? plain : restore(key);
  }
}
