import { readdirSync } from "node:fs";
import fc from "fast-check";
import { sortOnDisk } from "../../src/streaming/disk-sort";

const parse = (line) => ({ line, rank: parseInt(line) });
const order = (a, b) => a.rank - b.rank;
const sorted = (items, runBytes, onProgress = () => {}) =>
  sortOnDisk(items, { order, parse, runBytes, onProgress });
const openFiles = () => readdirSync("/dev/fd").length;

test("gives what a stable sort in memory gives, for runs of any size", () => {
  const ranks = fc.array(fc.nat(9), { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(ranks, fc.constantFrom(1, 600, 5000, Infinity), (ranks, runBytes) => {
      const items = ranks.map((rank, at) => parse(`${rank}\t\xff${at}`));
      expect([...sorted(items, runBytes)]).toEqual(items.toSorted(order));
    }),
    { numRuns: 60 },
  );
});

test("keeps lines that are longer than its buffers", () => {
  const items = [2, 0, 1].map((rank) => parse(`${rank} `.padEnd(200_000, "x")));
  expect([...sorted(items, 1)]).toEqual(items.toSorted(order));
});

test("holds few files open for thousands of runs, reports progress, and closes them all", () => {
  const items = Array.from({ length: 5000 }, (_, at) => parse(`${(at * 7) % 10} ${at}`));
  const before = openFiles();
  let most = 0;
  const onProgress = () => (most = Math.max(most, openFiles() - before));
  expect([...sorted(items, 1, onProgress)]).toEqual(items.toSorted(order));
  expect(most).toBeGreaterThan(10);
  expect(most).toBeLessThan(200);
  expect(openFiles()).toBe(before);
});
