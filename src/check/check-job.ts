import type { Pair } from "../hadoop/context";
import { copiedRecords } from "../mocks/reducer-values";
import { checkOptions } from "../support/options";
import { captureSite, type Site, startAtUser } from "../support/stack";
import { messageOf, UsageError } from "../support/usage-error";
import { checkJobShape, type Job } from "../task/job";
import { isPlainObject } from "../values/classes";
import { same } from "../values/equality";
import { format } from "../values/format";
import { mustBeAwaited } from "../verification/awaited";
import { firstOf, layOut, type Section } from "../verification/messages/layout";
import { VerificationError } from "../verification/verification-error";
import { findDifference, type Written } from "./compare-outputs";
import { Rounding } from "./rounding";
import { type InputFile, run } from "./run";
import { type Cause, variations } from "./variations";

/** Pairs, or for each input path its pairs. */
export type JobInput =
  Iterable<Readonly<Pair>> | Readonly<Record<string, Iterable<Readonly<Pair>>>>;

const USAGE = "checkJob(job, [[key, value], [key, value]], { seed: 1 })";

const ADVICE: Record<Cause | "repetition", string> = {
  "value order":
    "Hadoop gives a key's values in no fixed order. Sort them in the reducer, or use a secondary sort.",
  splits:
    "Each map task has its own mapper and sees only part of the input. Look for a field that " +
    "carries over from record to record, such as a flag for a header line.",
  reducers:
    "Each reducer sees only some of the keys. Look for a field that carries over from key to key, " +
    "or a partitioner that parts a group. If the job needs one reducer, set numReduceTasks: 1.",
  combiner:
    "Hadoop may run a combiner any number of times, on any part of a key's values. A sum or a " +
    "maximum bears that; a mean or a count of the values does not.",
  repetition:
    "Look for a clock, a random number, or a variable outside the mapper or reducer that one task leaves to the next.",
};

/**
 * Runs a job in the ways that a cluster may, and fails if its output changes: with other value
 * orders, other splits, several reducers, and its combiner run never, once and repeatedly.
 * @example await checkJob({ mapper, reducer, combiner: reducer }, readRecords("sample.txt"));
 */
export function checkJob<K, V>(
  job: Job<K, V>,
  input: JobInput,
  options: { seed?: number } = {},
): Promise<void> {
  const site = captureSite(checkJob, 10);
  return mustBeAwaited(check(job, input, options, site), "checkJob()", site);
}

async function check(
  job: Job,
  input: JobInput,
  options: { seed?: number },
  site: Site,
): Promise<void> {
  checkJobShape(job);
  checkOptions("checkJob()", options, { seed: Number.isSafeInteger });
  const { seed = 1 } = options;
  const files = filesIn(input);
  const count = files.reduce((sum, { records }) => sum + records.length, 0);
  if (count === 0) throw new UsageError(`checkJob() needs some input. Usage: ${USAGE}`);

  const rounding = new Rounding();
  const plain = await run(job, files, {
    reorder(records) {
      for (const record of records) rounding.noteMapOutput(record);
      return records;
    },
  });

  const fail = (
    cause: keyof typeof ADVICE,
    verdict: string,
    details: Section,
    options?: ErrorOptions,
  ): never => {
    // An exception explains itself.
    const advice = options ? [] : [ADVICE[cause]];
    const message = layOut([[`${cause}: ${verdict} (seed ${seed}).`], details, advice]);
    const error = new VerificationError("OutputIsUnstable", message, options);
    startAtUser(error, site);
    throw error;
  };
  const again = { cause: "repetition", how: "when the job is run again in the same way" } as const;
  for (const variation of [again, ...variations(job, count, seed)]) {
    const { cause, how } = variation;
    const varied = await run(job, files, variation).catch((error: unknown) =>
      fail(cause, `the job throws ${how}`, messageOf(error).split("\n").slice(0, 10), {
        cause: error,
      }),
    );
    const odd = findDifference(plain, varied, rounding);
    if (odd) fail(cause, `the output changes ${how}`, evidence(odd, plain, varied));
  }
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
    return own.length > 0 ? firstOf(own, 5, ({ value }) => format(value)) : ["  nothing"];
  };
  return [
    `For the key ${format(odd.key)}${odd.output}, the plain run wrote`,
    ...valuesIn(plain),
    "and this run wrote",
    ...valuesIn(varied),
  ];
}
