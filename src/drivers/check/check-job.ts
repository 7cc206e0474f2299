import { Configuration } from "../../hadoop/configuration";
import type { KeyValue } from "../../task/inputs";
import { checkJobShape, type Job } from "../../task/job";
import { perform } from "../../task/steps";
import { isObject } from "../../values/classes";
import { same } from "../../values/compare";
import { format } from "../../values/format";
import { captureSite, type Site, startAtUser } from "../../values/stack";
import { messageOf, UsageError } from "../../values/usage-error";
import { firstOf, layOut, type Section } from "../../verification/messages/layout";
import { outputLog } from "../../verification/output";
import { VerificationError } from "../../verification/verification-error";
import { mustBeAwaited } from "../awaited";
import { Cluster, type Spill, type Split } from "../cluster";
import { outputsOf } from "../expectations";
import { copiedRecords } from "../map-inputs";
import { findDifference, type Written } from "./compare-outputs";
import { Outline } from "./rounding";
import { type Cause, type Variation, variations } from "./variations";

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
  pairs: Iterable<readonly [key: unknown, value: unknown]>,
  options: { seed?: number } = {},
): Promise<void> {
  const site = captureSite(checkJob, 10);
  return mustBeAwaited(check(job, pairs, options, site), "checkJob()", site);
}

async function check(
  job: Job,
  pairs: Iterable<unknown>,
  options: { seed?: number },
  site: Site,
): Promise<void> {
  checkJobShape(job);
  const seed = isObject(options) ? (options.seed ?? 1) : NaN;
  if (!Number.isSafeInteger(seed))
    throw new UsageError(`The seed must be a whole number. Usage: ${USAGE}`);
  const records = copiedRecords(pairs, USAGE);
  if (records.length === 0) throw new UsageError(`checkJob() needs some input. Usage: ${USAGE}`);

  let slack = 0;
  // eslint-disable-next-line require-yield -- nothing here waits
  const measure: Spill = function* (written, shuffle) {
    for (const { value } of written) slack += new Outline(value).slack;
    return shuffle.sort(written);
  };
  const plain = await run(job, records, { spill: measure });

  const fail = (
    cause: keyof typeof ADVICE,
    verdict: string,
    details: Section,
    options?: ErrorOptions,
  ): never => {
    const message = layOut([[`${cause}: ${verdict} (seed ${seed}).`], details, [ADVICE[cause]]]);
    const error = new VerificationError("OutputIsUnstable", message, options);
    startAtUser(error, site);
    throw error;
  };
  const again = { cause: "repetition", how: "when the job is run again in the same way" } as const;
  for (const variation of [again, ...variations(job, records.length, seed)]) {
    const { cause, how } = variation;
    const varied = await run(job, records, variation).catch((error: unknown) =>
      fail(cause, `the job throws ${how}`, messageOf(error).split("\n").slice(0, 10), {
        cause: error,
      }),
    );
    const odd = findDifference(plain, varied, slack);
    if (odd) fail(cause, `the output changes ${how}`, evidence(odd, plain, varied));
  }
}

/** The plain run has one map task, values in the order written, and no combiner. */
async function run(
  job: Job,
  records: KeyValue[],
  way: Partial<Omit<Variation, "cause">>,
): Promise<Written[]> {
  const starts = [0, ...(way.cuts ?? [])];
  const splits = starts.map((start, i): Split => ({
    mapper: job.mapper,
    path: "input",
    records: () => records.slice(start, starts[i + 1]),
    place: (number) => `input record ${start + number}`,
  }));
  const cluster = new Cluster();
  for (const [name, value] of new Configuration(job.configuration))
    cluster.configuration.set(name, value);
  await perform(
    cluster.runJob({
      ...job,
      splits,
      spill: way.spill,
      combiner: way.spill && job.combiner,
      numReduceTasks: job.reducer ? (way.numReduceTasks ?? job.numReduceTasks ?? 1) : 0,
    }),
  );
  return outputsOf(cluster.journal).flatMap((journal) => {
    const [keys, values] = outputLog(journal).columns;
    const output = journal.parent ? ` of ${journal.name}` : "";
    return keys.map((key, row) => ({ output, key, value: values[row] }));
  });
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
