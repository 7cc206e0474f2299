import { notesOn } from "../../core/verification/notes";
import type { OptionChecks } from "../../support/arguments";
import { isFunction } from "../../support/is";
import { type Site, startAtUser } from "../../support/stack";
import { plural } from "../../support/text";
import { UsageError } from "../../support/usage";
import { countRecords } from "./map-output-cache";
import { type Failure, unstableOutput, type Wording } from "./message";
import { narrowed } from "./narrow";
import type { Run, Sample } from "./run";
import { RunComparer } from "./run-comparer";
import { allTogether, eachAlone, type Suspect } from "./suspects";
import { SMALL } from "./variations";

/** The options of `checkJob`. V is the type of the output's values. */
export interface CheckOptions<V = unknown> {
  /** Picks the random orders and splits. The default is 1. */
  seed?: number;
  /**
   * How far two numbers may differ, relative to their size. It replaces the built-in allowance for
   * rounding.
   */
  tolerance?: number;
  /**
   * Is applied to each output value before the comparison, say to sort a list whose order means
   * nothing.
   */
  normalize?(value: V): unknown;
}

/** @internal */
export const CHECK_OPTIONS: OptionChecks<CheckOptions> = {
  seed: Number.isSafeInteger,
  tolerance: (value) => Number.isFinite(value) && (value as number) >= 0,
  normalize: isFunction,
};

/**
 * Throws if the job's output changes for one of the causes, and names the fewest records that show
 * it.
 */
export async function check(
  given: Sample,
  options: CheckOptions,
  wording: Wording,
  site: Site,
): Promise<RunComparer> {
  const { seed = 1, tolerance, normalize } = options;
  const comparer = await RunComparer.of({ ...given, normalize }, { seed, tolerance }).catch(
    (error: Error) => Promise.reject(wording.ownError(error)),
  );
  checkWroteSomething(comparer.plain);
  const suspects = [
    ...eachAlone(wording.causes, given),
    ...allTogether(wording.causesTogether, given, seed),
  ];
  const searches = [{ comparer, suspects }, ...(await searchOfStart(comparer, wording))];
  const failure = await findFailure(searches);
  if (!failure) return comparer;

  const smallest = await narrowed(failure, suspects);
  const isDoubtful = failure.fault.kind === "perhaps rounding";
  const enough = isDoubtful
    ? await leastTolerance([...searches, { comparer: smallest.comparer, suspects }])
    : undefined;
  const isOfStart = failure.comparer !== comparer;
  const error = unstableOutput({ ...smallest, enough, isOfStart }, seed, wording);
  startAtUser(error, site);
  throw error;
}

function checkWroteSomething({ output, mapOutput, journal }: Run): void {
  if (output.length > 0) return;
  const mapped = countRecords(mapOutput);
  const advice =
    mapped > 0
      ? "Look at the reducer: make sure that it calls write(), and that the records which it must join have one key."
      : "Give it input that it keeps, and make sure that it calls write().";
  const verdict = `The job wrote nothing, so nothing was checked. The map wrote ${plural(mapped, "record")}. ${advice}`;
  throw new UsageError([verdict, ...notesOn(journal)].join("\n"));
}

/** An input, and what to look for in it. */
interface Search {
  readonly comparer: RunComparer;
  readonly suspects: readonly Suspect[];
}

/**
 * More input can hide a fault: the median of thousands of ratings is the same however they are
 * combined. So the first records are also checked alone, unless they are all of it.
 */
async function searchOfStart(whole: RunComparer, { causesOfStart }: Wording): Promise<Search[]> {
  const { records } = whole.sample;
  if (causesOfStart.length === 0 || records.length <= SMALL) return [];
  const comparer = await whole.on(records.slice(0, SMALL));
  return comparer ? [{ comparer, suspects: eachAlone(causesOfStart, whole.sample) }] : [];
}

async function findFailure(searches: readonly Search[]): Promise<Failure | undefined> {
  let doubtful: Failure | undefined;
  for (const { comparer, suspects } of searches) {
    const found = await comparer.findFault(suspects);
    if (!found) continue;
    // A clock may have ticked only after the plain run was repeated.
    const repetition = found.variation && (await comparer.findFault([["repetition"]]));
    const fault = repetition ?? found;
    if (fault.kind !== "perhaps rounding") return { fault, comparer };
    doubtful ??= { fault, comparer };
  }
  return doubtful;
}

/** From 1e-12 up to 0.1. */
const TOLERANCES = Array.from({ length: 12 }, (_, i) => Number(`1e${i - 12}`));

/** The least tolerance with which all runs of all these inputs pass, if there is one. */
async function leastTolerance(searches: readonly Search[]): Promise<number | undefined> {
  let tolerances: readonly number[] = TOLERANCES;
  for (const { comparer, suspects } of searches) {
    tolerances = await comparer.sufficient(tolerances, suspects);
  }
  return tolerances.at(0);
}
