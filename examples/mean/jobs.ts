import type { Context } from "mrmock/hadoop";
import type { Job } from "mrmock/streaming";

function passOn(city: string, reading: number, context: Context<string, number>): void {
  context.write(city, reading);
}

function mean(city: string, readings: Iterable<number>, context: Context<string, number>): void {
  const all = [...readings];
  context.write(city, all.reduce((sum, reading) => sum + reading) / all.length);
}

/** Wrong: a mean of means is not the mean. */
export const faultyMean = { mapper: passOn, combiner: mean, reducer: mean } satisfies Job;

type Tally = [sum: number, count: number];

function add(tallies: Iterable<Tally>): Tally {
  return [...tallies].reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
}

/** Right: sums and counts can be combined in any grouping, and only the reducer divides. */
export const soundMean = {
  mapper(city: string, reading: number, context: Context<string, Tally>): void {
    context.write(city, [reading, 1]);
  },
  combiner(city: string, tallies: Iterable<Tally>, context: Context<string, Tally>): void {
    context.write(city, add(tallies));
  },
  reducer(city: string, tallies: Iterable<Tally>, context: Context<string, number>): void {
    const [sum, count] = add(tallies);
    context.write(city, sum / count);
  },
} satisfies Job;
