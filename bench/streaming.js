const { spawnSync } = require("node:child_process");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

const JOB = join(__dirname, "streaming-job.js");

/** Lines of ten words, out of 10,007 that come in no order. */
function text(words) {
  const wordAt = (i) => `w${(Math.imul(i, 0x9e3779b1) >>> 8) % 10_007}`;
  const lineAt = (line) => Array.from({ length: 10 }, (_, i) => wordAt(10 * line + i)).join(" ");
  return Array.from({ length: words / 10 }, (_, line) => `${lineAt(line)}\n`).join("");
}

/** The CPU time of a job's two stages together, and the peak memory of the larger. */
function measureStages(job, records) {
  const folder = mkdtempSync(join(tmpdir(), "mrmock-bench-"));
  const stage = (command) => {
    const args = ["-o", "pipefail", "-c", command, process.execPath, JOB, job];
    const { status, stderr } = spawnSync("bash", args, { cwd: folder, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stderr.split("\n").at(-1));
  };
  try {
    writeFileSync(join(folder, "input"), text(records));
    // As on Hadoop, the lines are sorted by what stands before their first tab, and no further.
    const map = stage(`"$0" "$1" map "$2" < input | LC_ALL=C sort -s -t $'\\t' -k1,1 > sorted`);
    const reduce = stage(`"$0" "$1" reduce "$2" < sorted > output`);
    return { seconds: map.seconds + reduce.seconds, mib: Math.max(map.mib, reduce.mib) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

module.exports = { measureStages };
