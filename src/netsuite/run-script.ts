import { RECORDING_OPTIONS, type RecordingOptions } from "../core/mocks/recording-options";
import { isPlainObject } from "../core/values/kinds/classify";
import type { AnyFunction } from "../core/values/tree";
import { mustBeAwaited } from "../core/verification/must-be-awaited";
import type { Pair } from "../hadoop/context";
import { checkOptions, type OptionChecks } from "../support/arguments";
import { isBoolean, isFunction, isObject } from "../support/is";
import { append } from "../support/lists";
import { captureSite } from "../support/stack";
import { compareTexts } from "../support/text";
import { show, UsageError } from "../support/usage";
import { Execution, StageRun, type WorkItem } from "./execution";
import { inputPairs, resultPairs, returnedPairs } from "./input";
import { type Summary, summaryOf } from "./summary";
import { checkTexts, type MockWriter } from "./write";

/** A Map/Reduce script: what its `define` returns. It needs `map` or `reduce`, or both. */
export interface Script {
  /** Returns the input: an array or an object. For a search, pass the option `results` instead. */
  getInputData?: AnyFunction;
  /** Is called for each item of the input. */
  map?: AnyFunction;
  /** Is called for each key, with its values. */
  reduce?: AnyFunction;
  /** Is called once, at the end. */
  summarize?: AnyFunction;
  /** What happens after an error, under the option `allowErrors`. */
  config?: {
    /** How often a failed key is tried again: 0 to 3. */
    retryCount?: number;
    /** Whether a key that has failed for good ends the stages. */
    exitOnError?: boolean;
  };
}

/** The options of `runScript`. */
export interface RunOptions extends RecordingOptions {
  /** An array or an object, in place of what `getInputData` returns. */
  input?: object;
  /** The rows of a search, in place of what `getInputData` returns. Each one's `id` is its key. */
  results?: readonly unknown[];
  /** Goes on after an error, as NetSuite does. Otherwise the first error rejects the run. */
  allowErrors?: boolean;
}

/** What a script did. `map` and `reduce` are mocks with the writes that NetSuite would keep. */
export interface ScriptRun {
  /** A mock with the writes of `map`. */
  readonly map: MockWriter;
  /** A mock with the writes of `reduce`. */
  readonly reduce: MockWriter;
  /** What `summarize` was given. */
  readonly summary: Summary;
}

const OPTIONS: OptionChecks<RunOptions> = {
  input: (value) => Array.isArray(value) || isPlainObject(value),
  results: Array.isArray,
  allowErrors: isBoolean,
  ...RECORDING_OPTIONS,
};

/**
 * Runs the entry points that a script has, one key after another.
 * @example
 * const run = await runScript(script, { results: rows });
 * verify(run.reduce).write({ key: "ann", value: 30 });
 */
export function runScript(script: Script, options: RunOptions = {}): Promise<ScriptRun> {
  return mustBeAwaited(run(script, options), "runScript()", captureSite(runScript, 10));
}

async function run(script: Script, options: RunOptions): Promise<ScriptRun> {
  checkScript(script);
  const { input, results } = checkOptions("runScript()", options, OPTIONS);
  if (input && results) throw new UsageError("runScript() takes input or results, not both.");
  const execution = new Execution(script, options);

  let pairs: Pair<string, string>[] = [];
  const inputError = await execution.attempt("getInputData", async () => {
    const given = results ? resultPairs(results) : input && inputPairs(input);
    const all =
      given ?? returnedPairs(await script.getInputData?.({ isRestarted: false } as never));
    for (const pair of all) checkTexts(pair);
    pairs = all;
  });

  const map = new StageRun("map", execution);
  const reduce = new StageRun("reduce", execution);
  if (script.map) {
    pairs = await map.run(pairs.map(([key, value]) => ({ key, input: () => ({ value }) })));
  }
  if (script.reduce) pairs = execution.hasStopped ? [] : await reduce.run(grouped(pairs));

  const summary = summaryOf({ output: pairs, inputError, map, reduce }, execution.rejections.note);
  await execution.attempt("summarize", () => script.summarize?.(summary as never));
  execution.rejections.pass();
  return { map: map.mock, reduce: reduce.mock, summary };
}

function checkScript(script: Script): void {
  if (!isObject(script) || (!script.map && !script.reduce)) {
    const remedy =
      script === undefined
        ? ' A script that tsc has compiled has no default export: write import * as script from "...".'
        : "";
    throw new UsageError(
      `A script needs a map or a reduce entry point, and ${show(script)} has neither.${remedy}`,
    );
  }
  for (const name of ["getInputData", "map", "reduce", "summarize"] as const) {
    if (script[name] === undefined || isFunction(script[name])) continue;
    throw new UsageError(`The entry point ${name} must be a function, not ${show(script[name])}.`);
  }
  const { retryCount = 0 } = script.config ?? {};
  if (![0, 1, 2, 3].includes(retryCount)) {
    throw new UsageError(`config.retryCount must be 0, 1, 2 or 3, not ${show(retryCount)}.`);
  }
}

function grouped(pairs: readonly Pair<string, string>[]): WorkItem[] {
  const groups = new Map<string, string[]>();
  for (const [key, value] of pairs) append(groups, key, value);
  return [...groups]
    .sort(([a], [b]) => compareTexts(a, b))
    .map(([key, values]) => ({ key, input: () => ({ values: values.toSorted(compareTexts) }) }));
}
