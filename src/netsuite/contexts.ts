import { RECORDING_OPTIONS, type RecordingOptions } from "../core/mocks/recording-options";
import { checkOptions, type OptionChecks } from "../support/arguments";
import { isAnything, isBoolean, isObject } from "../support/is";
import { UsageError } from "../support/usage";
import { containerOf, type ErrorItem, errorItems, type IteratorContainer } from "./iterators";
import { toText } from "./json";
import { type MockWriter, writerJournal } from "./write";

/** What a map and a reduce context have in common, besides `write`. */
export interface Invocation {
  /** The key, as a string. */
  readonly key: string;
  /** Whether this key has been tried before. */
  readonly isRestarted: boolean;
  /** The number of this try, from 1. */
  readonly executionNo: number;
  /** The errors of the earlier tries of this key. */
  readonly errors: IteratorContainer<ErrorItem>;
}

/** What `mockMapContext` returns. */
export type MockMapContext = Invocation & {
  /** The value, as a string: JSON, unless it was a string already. */
  readonly value: string;
} & MockWriter;

/** What `mockReduceContext` returns. */
export type MockReduceContext = Invocation & {
  /** The key's values, as strings in lexicographic order. */
  readonly values: string[];
} & MockWriter;

/** What both contexts are made from. */
export interface InvocationOptions extends RecordingOptions {
  /** It becomes a string, as on NetSuite. */
  key: unknown;
  /** By default, true if `executionNo` is more than 1. */
  isRestarted?: boolean;
  /** The number of this try, from 1. */
  executionNo?: number;
  /** The errors of earlier tries, as `[key, error]` pairs. An error may be just its message. */
  errors?: Iterable<readonly [key: unknown, error: unknown]>;
}

const OPTIONS: OptionChecks<InvocationOptions> = {
  key: isAnything,
  isRestarted: isBoolean,
  executionNo: (value) => Number.isInteger(value) && (value as number) >= 1,
  errors: isObject,
  ...RECORDING_OPTIONS,
};

/**
 * The context of a script's `map`. Its key and value are strings, and it records each `write`.
 * @example
 * const context = mockMapContext({ key: "7", value: { customer: "ann", total: 12 } });
 * script.map(context);
 * verify(context).write("ann", { total: 12 });
 */
export function mockMapContext(options: InvocationOptions & { value: unknown }): MockMapContext {
  checkOptions("mockMapContext()", options, { value: isAnything, ...OPTIONS });
  return context("the map context", options, {
    value: toText(options.value, "The option value"),
  }) as MockMapContext;
}

/**
 * The context of a script's `reduce`. Its values are strings, in lexicographic order: "10" before
 * "2".
 * @example script.reduce(mockReduceContext({ key: "ann", values: [12, 18] }));
 */
export function mockReduceContext(
  options: InvocationOptions & { values: readonly unknown[] },
): MockReduceContext {
  checkOptions("mockReduceContext()", options, { values: Array.isArray, ...OPTIONS });
  if (!options.values) {
    throw new UsageError("mockReduceContext() needs the option values, an array.");
  }
  const values = Array.from(options.values, (it) => toText(it, "One of the values")).sort();
  return context("the reduce context", options, { values }) as MockReduceContext;
}

function context(name: string, options: InvocationOptions, input: object): object {
  const { key, executionNo = 1, isRestarted = executionNo > 1, errors = [] } = options;
  if (key === undefined) throw new UsageError(`The option key is required for ${name}.`);
  const invocation: Invocation = {
    key: toText(key, "The option key"),
    isRestarted,
    executionNo,
    errors: containerOf(errorItems(errors, "errors: [[key, error]]")),
  };
  return writerJournal(name, options, { ...invocation, ...input }).mock;
}
