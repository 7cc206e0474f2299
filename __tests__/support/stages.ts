import * as mrmock from "mrmock";
import { consumer } from "./consumer";

export const MAP_REDUCE = "node job.js map | LC_ALL=C sort | node job.js reduce";

/** What a stage gives that exits with code 1 for this cause. */
export const refusal = (cause) => ({ status: 1, stderr: expect.stringMatching(cause) });

/** Runs jobs that are given as the source of an expression, in which the package is `h`. */
export function stages(name, files = {}) {
  const project = consumer(name, files);

  function stream(job, command, input: string | Buffer = "", env = {}) {
    const source = `const h = require("mrmock/hadoop"); require("mrmock/streaming").runStreaming(${job});`;
    project.save("job.js", source);
    project.save("input", input);
    return project.run(`exec < input; ${command}`, { env });
  }

  /**
   * Plays Hadoop's part, which is to route and sort lines by their first field. Returns each
   * reducer's output.
   */
  function cluster(job, files: string[], reducers, settings = {}) {
    const run = (stage, input, task) => {
      const env = { ...settings, mapreduce_job_reduces: reducers, mapreduce_task_partition: task };
      const { status, stdout, stderr } = stream(job, `node job.js ${stage}`, input, env);
      if (status !== 0) throw new Error(stderr);
      return stdout;
    };
    const labelOf = (line) => new mrmock.Text(line.slice(0, line.indexOf("\t")));
    const linesIn = (text): string[] => text.match(/[^\n]*\n/g) ?? [];
    // Hadoop promises no order for the lines of one label.
    const sorted = (text) =>
      linesIn(text)
        .reverse()
        .sort((a, b) => labelOf(a).compareTo(labelOf(b)))
        .join("");
    const outputs = files.map((file, task) => linesIn(run("map", file, task)));
    return Array.from({ length: reducers }, (_, partition) => {
      const isOwn = (line) => (labelOf(line).hashCode() & 0x7fffffff) % reducers === partition;
      const parts = outputs.map((lines, task) => {
        const own = sorted(lines.filter(isOwn).join(""));
        return own && jobFrom(job).combiner ? run("combine", own, task) : own;
      });
      return run("reduce", sorted(parts.join("")), partition);
    });
  }

  return { project, stream, cluster };
}

export const jobFrom = (source) =>
  new Function("h", "require", `return ${source}`)(mrmock, require);

/** The lines of the same job in a driver, partition after partition. Each file is one map task. */
export function driverLines(job, files: string[], reducers = 1) {
  const driver = new mrmock.MapReduceDriver().withJob<any>(job).withNumReduceTasks(reducers);
  files.forEach((file, task) => {
    driver.withMapInputPath(`file${task}`);
    for (const line of file.match(/[^\n]+/g) ?? []) driver.withInput(null, new mrmock.Text(line));
  });
  const lines = driver.run().map((pair) => `${pair.join("\t")}\n`);
  return Buffer.from(lines.join("")).toString();
}
