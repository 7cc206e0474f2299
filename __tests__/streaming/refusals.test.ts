import { refusal, stages } from "../support/stages";

const { stream: streamJob } = stages("streaming-refusals");
const COUNT = "reducer: (key, values, context) => context.write(key, [...values].length)";

/** Runs a job that is given as the source of its fields. */
const stream = (fields, command, input = "", env = {}) =>
  streamJob(`{ ${fields} }`, command, input, env);

test("another number of reducers than the job's fails each stage", () => {
  const job = `mapper: () => {}, ${COUNT}, numReduceTasks: 1`;
  for (const stage of ["map", "reduce"]) {
    const run = (env) => stream(job, `node job.js ${stage}`, "", env);
    expect(run({ mapreduce_job_reduces: "3" })).toMatchObject(refusal(/-numReduceTasks 1/));
    expect([run({ mapreduce_job_reduces: "1" }).status, run({}).status]).toEqual([0, 0]);
  }
});

test("a job without a reducer is map-only, whatever its numReduceTasks", () => {
  const job = "mapper: (_, line, c) => c.write([1], c.getNumReduceTasks()), numReduceTasks: 2";
  for (const env of [{}, { mapreduce_job_reduces: "0" }]) {
    expect(stream(job, "node job.js map", "a\n", env)).toMatchObject({ stdout: "[1]\t0\n" });
  }
});

test("so is one with a reducer and no reduce tasks", () => {
  const job = `mapper: (_, line, c) => c.write([1], 2), ${COUNT}, numReduceTasks: 0`;
  expect(stream(job, "node job.js map", "a\n").stdout).toBe("[1]\t2\n");
});

test.each([
  ["mapreduce_job_output_key_comparator_class", "keyOrderComparator"],
  ["mapreduce_job_output_group_comparator_class", "keyGroupingComparator"],
  ["mapreduce_job_combiner_group_comparator_class", "keyGroupingComparator"],
  ["mapred_partitioner_class", "partitioner"],
  ["mapreduce_job_partitioner_class", "partitioner"],
])("a class in %s is refused, and the job's %s is named", (variable, field) => {
  const job = `mapOutputKey: h.Text, mapper: () => {}, ${COUNT}`;
  for (const stage of ["map", "reduce"]) {
    expect(stream(job, `node job.js ${stage}`, "", { [variable]: "a.KeyField" })).toMatchObject(
      refusal(`a.KeyField.*give the job a ${field}`),
    );
  }
});

test.each([
  ["stream_reduce_output_field_separator", ","],
  ["stream_num_reduce_output_key_fields", "2"],
])("%s is refused at the start, but only with a combiner", (variable, value) => {
  const run = (more) =>
    stream(`mapper() {}, ${COUNT}, ${more}`, "node job.js map", "", { [variable]: value });
  expect(run("combiner: h.Reducer")).toMatchObject(refusal(/must stay at its default/));
  expect(run("").status).toBe(0);
});

describe("under CombineTextInputFormat", () => {
  const env = {
    mapred_input_format_class: "org.apache.hadoop.mapred.lib.CombineTextInputFormat",
    mapreduce_map_input_file: "file:/users/a",
  };
  const map = (fields) => stream(fields, "node job.js map", "0\ta\n", env);

  test.each([
    "mappers: { users: h.Mapper, orders: h.Mapper }",
    "mapper: (_, line, c) => c.getInputSplit()",
    "mapper: (_, line, c) => c.getConfiguration().get('map.input.file')",
  ])("the input path is unknown: %s", (fields) => {
    expect(map(fields)).toMatchObject(refusal(/one task reads several files/));
  });

  test("any other job runs, and its errors name no file", () => {
    expect(map("mapper: (_, line, c) => c.write(line, 1)").stdout).toBe("a\t1\n");
    expect(map("mapper: (_, line) => JSON.parse(line)").stderr).toMatch(/from several files/);
  });
});

test("in a pipe a task has the id and the partition that it has in a driver", () => {
  const job = `mapper: (_, line, c) => c.write(c.getTaskAttemptID(), c.getConfiguration().get("mapred.task.partition"))`;
  expect(stream(job, "node job.js map", "a").stdout).toBe("attempt_local0_0001_m_000000_0\t0\n");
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
  const job = `mappers: { "/data/users": (_, line, c) => c.write("user", line), orders: (_, line, c) => c.write("order", line) }`;
  const run = (path) => stream(job, "node job.js map", "a\n", { mapreduce_map_input_file: path });
  expect(run("file:/data/users/part-0").stdout).toBe("user\ta\n");
  expect(run("file:/data/orders/part-0").stdout).toBe("order\ta\n");
  expect(run("file:/data/misc.txt")).toMatchObject(refusal(/Exactly one of the job's mappers/));
});

describe("printed text", () => {
  const afterPrinting = (print, body = "") =>
    streamJob(
      `(${print}, { mapper(_, line, c) { ${body}; c.write(line, 1); } })`,
      "node job.js map",
      "a\n",
    );

  test.each(['console.log("loaded")', 'process.stdout.write("loaded")'])(
    "before the stage begins fails it: %s",
    (print) => {
      expect(afterPrinting(print)).toMatchObject(refusal(/printed to stdout before runStreaming/));
    },
  );

  test("on stderr does not", () => {
    expect(afterPrinting('console.error("loaded")')).toMatchObject({ status: 0, stdout: "a\t1\n" });
  });

  test.each([
    ["console.log", 'print("reporter:note")'],
    ["process.stdout.write.bind(process.stdout)", 'print("reporter:note\\n")'],
    [
      "process.stdout",
      'print.cork(); print.write("reporter:"); print.write(Buffer.from("note\\n")); print.uncork()',
    ],
  ])("goes to the log, also through a %s that was taken earlier", (taken, body) => {
    expect(afterPrinting(`globalThis.print = ${taken}`, body)).toMatchObject({
      status: 0,
      stdout: "a\t1\n",
      stderr: " reporter:note\n",
    });
  });

  test("goes to the log if stdout is a file", () => {
    const job = `mapper(_, line, c) { process.stdout.write("note"); c.write(line, 1); }`;
    expect(stream(job, "node job.js map > out; cat out", "a")).toMatchObject({
      stdout: "a\t1\n",
      stderr: "note",
    });
  });
});

test("a map refuses a job whose reducer Hadoop was not told to run", () => {
  const onHadoop = { stream_map_streamprocessor: "node+job.js+map" };
  const map = (fields, env) =>
    stream(`mapper() {}, ${fields}`, "node job.js map", "", { ...onHadoop, ...env });
  expect(map(COUNT, {})).toMatchObject(refusal(/Pass -reducer/));
  expect(map(COUNT, { stream_reduce_streamprocessor: "node+job.js+reduce" }).status).toBe(0);
  expect(map(COUNT, { mapreduce_job_reduces: "0" }).status).toBe(0);
  expect(map("", {}).status).toBe(0);
});
