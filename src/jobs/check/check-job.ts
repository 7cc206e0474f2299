import { copiedRecords } from "../../core/mocks/reducer-values";
import type { KeyValue } from "../../core/mocks/reused";
import { same } from "../../core/values/compare";
import { isPlainObject } from "../../core/values/kinds/classify";
import { print } from "../../core/values/print";
import { mustBeAwaited } from "../../core/verification/awaited";
import { firstOf, layOut, type Section } from "../../core/verification/messages/layout";
import { VerificationError } from "../../core/verification/verification-error";
import type { Pair } from "../../hadoop/context";
import { checkOptions, type OptionChecks } from "../../support/options";
import { captureSite, type Site, startAtUser } from "../../support/stack";
import { messageOf, UsageError } from "../../support/usage-error";
import { checkJobShape, type Job } from "../task/job";
import { findDifference, type Written } from "./compare-outputs";
import { type Allowance, closeness, MapNumbersByKey } from "./rounding";
import { type InputFile, run } from "./run";
import { findSplitGroup } from "./split-group";
import { type Cause, finestCuts, variations } from "./variations";

/** Pairs, or for each input path its pairs. */
export type JobInput =
  Iterable<Readonly<Pair>> | Readonly<Record<string, Iterable<Readonly<Pair>>>>;

/** The options of `checkJob`. */
export interface CheckOptions {
  /** Picks the random orders and splits. The default is 1. */
  seed?: number;
  /** How far two numbers may differ, relative to their size. It replaces the built-in allowance for rounding. */
  tolerance?: number;
}

const OPTIONS: OptionChecks<CheckOptions> = {
  seed: Number.isSafeInteger,
  tolerance: (value) => Number.isFinite(value) && (value as number) >= 0,
};

const USAGE = "checkJob(job, [[key, value], [key, value]], { seed: 1 })";

const ADVICE: Record<Cause | "repetition" | "rounding" | "group", string> = {
  "value order":
    "Hadoop gives a key's values in no fixed order. Sort them in the reducer, or use a secondary sort. " +
    "If the order should not matter, look for a reducer that keeps a reused Writable without copying it, " +
    "or a compareTo() that groups different keys.",
  splits:
    "Each map task has its own mapper and sees only part of the input. Look for a field that " +
    "carries over from record to record, such as a flag for a header line.",
  reducers:
    "Each reducer sees only some of the keys. Look for a field that carries over from key to key, " +
    "or a partitioner that splits a group. If the job needs one reducer, set numReduceTasks: 1.",
  combiner:
    "Hadoop may run a combiner any number of times, on any part of a key's values. A sum or a " +
    "maximum allows that; a mean or a count of the values does not.",
  group:
    "A job with a grouping comparator needs a partitioner that looks only at what the comparator looks at.",
  repetition:
    "Look for a clock, a random number, or a variable outside the mapper or reducer that one run leaves to the next.",
  rounding:
    "This may be rounding, from a formula that is less exact than a sum. If it is, say how much is " +
    "acceptable: checkJob(job, input, { tolerance: 1e-6 }). If it is not, the cause is the one named above.",
};

/**
 * Runs a job in the ways that a cluster may, and fails if its output changes: with other value
 * orders, other splits, several reducers, and its combiner run never, once and repeatedly.
 * @example await checkJob({ mapper, reducer, combiner: reducer }, readRecords("sample.txt"));
 */
export function checkJob<K, V>(
  job: Job<K, V>,
  input: JobInput,
  options: CheckOptions = {},
): Promise<void> {
  const site = captureSite(checkJob, 10);
  return mustBeAwaited(check(job, input, options, site), "checkJob()", site);
}

async function check(job: Job, input: JobInput, options: CheckOptions, site: Site): Promise<void> {
  checkJobShape(job);
  const { seed = 1, tolerance } = checkOptions("checkJob()", options, OPTIONS);
  const files = filesIn(input);
  const count = files.reduce((sum, { records }) => sum + records.length, 0);
  if (count === 0) throw new UsageError(`checkJob() needs some input. Usage: ${USAGE}`);

  const [numbers, finestNumbers] = [new MapNumbersByKey(), new MapNumbersByKey()];
  const mapOutput: KeyValue[] = [];
  const tap = (see: (record: KeyValue) => void) => (records: KeyValue[]) => (
    records.forEach(see),
    records
  );
  const plain = await run(job, files, { reorder: tap((record) => mapOutput.push(record)) });
  for (const record of mapOutput) numbers.add(record);
  if (plain.length === 0) {
    throw new UsageError(
      "The job wrote nothing, so checkJob() has checked nothing. Give it input that it keeps, and make sure that it calls write(): a result that is returned is lost.",
    );
  }
  // If the job throws in this run, it does so again among the variations.
  await run(job, files, {
    cuts: finestCuts(count),
    reorder: tap((record) => finestNumbers.add(record)),
  }).catch(() => {});

  const failure = (
    cause: string,
    verdict: string,
    sections: Section[],
    options?: ErrorOptions,
  ): Error => {
    const message = layOut([[`${cause}: ${verdict} (seed ${seed}).`], ...sections]);
    const error = new VerificationError("OutputIsUnstable", message, options);
    startAtUser(error, site);
    return error;
  };
  const split = findSplitGroup(job, mapOutput);
  if (split) {
    throw failure(
      "reducers",
      `the group of the key ${print(split.key)} goes to more than one reducer`,
      [[ADVICE.group]],
    );
  }
  // A difference that may be rounding is reported only if no run shows a plainer one.
  let doubt: Error | undefined;
  const again = { cause: "repetition", how: "when the job is run again in the same way" } as const;
  for (const variation of [again, ...variations(job, count, seed)]) {
    const { cause, how } = variation;
    const varied = await run(job, files, variation).catch((error: unknown) => {
      throw failure(cause, `the job throws ${how}`, [messageOf(error).split("\n").slice(0, 10)], {
        cause: error,
      });
    });
    const oddOne = (allowance: Allowance): Written | undefined =>
      findDifference(plain, varied, closeness(numbers, finestNumbers, allowance));
    const changed = (odd: Written, advice: string): Error =>
      failure(cause, `the output changes ${how}`, [evidence(odd, plain, varied), [advice]]);
    const odd = oddOne(tolerance ?? "sum");
    if (!odd) continue;
    // Two runs in the same order round in the same way.
    const certain = tolerance === undefined && variation !== again ? oddOne("generous") : odd;
    if (certain) throw changed(certain, ADVICE[cause]);
    doubt ??= changed(odd, ADVICE.rounding);
  }
  if (doubt) throw doubt;
}

function filesIn(input: JobInput): InputFile[] {
  const byPath = isPlainObject(input) && !(Symbol.iterator in input) ? input : { input };
  return Object.entries(byPath).map(([path, pairs]) => ({
    path,
    records: copiedRecords(pairs as Iterable<unknown>, USAGE),
  }));
}

function evidence(odd: Written, plain: readonly Written[], varied: readonly Written[]): Section {
  const valuesIn = (records: readonly Written[]): string[] => {
    const own = records.filter(({ output, key }) => output === odd.output && same(key, odd.key));
    // The value that differs must not be among those cut off.
    own.sort((a, b) => Number(same(b.value, odd.value)) - Number(same(a.value, odd.value)));
    return own.length > 0 ? firstOf(own, 5, ({ value }) => print(value)) : ["  nothing"];
  };
  return [
    `For the key ${print(odd.key)}${odd.output}, the plain run wrote`,
    ...valuesIn(plain),
    "and this run wrote",
    ...valuesIn(varied),
  ];
}
