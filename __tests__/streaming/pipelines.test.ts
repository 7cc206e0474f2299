import { join } from "node:path";
import fc from "fast-check";
import * as mrmock from "mrmock";
import { contentOf, declarable, travellingData } from "../support/recipes";
import { jobFrom, refusal, stages } from "../support/stages";

const { project, stream } = stages("streaming-pipelines");

const SORT = "LC_ALL=C sort";

/** The stages of the jobs with these numbers, in one pipe. */
const pipeOf = (jobs, numbers = [...jobs.keys()]) =>
  numbers
    .flatMap((at) => [
      `node job.js map ${at}`,
      ...(jobs[at].combiner ? [SORT, `node job.js combine ${at}`] : []),
      ...(jobs[at].reducer ? [SORT, `node job.js reduce ${at}`] : []),
    ])
    .join(" | ");

/** `rounds` says how often a job runs, if not once. */
function expectDriverLines(source, input, rounds: number[] = []) {
  const jobs = jobFrom(source);
  const numbers = jobs.flatMap((_, at) => Array(rounds[at] ?? 1).fill(at));
  project.save("driver-input", input);
  const driver = new mrmock.PipelineMapReduceDriver<any, any, any, any>();
  for (const at of numbers) driver.withJob(jobs[at]);
  const pairs = driver.withInputFile(join(project.folder, "driver-input")).run();
  const stdout = pairs.map((pair) => `${pair.join("\t")}\n`).join("");
  expect(stream(source, pipeOf(jobs, numbers), input)).toMatchObject({ status: 0, stdout });
  return stdout;
}

test("generated pipelines give the driver's lines", () => {
  const side = fc
    .oneof(
      declarable(3).map((shape) => ({ shape, isDeclared: true })),
      travellingData.map((shape) => ({ shape, isDeclared: false })),
    )
    .chain(({ shape, isDeclared }) =>
      fc
        .array(fc.option(contentOf(shape), { freq: 6 }), { minLength: 4, maxLength: 4 })
        .map((contents) => ({ shape, isDeclared, contents })),
    );
  const plan = (rounds) => fc.record({ key: side, value: side, hasReducer: fc.boolean(), rounds });
  const plans = fc
    .tuple(plan(fc.constant(1)), fc.array(plan(fc.integer({ min: 1, max: 3 })), { maxLength: 2 }))
    .map(([first, later]) => [first, ...later]);

  // Each job writes values from its recipes. It picks them by all that it has read, so any change
  // shows in the last lines.
  const sourceOf = (plans) => `(() => {
    const { builderFor, dump } = require(${JSON.stringify(require.resolve("../support/recipe-builder"))});
    const { build, classOf } = builderFor(h);
    const hashOf = (text) => new h.Text(text).hashCode() >>> 0;
    const made = ({ shape, contents }, at) => (contents[at % 4] === null ? null : build(shape, contents[at % 4]));
    const declared = ({ shape, isDeclared }) => (isDeclared ? classOf(shape) : undefined);
    const plans = ${JSON.stringify(plans)};
    const seen = (key, value, at) => (at === 0 ? String(value) : dump([key, value]));
    const jobs = plans.map(({ key, value, hasReducer, rounds }, at) => {
      const writeAll = (text, c) => [0, 1].forEach((i) => c.write(made(key, hashOf(text) + i), made(value, hashOf(text) >>> 4)));
      const classes = { outputKey: declared(key), outputValue: declared(value), repeats: rounds > 1 };
      if (!hasReducer) return { ...classes, mapper: (k, v, c) => writeAll(seen(k, v, at), c) };
      return { ...classes, mapper: (k, v, c) => c.write(seen(k, v, at), 1), reducer: (text, ones, c) => writeAll(text + [...ones].length, c) };
    });
    return [...jobs, { mapper: (k, v, c) => c.write(JSON.stringify(dump(k)), JSON.stringify(dump(v))) }];
  })()`;

  fc.assert(
    fc.property(plans, (chosen) => {
      const rounds = chosen.map((it) => it.rounds as number);
      expectDriverLines(sourceOf(chosen), "a\nb\nc\na\nd\n", rounds);
    }),
    { numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true },
  );
});

const FIRST = `{
  mapper: (_, line, c) => c.write(new h.IntWritable(Number(line)), line),
  reducer: (year, lines, c) => c.write(year, new h.Text([...lines].length + " times")),
  mapOutputKey: h.IntWritable, mapOutputValue: h.Text, outputKey: h.IntWritable, outputValue: h.Text,
}`;
const NEXT_YEAR = `{
  mapper: (year, text, c) => c.write(new h.IntWritable(year.get() + 1), text),
  combiner: h.Reducer, reducer: h.Reducer,
  mapOutputKey: h.IntWritable, mapOutputValue: h.Text, outputKey: h.IntWritable, outputValue: h.Text,
}`;
const YEARS = `[${FIRST}, ${NEXT_YEAR}]`;

test("a key keeps its class, and a job may come twice", () => {
  expect(expectDriverLines(YEARS, "1901\n1901\n")).toBe("1902\t2 times\n");
  const twice = `((next) => [${FIRST}, next, next])(${NEXT_YEAR})`;
  expect(expectDriverLines(twice, "1901\n")).toBe("1903\t1 times\n");
});

const REPEATING = `{ ...${NEXT_YEAR}, repeats: true }`;
const LOOP = `[${FIRST}, ${REPEATING}, ${NEXT_YEAR}]`;

test("a job that repeats reads the output of the job before it, or its own", () => {
  expect(expectDriverLines(LOOP, "1901\n")).toBe("1903\t1 times\n");
  expect(expectDriverLines(LOOP, "1901\n", [1, 3])).toBe("1905\t1 times\n");
});

test("a line beside a NullWritable gains no tab, and keeps a byte order mark", () => {
  const jobs = `[
    { mapper: (_, line, c) => c.write(new h.Text("\\uFEFF" + line), h.NullWritable.get()), mapOutputKey: h.Text, mapOutputValue: h.NullWritable },
    { mapper: (line, _, c) => c.write(line.getLength(), JSON.stringify(String(line).split(",").at(-1))) },
  ]`;
  expect(expectDriverLines(jobs, "a,b\n")).toBe('6\t"b"\n');
});

test("a later mapper gets its Writables in reused objects, its own settings, and no input path", () => {
  const jobs = `[{ ...${FIRST}, configuration: { own: "first" } }, { mapper: class {
    kept = new Set();
    map(year) { this.kept.add(year); }
    cleanup(c) { c.write(this.kept.size, [c.getConfiguration().get("own"), c.getConfiguration().get("map.input.file")].join()); }
  } }]`;
  const env = { mapreduce_map_input_file: "file:/out/part-00000" };
  expect(stream(jobs, pipeOf(jobFrom(jobs)), "1\n2\n", env).stdout).toBe("1\t,\n");
  expectDriverLines(jobs, "1\n2\n");
});

const JOB_0 = `node job.js map 0 | ${SORT} | node job.js reduce 0`;
const JOBS_0_AND_1 = `${JOB_0} | node job.js map 1 | ${SORT} | node job.js reduce 1`;
const FOUR = `[${FIRST}, ${NEXT_YEAR}, ${NEXT_YEAR}, ${NEXT_YEAR}]`;
const then = (first) => `[${first}, { mapper: h.Mapper }]`;
const writing = (pair, more = "") => then(`{ ${more} mapper: (_, line, c) => c.write(${pair}) }`);

test.each<[RegExp, string, string, object?]>([
  [/not from this job's map/, YEARS, `node job.js map 0 | ${SORT} | node job.js reduce 1`],
  [/not from this job's map/, YEARS, "node job.js map 0 | node job.js combine 1"],
  [/not from this job's map/, YEARS, `${JOB_0} | node job.js reduce 1`],
  [/line 1, "1901": job 1 reads only what the last stage of job 0/, YEARS, "node job.js map 1"],
  [/job 1 reads only/, YEARS, "node job.js map 0 | node job.js map 1"],
  [/job 1 reads only/, YEARS, `${JOB_0} | sed 's/$/\\tmore/' | node job.js map 1`],
  [/line 1, "#job0.*: it has no line end/, YEARS, `${JOB_0} | head -c -3 | node job.js map 1`],
  [/job 0 or 1 was cut off/, LOOP, `${JOBS_0_AND_1} | head -c -1 | node job.js map 1`],
  [/job 2 reads only/, `[${FIRST}, ${NEXT_YEAR}, ${NEXT_YEAR}]`, `${JOB_0} | node job.js map 2`],
  [
    /malformed at line 1.*no stage writes/,
    YEARS,
    `${JOB_0} | sed 's/\\t8/\\t08/' | node job.js map 1`,
  ],
  [/job 1 reads only .* give the job repeats: true/, FOUR, `${JOBS_0_AND_1} | node job.js map 1`],
  [/job 3 reads only .* of job 2 wrote, in/, FOUR, `${JOBS_0_AND_1} | node job.js map 3`],
  [/job 2 reads only .* of job 1 wrote, in/, LOOP, `${JOB_0} | node job.js map 2`],
  [/job 1 reads only .* of job 0 or 1 wrote, in/, LOOP, "node job.js map 1"],
  [/job 0 or 1 wrote, in/, LOOP, `${JOBS_0_AND_1} | sed 's/$/\\tmore/' | node job.js map 1`],
  [/Job 0 has repeats: true, so it cannot/, then(REPEATING), "node job.js map 1"],
  [/Job 1 has repeats: true, so it cannot/, `[${FIRST}, ${REPEATING}]`, "node job.js map 0"],
  [/The job has repeats: true, so it cannot/, REPEATING, "node job.js map"],
  [/job 0 reads raw input.* repeats/, YEARS, `${JOB_0} | node job.js map 0`],
  [/No job's number was given.*from 0 to 1/, YEARS, "node job.js map"],
  [/has no job "2"/, YEARS, "node job.js map 2"],
  [/has no jobs/, "[]", "node job.js map 0"],
  [/no field "reduce"/, `[${FIRST}, { mapper: h.Mapper, reduce() {} }]`, "node job.js map 0"],
  [
    /Job 1 has no mapper.*mapper: Mapper/,
    `[${FIRST}, { reducer: h.Reducer }]`,
    "node job.js map 0",
  ],
  [/Job 1 has mappers/, `[${FIRST}, { mappers: { a: h.Mapper } }]`, "node job.js map 0"],
  [/no reducer/, writing("1, 2"), "node job.js reduce 0"],
  [
    /key is a Text, which the job does not declare.*job's outputKey/,
    writing("line, 1"),
    "node job.js map 0",
  ],
  [/value\.at is URL.*outputValue/, writing("1, { at: new URL('file:/') }"), "node job.js map 0"],
  [/value passed to write\(\) is undefined/, writing("1, undefined"), "node job.js map 0"],
  [/mismatch in value/, writing("1, line", "outputValue: h.IntWritable,"), "node job.js map 0"],
  [
    /mismatch in key/,
    "{ outputKey: h.Text, mapper: (_, line, c) => c.write(1, 2) }",
    "node job.js map",
  ],
  [/with 0 reducers/, YEARS, "node job.js map 0", { mapreduce_job_reduces: "0" }],
  [
    /separator must stay/,
    YEARS,
    "node job.js map 0",
    { mapreduce_output_textoutputformat_separator: "," },
  ],
  [
    /KeyValueTextInputFormat.*mapred_input_format_class=.*pipeline/,
    "{ mapper: (key) => key.get() }",
    "node job.js map",
  ],
])("a stage exits with 1 and names the cause: %s", (cause, jobs, command, env = {}) => {
  expect(stream(jobs, command, "1901\n", env)).toMatchObject(refusal(cause));
});

test("the last job may have any separator in its output", () => {
  const env = { mapreduce_output_textoutputformat_separator: "," };
  expect(stream(writing("1, 2"), "node job.js map 1", "", env).status).toBe(0);
});
