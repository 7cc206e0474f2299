// Prints how many milliseconds it takes to load BENCH_LIBRARY, in plain Node or in a Jest test
// file.
const { writeSync } = require("node:fs");

const start = performance.now();
require(process.env.BENCH_LIBRARY);
writeSync(1, String(performance.now() - start));

globalThis.test?.("load", () => {});
