import { hasMatcher } from "../values/content";
import { Hasher, mix } from "./hash";

interface Table {
  readonly buckets: Map<number, number[]>;
  rows: number;
}

const NONE: readonly number[] = [];

/**
 * Narrows a search of rows, such as (key, value) pairs, to those that may match. It keeps a table
 * for each set of columns that a search has given without matchers, and adds new rows on demand.
 */
export class RowIndex {
  private readonly tables = new Map<number, Table>();
  private readonly hashers: Hasher[];

  constructor(private readonly columns: readonly (readonly unknown[])[]) {
    this.hashers = columns.map(() => new Hasher());
  }

  /** Ascending row numbers, among them every row that matches. The array grows with the rows. */
  candidates(wanted: readonly unknown[], rows: number): readonly number[] {
    let used = 0;
    for (let c = 0; c < wanted.length; c++) if (!hasMatcher(wanted[c])) used |= 1 << c;
    const { buckets } = this.table(used, rows);
    let hash = 0;
    for (let c = 0; c < wanted.length; c++) {
      if (used & (1 << c)) hash = mix(hash, this.hashers[c].hash(wanted[c]));
    }
    return buckets.get(hash & 0x3fffffff) ?? NONE;
  }

  private table(used: number, rows: number): Table {
    const table = this.tables.get(used) ?? { buckets: new Map<number, number[]>(), rows: 0 };
    this.tables.set(used, table);
    this.extend(table, used, rows);
    const stale = this.hashers.find((hasher) => hasher.roundsBelow < hasher.mustRoundBelow);
    if (!stale) return table;
    stale.roundsBelow = stale.mustRoundBelow;
    this.tables.clear();
    return this.table(used, rows);
  }

  private extend(table: Table, used: number, rows: number): void {
    const { columns, hashers } = this;
    for (; table.rows < rows; table.rows++) {
      let hash = 0;
      for (let c = 0; c < columns.length; c++) {
        if (used & (1 << c)) hash = mix(hash, hashers[c].hash(columns[c][table.rows]));
      }
      const bucket = table.buckets.get(hash & 0x3fffffff);
      if (bucket) bucket.push(table.rows);
      else table.buckets.set(hash & 0x3fffffff, [table.rows]);
    }
  }
}
