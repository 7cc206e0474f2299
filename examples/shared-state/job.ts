import type { Context } from "mrmock/hadoop";
import type { Job } from "mrmock/streaming";

// A faulty job, for the recipe "Part a mapper from its reducer". It counts the visits of each user.

/** The fault: on a cluster, each task has a map of its own. */
const names = new Map<number, string>();

function mapper(id: number, name: string, context: Context<number, number>): void {
  names.set(id, name);
  context.write(id, 1);
}

function reducer(id: number, visits: Iterable<number>, context: Context<string, number>): void {
  context.write(names.get(id) ?? "unknown", [...visits].length);
}

export const job = { mapper, reducer } satisfies Job;
