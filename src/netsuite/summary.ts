import { pairsIn } from "../core/values/pairs";
import type { Pair } from "../hadoop/context";
import { checkOptions, type OptionChecks } from "../support/arguments";
import { isAnything, isBoolean, isObject } from "../support/is";
import { compareTexts } from "../support/text";
import {
  containerOf,
  type ErrorItem,
  errorItems,
  errorText,
  type IteratorContainer,
} from "./iterators";
import { toText } from "./json";

/** How a key ended: the number of its tries, and its state. */
export type KeyItem = [
  key: string,
  executionCount: number,
  state: "COMPLETE" | "FAILED" | "PENDING",
];

/** What every part of a summary has. The numbers are 0: mrmock measures nothing. */
export interface Timing {
  /** When the summary was made. */
  dateCreated: Date;
  /** It is always 0. */
  seconds: number;
  /** The governance units that were used, which is always 0. */
  usage: number;
}

/** The summary of the map stage or of the reduce stage. */
export interface StageSummary extends Timing {
  /** It is always 1. */
  concurrency: number;
  /** It is always 0. */
  yields: number;
  /** How each key ended, sorted by key. */
  keys: IteratorContainer<KeyItem>;
  /** One for each try that failed. */
  errors: IteratorContainer<ErrorItem>;
}

/** What a script's `summarize` is given. */
export interface Summary extends Timing {
  /** Whether `summarize` has been started before. */
  readonly isRestarted: boolean;
  /** It is always 1. */
  concurrency: number;
  /** It is always 0. */
  yields: number;
  /** `error` is null if there was none. It is typed as a string, as in `@hitc/netsuite-types`. */
  inputSummary: Timing & {
    /** The error of `getInputData`, as JSON. */
    error: string;
  };
  /** The keys and the errors of the map stage. */
  mapSummary: StageSummary;
  /** The keys and the errors of the reduce stage. */
  reduceSummary: StageSummary;
  /** The pairs that the last stage wrote, sorted by key. */
  output: IteratorContainer<[key: string, value: string]>;
}

/** What `mockSummary` is made from. An error may be just its message. */
export interface SummaryOptions {
  /** It is false unless given. */
  isRestarted?: boolean;
  /** The pairs that the last stage wrote. They become strings. */
  output?: Iterable<readonly [key: unknown, value: unknown]>;
  /** The error of `getInputData`. */
  inputError?: unknown;
  /** The errors of `map`. Those of one key are its tries, in order. */
  mapErrors?: Iterable<readonly [key: unknown, error: unknown]>;
  /** The errors of `reduce`. Those of one key are its tries, in order. */
  reduceErrors?: Iterable<readonly [key: unknown, error: unknown]>;
}

/** What happened in one stage. */
export interface StageRecord {
  readonly keys: KeyItem[];
  readonly errors: ErrorItem[];
}

const OPTIONS: OptionChecks<SummaryOptions> = {
  isRestarted: isBoolean,
  output: isObject,
  inputError: isAnything,
  mapErrors: isObject,
  reduceErrors: isObject,
};

/**
 * A summary for a script's `summarize`. The `keys` of a stage are those of its errors.
 * @example
 * script.summarize(mockSummary({ output: [["ann", 30]], mapErrors: [["7", "no customer"]] }));
 */
export function mockSummary(options: SummaryOptions = {}): Summary {
  checkOptions("mockSummary()", options, OPTIONS);
  const { isRestarted = false, output = [], inputError, mapErrors, reduceErrors } = options;
  const map = stageWith(mapErrors);
  const reduce = stageWith(reduceErrors);
  const usage = "mockSummary({ output: [[key, value]] })";
  const pairs = pairsIn(output, usage, ([key, value]): Pair<string, string> => [
    toText(key, "A key of the output"),
    toText(value, "A value of the output"),
  ]);
  const error = inputError == null ? null : errorText(inputError);
  return { ...summaryOf({ output: pairs, inputError: error, map, reduce }), isRestarted };
}

function stageWith(pairs: Iterable<unknown> = []): StageRecord {
  const errors = errorItems(pairs, "mockSummary({ mapErrors: [[key, error]] })");
  const tries = new Map(errors.map(([key, , executionNo]) => [key, executionNo]));
  return { errors, keys: Array.from(tries, ([key, count]) => [key, count, "FAILED"]) };
}

export function summaryOf(
  run: {
    output: readonly Pair<string, string>[];
    inputError: string | null;
    map: StageRecord;
    reduce: StageRecord;
  },
  onMisuse?: (error: Error) => void,
): Summary {
  const timing = { dateCreated: new Date(), seconds: 0, usage: 0 };
  const common = { ...timing, concurrency: 1, yields: 0 };
  const summarize = ({ keys, errors }: StageRecord): StageSummary => ({
    ...common,
    keys: containerOf(sortedByKey(keys), onMisuse),
    errors: containerOf(errors, onMisuse),
  });
  const mapSummary = summarize(run.map);
  const reduceSummary = summarize(run.reduce);
  const sorted = run.output.toSorted(([a], [b]) => compareTexts(a, b));
  const output = containerOf(sorted, onMisuse);
  const inputSummary = { ...timing, error: run.inputError as string };
  return { ...common, isRestarted: false, inputSummary, mapSummary, reduceSummary, output };
}

/** As numbers if all keys are numbers, and else as texts. */
function sortedByKey(items: readonly KeyItem[]): KeyItem[] {
  const areNumbers = items.every(([key]) => /^-?\d+(\.\d+)?$/.test(key));
  return items.toSorted(([a], [b]) => (areNumbers ? Number(a) - Number(b) : compareTexts(a, b)));
}
