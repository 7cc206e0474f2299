import { consumer } from "../support/consumer";

const project = consumer("streaming-refusals", {});
const MAP_REDUCE = "node job.js map | LC_ALL=C sort | node job.js reduce";
const COUNT = "reducer: (key, values, context) => context.write(key, [...values].length)";

/** Runs a job, given as the source of its fields, in which the package is `h`. */
function stream(fields, command, input = "", env = {}, before = "") {
  project.save(
    "job.js",
    `const h = require("mrmock/hadoop"); ${before}
    require("mrmock/streaming").runStreaming({ ${fields} });`,
  );
  project.save("input", input);
  return project.run(`exec < input; ${command}`, { env });
}

const refusal = (cause) => ({ status: 1, stderr: expect.stringMatching(cause) });

describe("keys that bytes do not sort", () => {
  const job = `mapper: (_, line, context) => context.write([Number(line)], 1), ${COUNT}`;

  test("fail the map", () => {
    expect(stream(job, "node job.js map", "5\n70\n200\n")).toMatchObject(
      refusal(/\[ 5 \][^]*anyKeyOrder/),
    );
  });

  test("pass if the job says that their order does not matter", () => {
    expect(stream(`${job}, anyKeyOrder: true`, MAP_REDUCE, "5\n5\n").stdout).toBe("[5]\t2\n");
  });

  test("pass in a map-only job, and so does NullWritable in any", () => {
    const mapOnly = "mapper: (_, line, context) => context.write([1], 1)";
    expect(stream(mapOnly, "node job.js map", "a\n").stdout).toBe("[1]\t1\n");
    const oneKey = `mapOutputKey: h.NullWritable, mapper: (_, line, context) => context.write(h.NullWritable.get(), 1), ${COUNT}`;
    expect(stream(oneKey, MAP_REDUCE, "a\nb\n").stdout).toBe("2\n");
  });
});

describe("a key whose compareTo ignores case", () => {
  const word = `class Word extends h.Text {
    compareTo(other) { return String(this).toLowerCase().localeCompare(String(other).toLowerCase()); }
  }`;
  const job = `mapOutputKey: Word, mapper: (_, line, context) => context.write(new Word(line), 1), ${COUNT}`;

  test("fails the map", () => {
    expect(stream(job, "node job.js map", "dog\n", {}, word)).toMatchObject(refusal(/anyKeyOrder/));
  });

  test("fails the reducer under anyKeyOrder, but only for two spellings", () => {
    const run = (input) => stream(`${job}, anyKeyOrder: true`, MAP_REDUCE, input, {}, word);
    expect(run("dog\nDog\n")).toMatchObject(refusal(/compare equal but have different bytes/));
    expect(run("dog\ncat\n")).toMatchObject({ status: 0, stdout: "cat\t1\ndog\t1\n" });
  });
});

test("another number of reducers than the job's fails each stage", () => {
  const job = `mapper: () => {}, ${COUNT}, numReduceTasks: 1`;
  for (const stage of ["map", "reduce"]) {
    const run = (env) => stream(job, `node job.js ${stage}`, "", env);
    expect(run({ mapreduce_job_reduces: "3" })).toMatchObject(refusal(/-numReduceTasks 1/));
    expect([run({ mapreduce_job_reduces: "1" }).status, run({}).status]).toEqual([0, 0]);
  }
});

test.each([
  ["IntWritable", "-nr", 1],
  ["IntWritable", "-r", 0],
  ["Text", "-nr", 0],
])("%s keys under KeyFieldBasedComparator %s exit with %d", (type, options, status) => {
  const env = {
    mapreduce_job_output_key_comparator_class:
      "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator",
    mapreduce_partition_keycomparator_options: options,
  };
  const job = `mapOutputKey: h.${type}, mapper: () => {}, ${COUNT}`;
  expect(stream(job, "node job.js map", "", env)).toMatchObject(
    status ? refusal(/would misread/) : { status },
  );
});

test("a counter starts its own line, whatever the job wrote to stderr", () => {
  const job = `mapper(_, line, context) { process.stderr.write("."); context.getCounter("g", "n").increment(1); }`;
  expect(stream(job, "node job.js map", "a\n").stderr).toMatch(/^reporter:counter:g,n,1$/m);
});

test("only a reducer without records is told that Hadoop discards its output", () => {
  const writes = (method) => `class { ${method}() {} cleanup(context) { context.write("k", 0); } }`;
  const job = `mapper: ${writes("map")}, reducer: ${writes("reduce")}`;
  expect(stream(job, "node job.js map").stderr).not.toMatch(/discard/);
  expect(stream(job, "node job.js reduce").stderr).toMatch(/discard/);
});

test("mappers are picked by a segment of the input file's path", () => {
  const job = `mappers: { users: (_, line, c) => c.write("user", line), orders: (_, line, c) => c.write("order", line) }`;
  const run = (path) => stream(job, "node job.js map", "a\n", { mapreduce_map_input_file: path });
  expect(run("file:/data/orders/part-0").stdout).toBe("order\ta\n");
  expect(run("file:/data/orders.txt")).toMatchObject(refusal(/Exactly one of the job's mappers/));
});
