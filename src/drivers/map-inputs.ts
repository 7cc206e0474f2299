import { checkString } from "../hadoop/io/checks";
import { copyArgument } from "../recording/method";
import type { KeyValue } from "../task/inputs";
import { openRecords, type ReadOptions } from "../task/records";
import { pairsIn } from "../verification/writes";
import type { Split } from "./cluster";

type Source = Omit<Split, "mapper">;

/** A mapper's input. Each file is one map task, and the pairs given directly are one together. */
export class MapInputs {
  private readonly sources: Source[] = [];
  private readonly records: KeyValue[] = [];
  private readonly direct: Source & { path?: string } = {
    records: () => this.records,
    place: (number) => `input record ${number}`,
  };

  add(pairs: Iterable<unknown>): void {
    for (const record of copiedRecords(pairs, "withInput(key, value) or withAll(pairs)")) {
      if (this.records.push(record) === 1) this.sources.push(this.direct);
    }
  }

  addFile(path: string, options: ReadOptions = {}): void {
    this.sources.push({
      path: checkString(path, "withInputFile()"),
      records: (configuration) => openRecords(path, { configuration, ...options }),
      place: (number) => `${path}, line ${number}`,
    });
  }

  setPath(path: string): void {
    this.direct.path = checkString(path, "withMapInputPath()");
  }

  splits(mapper: unknown): Split[] {
    return this.sources.map((source) => ({ ...source, mapper }));
  }
}

export function copiedRecords(pairs: Iterable<unknown>, usage: string): KeyValue[] {
  const method = usage.slice(0, usage.indexOf("("));
  return pairsIn(pairs, usage, ([key, value]) => ({
    key: copyArgument(key, method, "key"),
    value: copyArgument(value, method, "value"),
  }));
}
