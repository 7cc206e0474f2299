import fc from "fast-check";
import { pairUp, UNPAIRED } from "../../../src/core/values/lookup/pairing";

const ROWS = [...Array(6).keys()];

/** The most wants that can each have a row of their own, by trying every way. */
function mostPairs([first, ...rest]: number[][], taken: number[] = []): number {
  if (!first) return 0;
  const free = first.filter((row) => !taken.includes(row));
  return Math.max(
    mostPairs(rest, taken),
    ...free.map((row) => 1 + mostPairs(rest, [...taken, row])),
  );
}

test("pairs as many rows as brute force does, and only rows that match", () => {
  const demand = fc.record({
    count: fc.integer({ min: 1, max: 2 }),
    fitting: fc.subarray(ROWS, { maxLength: 4 }),
    sharesCandidates: fc.boolean(),
  });
  const property = fc.property(fc.array(demand, { minLength: 2, maxLength: 5 }), (demands) => {
    const owners = pairUp(
      demands.map(({ count, fitting, sharesCandidates }) => ({
        count,
        candidates: sharesCandidates ? ROWS : fitting,
        matches: (row) => fitting.includes(row),
      })),
      ROWS.length,
    );
    const rowsOf = (at) => ROWS.filter((row) => owners[row] === at);
    const isSound = demands.every(
      ({ count, fitting }, at) =>
        rowsOf(at).length <= count && rowsOf(at).every((row) => fitting.includes(row)),
    );
    const wants = demands.flatMap(({ count, fitting }) => Array(count).fill(fitting));
    return isSound && ROWS.length - rowsOf(UNPAIRED).length === mostPairs(wants);
  });
  fc.assert(property, { numRuns: 2000 });
});

test("a second search may go through the demands that the first has moved", () => {
  const fitting = [[0, 1, 2, 3], [0], [1]];
  const demands = fitting.map((rows, at) => ({
    count: at ? 1 : 2,
    candidates: rows,
    matches: () => true,
  }));
  expect([...pairUp(demands, 4)]).toEqual([1, 2, 0, 0]);
});
