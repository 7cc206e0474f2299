import fc from "fast-check";

const { numRuns, seed } = fc.readConfigureGlobal();

/** For a slow property: this percentage of the usual runs, so that it still grows with RUNS. */
export const percentOfRuns = (percent) => ({ numRuns: Math.ceil((numRuns! * percent) / 100) });

/** Seeds for checkJob. They start at SEED, and their number grows with RUNS. */
export const seeds = Array.from({ length: percentOfRuns(2).numRuns }, (_, i) => seed! + i);
