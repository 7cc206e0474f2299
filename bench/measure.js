// Measures the case in BENCH_CASE, in plain Node or as a Jest test, and prints its medians.
const { writeSync } = require("node:fs");
const { cases } = require("./cases");

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function heapAfterGc() {
  gc();
  return process.memoryUsage().heapUsed;
}

async function once(name, args) {
  const action = cases[name](...args);
  const before = heapAfterGc();
  const start = performance.now();
  const kept = await action();
  const ms = performance.now() - start;
  return { ms, bytes: heapAfterGc() - before, isKept: kept !== undefined };
}

async function measure() {
  const [runs, name, ...args] = JSON.parse(process.env.BENCH_CASE);
  // The first run includes the JIT's warm-up, and is reported apart.
  const first = await once(name, args);
  const results = [];
  while (results.length < runs) results.push(await once(name, args));
  const medianOf = (figure) => median(results.map((result) => result[figure]));
  writeSync(1, JSON.stringify({ ms: medianOf("ms"), bytes: medianOf("bytes"), firstMs: first.ms }));
}

if (globalThis.test) test("measure", measure, 600_000);
else measure();
