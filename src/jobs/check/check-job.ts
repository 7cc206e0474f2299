import type { Side } from "../../core/mocks/stage-types";
import { isPlainObject } from "../../core/values/kinds/classify";
import { copiedRecords, type KeyValue } from "../../core/values/pairs";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { mustBeAwaited } from "../../core/verification/must-be-awaited";
import type { Pair } from "../../hadoop/context";
import { checkOptions } from "../../support/arguments";
import { captureSite, type Site } from "../../support/stack";
import { show, UsageError } from "../../support/usage";
import type { ResultOf } from "../drivers/driver";
import { checkJobShape, type Job, reduceTasksOf } from "../task/job";
import { mapperNameFor } from "../task/mappers";
import { type Cause, CAUSES } from "./causes";
import { check, CHECK_OPTIONS, type CheckOptions } from "./check";
import type { Wording } from "./message";
import type { InputRecord } from "./run";

/** Pairs, or for each input path its pairs. */
export type JobInput =
  Iterable<Readonly<Pair>> | Readonly<Record<string, Iterable<Readonly<Pair>>>>;

const USAGE = "checkJob(job, [[key, value], [key, value]], { seed: 1 })";

/**
 * Runs a job in the ways that a cluster may, and fails if its output changes: with other value
 * orders, other splits, several reducers and its combiner, each alone and all at once. The error's
 * `input` has a few records that show it.
 * @example await checkJob({ mapper, reducer, combiner: reducer }, readRecords("sample.txt"));
 */
export function checkJob<K, V, J extends Job<K, V> = Job<K, V>>(
  job: J & Job<K, V>,
  input: JobInput,
  options: CheckOptions<NoInfer<Side<ResultOf<J>, 1>>> = {},
): Promise<void> {
  const site = captureSite(checkJob, 10);
  return mustBeAwaited(checkAt(site, job, input, options), "checkJob()", site);
}

async function checkAt(site: Site, job: Job, input: JobInput, options: unknown): Promise<void> {
  checkJobShape(job);
  const checked = checkOptions("checkJob()", options, CHECK_OPTIONS);
  const hasPaths = isPlainObject(input) && !(Symbol.iterator in input);
  const files = Object.entries<unknown>(hasPaths ? input : { input });
  const records = files.flatMap(([path, pairs]) => {
    const copies = copiedRecords(pairs as Iterable<unknown>, USAGE);
    return copies.map((pair, at) => ({ ...pair, path, number: at + 1 }));
  });
  if (records.length === 0) throw new UsageError(`checkJob() needs some input. Usage: ${USAGE}`);
  const paths = files.map(([path]) => path);
  const wording = wordingFor(job, hasPaths && paths);
  const comparer = await check({ job, paths, records }, checked, wording, site).catch(
    (error: unknown) => {
      // A join writes nothing while one side is missing.
      if (error instanceof UsageError) checkEachMapperRan(job, records);
      throw error;
    },
  );
  checkEachMapperRan(job, records);
  if (job.combiner && reduceTasksOf(job) > 0 && !(await comparer.givesCombinerWork())) {
    throw new UsageError(
      "The combiner never got two values of one key, so it was not checked. Give the job input for which the map writes one key several times. " +
        "If no input does that, check the job without it: { ...job, combiner: undefined }",
    );
  }
}

function checkEachMapperRan({ mappers }: Job, records: readonly InputRecord[]): void {
  if (!mappers) return;
  const names = Object.keys(mappers);
  const paths = new Set(records.map(({ path }) => path));
  const used = Array.from(paths, (path) => mapperNameFor(names, path));
  const idle = names.find((name) => !used.includes(name));
  if (idle === undefined) return;
  throw new UsageError(
    `The mapper ${show(idle)} got no input, so it was not checked. Pass pairs for each of the job's mappers: { ${names.map((name) => `${show(name)}: pairs`).join(", ")} }`,
  );
}

function wordingFor(job: Job, paths: string[] | false): Wording {
  // A join need not be right on a part of its input, in which a record may lack its partner.
  const mayBeJoin = (paths && paths.length > 1) || job.keyGroupingComparator;
  const pairsOf = (records: readonly KeyValue[]): Pair[] =>
    records.map(({ key, value }) => [restore(key), restore(value)]);
  const causes = Object.keys(CAUSES) as Cause[];
  return {
    causes,
    causesTogether: causes,
    causesOfStart: job.combiner && !mayBeJoin ? ["combiner"] : [],
    nameOf: (cause) => cause,
    adviceOn: (cause, { sample, plain }) => CAUSES[cause].runs!.advice(sample, plain),
    how: (_causes, { when, alone }) => alone ?? `when ${when}`,
    nouns: { subject: "job", input: "record" },
    show: ({ path, key, value }) =>
      `${paths ? `of ${path}: ` : ""}(${print(key)}, ${print(value)})`,
    showKey: (key) => print(key),
    ownError: (error) => error,
    asInput: (records) =>
      paths
        ? Object.fromEntries(
            paths.map((path) => [path, pairsOf(records.filter((it) => it.path === path))]),
          )
        : pairsOf(records),
  };
}
