import { listInWords } from "../../support/text";
import { reduceTasksOf } from "../task/job";
import { type Cause, CAUSES } from "./causes";
import type { Run, Sample } from "./run";
import { randomTries, triesFor, type Variation } from "./variations";

/** The causes that some runs vary: one alone, or several together, as a cluster does. */
export type Suspect = readonly Cause[];

/** Each of these causes that the job can have, alone. */
export function eachAlone(causes: readonly Cause[], { job }: Sample): Suspect[] {
  const applies = (cause: Cause): boolean => !CAUSES[cause].needsReducers || reduceTasksOf(job) > 0;
  return causes.filter(applies).map((cause) => [cause]);
}

/**
 * All of them that a cluster may change about this job, as one suspect, if that is more than one
 * thing.
 */
export function allTogether(causes: readonly Cause[], sample: Sample, seed: number): Suspect[] {
  const varied = eachAlone(causes, sample)
    .flat()
    .filter((cause) => choicesOf(cause, sample, seed).length > 0);
  // A job meets its splits first, and so does a message.
  varied.sort((a, b) => Number(b === "splits") - Number(a === "splits"));
  return varied.length > 1 ? [varied] : [];
}

/** Between the ids of a variation's parts. */
const AND = " + ";

/** The runs that may show a suspect. With `only`, it is the one with that id. */
export function variationsOf(
  suspect: Suspect,
  sample: Sample,
  plain: Run,
  seed: number,
  only?: string,
): Variation[] {
  const isWanted = ({ id }: Variation): boolean => only?.split(AND).includes(id) ?? true;
  if (suspect.length === 1) {
    return CAUSES[suspect[0]].runs?.variations(sample, seed, plain).filter(isWanted) ?? [];
  }

  const tries = randomTries(triesFor(sample), seed, (random, i) => {
    // Each try makes its choices anew, since a variation uses up its random numbers.
    const choices = suspect.map((cause) => choicesOf(cause, sample, seed).filter(isWanted));
    if (choices.some(({ length }) => length === 0)) return [];
    // The first try has a task for each record and reverses the values, so that any two records
    // swap places.
    // That is slow, so the others pick from the rest.
    const pick = (list: Variation[]): Variation =>
      i === 0 || list.length === 1 ? list[0] : list[1 + random(list.length - 1)];
    return [joined(choices.map(pick))];
  });
  return [...new Map(tries.flat().map((variation) => [variation.id, variation])).values()];
}

function choicesOf(cause: Cause, sample: Sample, seed: number): Variation[] {
  return CAUSES[cause].runs?.together?.(sample, seed) ?? [];
}

function joined(parts: readonly Variation[]): Variation {
  return {
    ...parts.reduce((all, part) => ({ ...all, ...part })),
    id: parts.map(({ id }) => id).join(AND),
    when: listInWords(parts.map(({ when }) => when)),
    alone: undefined,
    needsMappers: parts.some(({ needsMappers }) => needsMappers),
  };
}
