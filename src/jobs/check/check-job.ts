import { copiedRecords } from "../../core/mocks/reducer-values";
import type { KeyValue } from "../../core/mocks/reused";
import type { Side } from "../../core/mocks/stage-types";
import { isPlainObject } from "../../core/values/kinds/classify";
import { print } from "../../core/values/print";
import { restore } from "../../core/values/restore";
import { mustBeAwaited } from "../../core/verification/must-be-awaited";
import type { Pair } from "../../hadoop/context";
import { captureSite, type Site } from "../../support/stack";
import { formatCount } from "../../support/text";
import { checkOptions, UsageError } from "../../support/usage";
import type { ResultOf } from "../drivers/driver";
import { checkJobShape, type Job, reduceTasksOf } from "../task/job";
import { check, CHECK_OPTIONS, type CheckOptions } from "./check";
import type { Wording } from "./message";
import type { Cause } from "./variations";

/** Pairs, or for each input path its pairs. */
export type JobInput =
  Iterable<Readonly<Pair>> | Readonly<Record<string, Iterable<Readonly<Pair>>>>;

const USAGE = "checkJob(job, [[key, value], [key, value]], { seed: 1 })";

/**
 * Runs a job in the ways that a cluster may, and fails if its output changes: with other value orders,
 * other splits, several reducers, and its combiner. The error's `input` has a few records that show it.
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
  const comparer = await check({ job, paths, records }, checked, wording, site);
  if (job.combiner && reduceTasksOf(job) > 0 && !comparer.givesCombinerWork) {
    throw new UsageError(
      "The combiner never got two values of one key, so it was not checked. Give the job input in which one path has a key several times. If the mapper itself adds up each key, the combiner has nothing to do: leave it out.",
    );
  }
}

function wordingFor(job: Job, paths: string[] | false): Wording {
  const pairsOf = (records: readonly KeyValue[]): Pair[] =>
    records.map(({ key, value }) => [restore(key), restore(value)]);
  return {
    // The combiner comes last: it also changes the order of values, and must not be blamed for a reducer that depends on it.
    causes: ["repetition", "reuse", "value order", "splits", "reducers", "combiner"],
    about: (cause) => [cause, adviceFor(job)[cause]],
    how: ({ way, cuts = [], numReduceTasks }) =>
      ({
        again: "when the job is run again in the same way",
        "new objects": "when keys and values come in new objects instead of reused ones",
        reversed: "when a key's values come in reverse",
        shuffled: "when a key's values come shuffled",
        cut: `when the input is cut into ${formatCount(cuts.length + 1)} map tasks`,
        reducers: `with ${numReduceTasks} reducers instead of 1`,
        once: "when the combiner runs once instead of never",
        twice: "when the combiner runs twice",
        parts: "when the combiner runs on parts of a key's values",
      })[way],
    nouns: ["job", "record"],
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

/** It names only what the job has. */
function adviceFor({ reducer, partitioner, keyGroupingComparator }: Job): Record<Cause, string> {
  const stages = reducer ? "mapper or reducer" : "mapper";
  return {
    repetition: `Look for a clock, a random number, or a variable outside the ${stages} that one run leaves to the next.`,
    reuse: `Hadoop reads every key and value into the same object. Look for a ${stages} that keeps one without copying it.`,
    "value order":
      "Hadoop gives a key's values in no fixed order. Sort them in the reducer, or use a secondary sort. " +
      "If the output is a list whose order means nothing, sort it with the option normalize.",
    splits:
      "Each map task has its own mapper and sees only part of the input. Look for a field of the mapper that carries over from record to record" +
      (reducer
        ? ", or a reducer that cannot take a partial result from each task, as one that counts where it should sum."
        : "."),
    reducers:
      "Each reducer sees only some of the keys. Look for a field that carries over from key to key" +
      `${partitioner || keyGroupingComparator ? ", or a group that the partitioner splits" : ""}. If the job needs one reducer, set numReduceTasks: 1.`,
    combiner:
      "Hadoop may run a combiner any number of times, on any part of a key's values. A sum or a " +
      "maximum allows that; a mean or a count of the values does not.",
  };
}
