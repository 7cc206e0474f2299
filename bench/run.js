// Usage: npm run bench [-- section ...]. Every measurement has a process of its own.
const { spawnSync } = require("node:child_process");
const { cpus } = require("node:os");
const { join } = require("node:path");
const { scaling } = require("./cases");
const { measureStages } = require("./streaming");

const MEASURE = join(__dirname, "measure.js");
const LOAD = join(__dirname, "load.js");
const hosts = ["Node", "Jest"];

function hostArgs(host, script) {
  if (host === "Node") return [script];
  const config = { rootDir: join(__dirname, ".."), testMatch: [script], transform: {} };
  return [require.resolve("jest/bin/jest"), "--runInBand", "--config", JSON.stringify(config)];
}

function run(command, args, env) {
  const result = spawnSync(command, args, { env: { ...process.env, ...env }, encoding: "utf8" });
  if (result.status !== 0) throw new Error(result.stderr);
  return result;
}

function measure(host, runs, ...benchCase) {
  const env = { BENCH_CASE: JSON.stringify([runs, ...benchCase]) };
  return JSON.parse(run(process.execPath, ["--expose-gc", ...hostArgs(host, MEASURE)], env).stdout);
}

const round = (number) => Number(number.toPrecision(3)).toLocaleString("en-US");
const print = (...cells) =>
  console.log(`| ${cells.map((c) => (typeof c === "number" ? round(c) : c)).join(" | ")} |`);

function table(title, ...headings) {
  console.log(`\n${title}\n`);
  print(...headings);
  print(...headings.map(() => "---"));
}

const sections = {
  small() {
    table(
      "A test of 10 writes of objects and 3 checks",
      "Host",
      "mrmock µs",
      "jest.fn and structuredClone µs",
      "mrmock ÷ this",
    );
    for (const host of hosts) {
      const [ours, jest] = ["mrmock", "jest.fn, cloning"].map(
        (library) => measure(host, 9, "smallTest", library).ms,
      );
      print(host, ours, jest, ours / jest);
    }
  },

  record() {
    table(
      "Recording 100,000 (Text, IntWritable)",
      "Host",
      "Library",
      "ms",
      "× floor",
      "mrmock ÷ this",
      "Bytes a write",
      "First run ms",
    );
    for (const host of hosts) {
      const results = ["floor", "mrmock", "jest.fn", "ts-mockito"].map((library) => ({
        library,
        ...measure(host, 15, "record", library, "built-in", 100_000),
      }));
      const [floor, ours] = results;
      for (const { library, ms, bytes, firstMs } of results) {
        print(host, library, ms, ms / floor.ms, ours.ms / ms, bytes / 100_000, firstMs);
      }
    }
  },

  values() {
    table(
      "Recording 100,000 other values",
      "Host",
      "Value",
      "mrmock ms",
      "mrmock ÷ jest.fn",
      "mrmock ÷ jest.fn and structuredClone",
    );
    for (const host of hosts) {
      for (const kind of ["user's Writable", "plain object"]) {
        const [ours, jest, cloning] = ["mrmock", "jest.fn", "jest.fn, cloning"].map(
          (library) => measure(host, 15, "record", library, kind, 100_000).ms,
        );
        print(host, kind, ours, ours / jest, ours / cloning);
      }
    }
  },

  verify() {
    table(
      "1,000 verifications over 100,000 writes (ts-mockito: 10, times 100)",
      "Host",
      "Key",
      "mrmock ms",
      "ts-mockito ÷ mrmock",
    );
    for (const host of hosts) {
      for (const kind of ["Text", "user's Writable", "tuple"]) {
        const ours = measure(host, 15, "verify", "mrmock", kind, 1000).ms;
        print(
          host,
          kind,
          ours,
          (100 * measure(host, 3, "verify", "ts-mockito", kind, 10).ms) / ours,
        );
      }
    }
  },

  create() {
    table("Creating a context", "Host", "mrmock µs", "Ten jest.fn() µs", "mrmock ÷ jest.fn");
    for (const host of hosts) {
      const [ours, jest] = ["mrmock", "jest.fn"].map(
        (library) => measure(host, 7, "create", library, 1000).ms,
      );
      print(host, ours, jest, ours / jest);
    }
  },

  load() {
    table(
      "Loading the package, in a new process or test file",
      "Host",
      "mrmock ms",
      "sinon ms",
      "ts-mockito ms",
    );
    for (const host of hosts) {
      const times = ["mrmock", "sinon", "ts-mockito"].map((library) => {
        const once = () =>
          Number(run(process.execPath, hostArgs(host, LOAD), { BENCH_LIBRARY: library }).stdout);
        return Array.from({ length: 9 }, once).sort((a, b) => a - b)[4];
      });
      print(host, ...times);
    }
  },

  growth() {
    table("Time a write at 1,000,000 writes ÷ at 100,000", "Host", "mrmock", "floor");
    for (const host of hosts) {
      const ms = (library, count) => measure(host, 7, "record", library, "built-in", count).ms;
      print(
        host,
        ...["mrmock", "floor"].map((library) => ms(library, 1_000_000) / ms(library, 100_000) / 10),
      );
    }
  },

  scaling() {
    table(
      "Ten times the size, in Node (linear is 10, quadratic 100)",
      "Work",
      "ms at 10,000",
      "ms at 100,000",
      "Ratio",
    );
    for (const name of Object.keys(scaling)) {
      const [small, large] = [10_000, 100_000].map(
        (count) => measure("Node", 3, "scale", name, count).ms,
      );
      print(name, small, large, large / small);
    }
  },

  driver() {
    table(
      "Word count through MapReduceDriver",
      "Host",
      "Words",
      "Driver ms",
      "By hand ms",
      "Ratio",
    );
    for (const host of hosts) {
      for (const count of [100_000, 1_000_000]) {
        const [ours, byHand] = ["mrmock", "by hand"].map(
          (library) => measure(host, 5, "wordCount", library, count).ms,
        );
        print(host, count, ours, byHand, ours / byHand);
      }
    }
  },

  check() {
    table("checkJob", "Job", "Records", "One driver run, ms", "Passing, ms", "Failing, ms");
    for (const [job, counts] of Object.entries({ sum: [1000, 10_000], stripes: [1000] })) {
      for (const count of counts) {
        const ms = (way) => measure("Jest", 1, "check", job, way, count).ms;
        print(job, count, ms("driver"), ms("passing"), ms("failing"));
      }
    }
  },

  streaming() {
    table(
      "A map and a reduce stage",
      "Job",
      "Records",
      "CPU s",
      "Compared with",
      "Ratio",
      "Peak MiB",
    );
    const peers = {
      "by hand": "by hand",
      "Text keys": "by hand",
      "array keys": "Text keys",
      "a user's Writable and a comparator": "Text keys",
    };
    for (const records of [300_000, 3_000_000]) {
      const times = {};
      for (const [job, peer] of Object.entries(peers)) {
        const { seconds, mib } = measureStages(job, records);
        times[job] = seconds;
        print(job, records, seconds, peer, seconds / times[peer], mib);
      }
    }
  },
};

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections))
  sections[name]();
