import {
  checkBoolean,
  checkInt,
  checkLong,
  checkNumber,
  checkString,
  wrongType,
} from "./io/checks";
import { doubleToString, floatToString } from "./io/java-float";
import { parseDecimal, parseInteger, trim } from "./java-parsing";

/** The value of a setting. It is stored as a string. */
export type Setting = string | number | bigint | boolean;

/** A Configuration, or a record of its settings. */
export type Settings = Configuration | Readonly<Record<string, Setting>>;

const MAX_SUBSTITUTIONS = 20;

/** Of Hadoop's deprecated names, those of the settings that a job's own code tends to use. */
const RENAMED = new Map([
  ["mapred.reduce.tasks", "mapreduce.job.reduces"],
  ["mapred.map.tasks", "mapreduce.job.maps"],
  ["mapred.job.name", "mapreduce.job.name"],
  ["mapred.task.id", "mapreduce.task.attempt.id"],
  ["mapred.task.partition", "mapreduce.task.partition"],
  ["map.input.file", "mapreduce.map.input.file"],
  [
    "key.value.separator.in.input.line",
    "mapreduce.input.keyvaluelinerecordreader.key.value.separator",
  ],
]);

export function canonicalName(name: string): string {
  const trimmed = trim(checkString(name, "The name of a setting"));
  return RENAMED.get(trimmed) ?? trimmed;
}

/**
 * A job's settings, read as Hadoop reads them. `${name}` in a value is replaced by that setting.
 * @example
 * new Configuration({ "words.min": 3 }).getInt("words.min", 1); // 3
 */
export class Configuration implements Iterable<[string, string]> {
  protected readonly settings = new Map<string, string>();

  constructor(settings: Settings = {}) {
    const entries = Symbol.iterator in settings ? settings : Object.entries(settings);
    for (const [name, value] of entries) this.set(name, value);
  }

  /** Sets a setting, as a string. */
  set(name: string, value: Setting): void {
    if (!["string", "number", "bigint", "boolean"].includes(typeof value)) {
      throw wrongType(`The setting ${name}`, "a string, a number or a boolean", value);
    }
    this.settings.set(canonicalName(name), String(value));
  }

  /** Sets a 32-bit integer. Any other number is a RangeError. */
  setInt(name: string, value: number): void {
    this.set(name, checkInt(value, "setInt"));
  }

  /** Sets a safe integer, or a bigint of 64 bits. */
  setLong(name: string, value: number | bigint): void {
    this.set(name, checkLong(value, "setLong"));
  }

  /** Sets a number, rounded to a float and spelled as in Java: 1 is "1.0". */
  setFloat(name: string, value: number): void {
    this.set(name, floatToString(Math.fround(checkNumber(value, "setFloat"))));
  }

  /** Sets a number, spelled as in Java: 1 is "1.0". */
  setDouble(name: string, value: number): void {
    this.set(name, doubleToString(checkNumber(value, "setDouble")));
  }

  /** Sets "true" or "false". */
  setBoolean(name: string, value: boolean): void {
    this.set(name, checkBoolean(value, "setBoolean"));
  }

  /** Sets the values, joined by commas. As in Hadoop, a comma inside a value is not escaped. */
  setStrings(name: string, ...values: string[]): void {
    this.set(name, values.map((value) => checkString(value, "setStrings")).join(","));
  }

  /** The value as it was set, with no `${name}` replaced. */
  getRaw(name: string): string | null {
    return this.settings.get(canonicalName(name)) ?? null;
  }

  /** The value with each `${name}` replaced. If it is not set, the fallback, or else null. */
  get(name: string): string | null;
  /** The value with each `${name}` replaced. If it is not set, the fallback, or else null. */
  get(name: string, fallback: string): string;
  get(name: string, fallback?: string): string | null {
    const raw = this.getRaw(name) ?? fallback ?? null;
    return raw === null ? null : this.substitute(raw);
  }

  /** As `get`, without white space at either end. */
  getTrimmed(name: string): string | null;
  /** As `get`, without white space at either end. */
  getTrimmed(name: string, fallback: string): string;
  getTrimmed(name: string, fallback?: string): string | null {
    const value = this.get(name);
    return value === null ? (fallback ?? null) : trim(value);
  }

  /** A decimal or hexadecimal int. Any other text is a RangeError. */
  getInt(name: string, fallback: number): number {
    const value = this.parse(name, "an int", (text) => parseInteger(text, 32));
    return value === null ? fallback : Number(value);
  }

  /** A decimal or hexadecimal long. Any other text is a RangeError. */
  getLong(name: string, fallback: number | bigint): bigint {
    const value = this.parse(name, "a long", (text) => parseInteger(text, 64));
    return value ?? checkLong(fallback, "getLong");
  }

  /** As `getDouble`, rounded to a float. */
  getFloat(name: string, fallback: number): number {
    return Math.fround(this.getDouble(name, fallback));
  }

  /** A number as Java parses it. Any other text is a RangeError. */
  getDouble(name: string, fallback: number): number {
    return this.parse(name, "a number", parseDecimal) ?? fallback;
  }

  /** As in Hadoop, anything but "true" or "false", in any letter case, means the fallback. */
  getBoolean(name: string, fallback: boolean): boolean {
    const value = this.getTrimmed(name)?.toLowerCase();
    return value === "true" || (value !== "false" && fallback);
  }

  /**
   * The items between commas, without the empty ones; null if there are none. For an unset name it
   * returns the fallback.
   */
  getStrings(name: string, ...fallback: string[]): string[] | null {
    if (fallback.length > 0 && this.getRaw(name) === null) return fallback;
    const items = this.get(name, "").split(",").filter(Boolean);
    return items.length > 0 ? items : null;
  }

  /** The trimmed items between commas and line ends. */
  getTrimmedStrings(name: string, ...fallback: string[]): string[] {
    if (this.getRaw(name) === null) return fallback;
    const items = this.getTrimmed(name, "").split(/[ \t-\r]*[,\n][ \t-\r]*/);
    while (items.at(-1) === "") items.pop();
    return items;
  }

  /** The names and raw values. */
  [Symbol.iterator](): Iterator<[string, string]> {
    return this.settings.entries();
  }

  private parse<T>(name: string, wanted: string, read: (text: string) => T | undefined): T | null {
    const text = this.getTrimmed(name);
    const value = text === null ? null : read(text);
    if (value !== undefined) return value;
    throw new RangeError(`The setting ${name} is ${JSON.stringify(text)}, which is not ${wanted}.`);
  }

  private substitute(raw: string): string {
    let text = raw;
    for (let round = 0; round < MAX_SUBSTITUTIONS; round++) {
      const match = /\$\{([^}$ ]+)\}/.exec(text);
      const value = match && this.variable(match[1]);
      if (match === null || value === null) return text;
      if (value.includes(match[0])) return raw;
      text = text.replace(match[0], () => value);
    }
    throw new RangeError(`Variable substitution is ${MAX_SUBSTITUTIONS} deep or more in ${raw}.`);
  }

  private variable(name: string): string | null {
    const match = /^env\.(.+?)(?:(:?)-(.*))?$/s.exec(name);
    if (!match) return this.getRaw(name);
    const [, variable, orEmpty, fallback] = match;
    const value = process.env[variable];
    return orEmpty && value === "" ? fallback : (value ?? fallback ?? null);
  }
}
