import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import * as mrmock from "mrmock";
import { job as friendCount } from "../../examples/friend-count/job";
import { job as wordCount } from "../../examples/word-count/job";
import { vectors } from "../conformance/vectors";
import { ROOT, TSCONFIG } from "../support/consumer";
import { percentOfRuns } from "../support/runs";
import { MAP_REDUCE, stages } from "../support/stages";

const { project, stream } = stages("streaming", { "tsconfig.json": TSCONFIG });
const SORT = "LC_ALL=C sort";

beforeAll(() => {
  for (const name of ["word-count", "friend-count", "secondary-sort"]) {
    cpSync(join(ROOT, "examples", name), join(project.folder, name), { recursive: true });
  }
  expect(project.run("tsc")).toMatchObject({ status: 0 });
});

function driverOutput(job, text) {
  project.save("driver-input", text);
  return new mrmock.MapReduceDriver()
    .withJob<any>(job)
    .withInputFile(join(project.folder, "driver-input"))
    .run()
    .map((pair) => `${pair.join("\t")}\n`)
    .join("");
}

describe("child processes joined by sort give the driver's output", () => {
  const word = fc.string({
    unit: fc.constantFrom(..."ab0\0\x01\x10'\"\\é\uff5e😀"),
    minLength: 1,
    maxLength: 3,
  });
  const file = (line) =>
    fc
      .tuple(fc.array(line, { minLength: 40, maxLength: 60 }), fc.constantFrom("\n", "\r\n"))
      .map(([lines, end]) => lines.join(end));
  const check = (text, run, job) =>
    fc.assert(
      fc.property(text, (input: string) => {
        expect(run(input)).toMatchObject({ status: 0, stdout: driverOutput(job, input) });
      }),
      percentOfRuns(1.5),
    );

  test("word count, with its combiner", () => {
    const stages = ["map", "combine", "reduce"].map((stage) => `node word-count/job.js ${stage}`);
    const run = (input) => project.run(stages.join(` | ${SORT} | `), { input });
    check(file(fc.array(word).map((words) => words.join(" "))), run, wordCount);
  });

  test("friend count, with its own Writable", () => {
    const run = (input) =>
      project.run(MAP_REDUCE.replaceAll("job.js", "friend-count/job.js"), { input });
    check(
      file(fc.tuple(word, fc.array(word, { maxLength: 4 })).map((parts) => parts.join("\t"))),
      run,
      friendCount,
    );
  });

  test.each<[string, fc.Arbitrary<unknown>]>([
    ["IntWritable", fc.integer()],
    ["VLongWritable", fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
    ["FloatWritable", fc.float()],
    ["DoubleWritable", fc.double()],
    ["number", fc.oneof(fc.double(), fc.integer())],
  ])("in the same order, for keys of type %s", (type, number) => {
    const parsed = type === "VLongWritable" ? "BigInt(`${line}`)" : "Number(line)";
    const job = `{
      mapOutputKey: h.${type},
      mapper: (_, line, context) => context.write(${type === "number" ? parsed : `new h.${type}(${parsed})`}, 1),
      reducer: (key, values, context) => context.write(key, [...values].length),
    }`;
    const edges = /Int|Long/.test(type) ? [] : ["-0", "NaN", "-Infinity", "0.5"];
    const line = fc.oneof(
      number.map(String),
      fc.constantFrom("-10", "-1", "0", "2", "10", ...edges),
    );
    check(
      file(line),
      (input) => stream(job, MAP_REDUCE, input),
      new Function("h", `return ${job}`)(mrmock),
    );
  });

  test("any string key and JSON value, with no classes given", () => {
    const job = `{
      mapper: (_, line, context) => context.write(...JSON.parse(line)),
      reducer: (key, values, context) => context.write(JSON.stringify(key), [...values].map((v) => JSON.stringify(v)).sort().join()),
    }`;
    const key = fc.string({
      unit: fc.constantFrom(..."a \t\r\n\0\x10\x11\ufeff\uff5e😀"),
      maxLength: 3,
    });
    const line = fc.tuple(
      key,
      fc.jsonValue({ stringUnit: "binary" }).filter((value) => value !== null),
    );
    const lines = line.map(([key, value]) => JSON.stringify([key, [value]]));
    check(file(lines), (input) => stream(job, MAP_REDUCE, input), eval(`(${job})`));
  });
});

test.each([
  ["h.Text", "new h.Text(Buffer.from([9, 10, 13, 16, 255]))"],
  ["h.Text", "new h.Text('')"],
  ["h.LongWritable", "new h.LongWritable(-(2n ** 63n))"],
  ["h.DoubleWritable", "new h.DoubleWritable(NaN)"],
  ["h.NullWritable", "h.NullWritable.get()"],
  ["undefined", "[-0, Infinity, '\\ud800', { ['__proto__']: null }]"],
  ["undefined", "'\\ud800\\n'"],
])("a key and a value survive between stages: %s %s", (type, value) => {
  const job = `{
    mapOutputKey: ${type}, mapOutputValue: ${type},
    mapper: (_key, _line, context) => context.write(${value}, ${value}),
    reducer: (key, values, context) => context.write(null, [key, ...values].map((v) => require("util").isDeepStrictEqual(v, ${value}))),
  }`;
  expect(stream(job, MAP_REDUCE, "1\n2\n").stdout).toBe("[true,true,true]\n");
});

test("equal object keys meet, whatever the order of their fields", () => {
  const job = `{
    mapper: (_, line, context) => context.write(JSON.parse(line), 1),
    reducer: (key, values, output, _reporter) => output.collect(key, [...values].length),
  }`;
  expect(stream(job, MAP_REDUCE, '{"a":1,"b":2}\n{"b":2,"a":1}\n').stdout).toBe(
    '{"a":1,"b":2}\t2\n',
  );
});

test.each([
  ["default", {}, "(_, line, context) => context.write(null, line)"],
  ["offset passed", { stream_map_input_ignoreKey: "false" }, "h.Mapper"],
  [
    "offset passed",
    { mapred_input_format_class: "org.apache.hadoop.mapred.lib.NLineInputFormat" },
    "h.Mapper",
  ],
  [
    "key-value input",
    { mapred_input_format_class: "org.apache.hadoop.mapred.KeyValueTextInputFormat" },
    "h.Mapper",
  ],
])("the mapper reads Hadoop's recorded stdin: %s", (name, env, mapper) => {
  const row = vectors("streaming").find((each) => each.name === name);
  expect(stream(`{ mapper: ${mapper} }`, "node job.js map", row.mapperStdin, env).stdout).toBe(
    row.mapperStdout,
  );
});

test("a file with a BOM and CRLF can be piped in, and bytes that are not UTF-8 pass unchanged", () => {
  const job = "{ mapper: (_, line, context) => context.write(line, h.NullWritable.get()) }";
  const { bytes } = stream(job, "node job.js map", Buffer.from("efbbbf610d0aff0d0a0d0a62", "hex"));
  expect(bytes.toString("hex")).toBe("610aff0a0a620a");
});

test("Hadoop's settings win over the job's, and with no reducers the map's output is final", () => {
  const job = `{
    configuration: { "my.key-x": "job", other: "job" },
    reducer: h.Reducer,
    mapper(_key, _line, context) {
      const conf = context.getConfiguration();
      context.write(context.getInputSplit().getPath(), [conf.get("my.key-x"), conf.get("other"), conf.get("toString")]);
    },
  }`;
  const env = {
    my_key_x: "hadoop",
    mapreduce_job_reduces: "0",
    mapreduce_map_input_file: "file:/a",
  };
  expect(stream(job, "node job.js map", "x", env).stdout).toBe('file:/a\t["hadoop","job",null]\n');
});

test("counters and status are reported, and users' text never becomes a report or a record", () => {
  const job = `{ mapper(_key, _line, context) {
    const trick = "\\rreporter:status:no\\nreporter:status:no";
    context.getCounter("g", "n" + trick).increment(2);
    context.getCounter("g", "looked up");
    context.setStatus("a,b" + trick);
    console.log("reporter:status:no" + trick);
  } }`;
  const { stdout, stderr } = stream(job, "node job.js map", "1\n2\n3\n");
  const reports = stderr.split(/[\r\n]/).filter((line) => line.startsWith("reporter:"));
  const amounts = reports.map((line) =>
    Number(/^reporter:counter:g,n[^,]*,(\d+)$/.exec(line)?.[1] ?? 0),
  );
  expect([stdout, amounts.reduce((a, b) => a + b)]).toEqual(["", 6]);
  expect(reports).toContain("reporter:counter:g,looked up,0");
  expect(reports).toContain("reporter:status:a,b\\rreporter:status:no\\nreporter:status:no");
  expect(reports).not.toContain("reporter:status:no");
});

const mapping = (body, more = "") => `{ ${more} mapper(key, line, context) { ${body} } }`;
const TYPED = "reducer: h.Reducer, mapOutputKey: h.Text, mapOutputValue: h.IntWritable,";
const SWALLOWS = `{ ${TYPED} mapper: h.Mapper, reducer(key, values) { try { [...values]; } catch {} } }`;

test.each<[RegExp, string, string, string?, object?]>([
  [
    /boom\n reporter:.*\nThrown in the mapper, on line 1 .*"a"/,
    mapping("throw new Error('boom\\nreporter:status:x')"),
    "map",
  ],
  [/boom/, "{ async mapper() { await 0; throw new Error('boom'); } }", "map"],
  [/Unknown stage "sort"/, mapping(""), "sort"],
  [/No stage was given/, mapping(""), ""],
  [/no combiner/, mapping(""), "combine"],
  [/key.fields must stay/, mapping(""), "map", "a", { stream_num_map_output_key_fields: "2" }],
  [/stream.map.input.ignoreKey=false/, mapping("key.get()"), "map"],
  [/stream.map.input.ignoreKey=false/, "{ mapper: h.Mapper, reducer: h.Reducer }", "map"],
  [/must start with an offset/, mapping(""), "map", "a", { stream_map_input_ignoreKey: "false" }],
  [/comma/, mapping("context.getCounter('g', 'a,b')"), "map"],
  [/line end \(CR or LF\)/, mapping("context.write('a\\rb', 1)"), "map"],
  [
    /does not declare.*mapOutputKey/,
    mapping("context.write(line, 1)", "reducer: h.Reducer,"),
    "map",
  ],
  [/Type mismatch in value/, mapping("context.write(line, line)", TYPED), "map"],
  [
    /Edge does not survive/,
    `{ mapOutputValue: (globalThis.Edge = class Edge { from = 1; to = 2;
      write(out) { out.writeInt(this.from); out.writeInt(this.to); }
      readFields(input) { this.to = input.readInt(); this.from = input.readInt(); } }),
      reducer: h.Reducer, mapper: (key, line, context) => context.write("k", new Edge()) }`,
    "map",
  ],
  [/line end[^]*caught this error/, mapping("try { context.write('a\\nb', 1); } catch {}"), "map"],
  [/no use for the argument 3/, mapping("context.write(1, 2, 3)"), "map"],
  [
    /cannot keep textinputformat/,
    mapping("", "configuration: { 'textinputformat.record.delimiter': ';' },"),
    "map",
  ],
  [
    /cannot keep textinputformat/,
    mapping(""),
    "map",
    "a",
    { textinputformat_record_delimiter: "\n\n" },
  ],
  [/one output only/, mapping("new h.MultipleOutputs(context)"), "map"],
  [/after its task had ended/, mapping("setTimeout(() => context.write(1, 1))"), "map"],
  [
    /after its task had ended/,
    mapping("Promise.resolve().then(() => context.write(line, 1))"),
    "map",
  ],
  [/ignoreKey=false/, mapping("try { key.get(); } catch {}"), "map"],
  [/undefined.*no text of its own/, mapping("context.write(line, [undefined])"), "map"],
  [/Set.*no text of its own/, mapping("context.write(line, new Set([1]))"), "map"],
  [/NaN.*no text of its own/, mapping("context.write(line, [{ mean: NaN }])"), "map"],
  [/generator/, "{ *mapper() {} }", "map"],
  [/never settles/, mapping("return new Promise(() => {})"), "map"],
  [/process.exit/, mapping("process.exit(0)"), "map"],
  [/malformed at line 3, "a": it has no tab/, SWALLOWS, "reduce", "a\t1\na\t1\na\n"],
  [/malformed at line 3/, SWALLOWS, "reduce", "a\t1\na\t1\na\t\n"],
  [/malformed at line 1/, mapping("", "reducer: h.Reducer,"), "reduce", "a\t1\n"],
  [/not sorted at line 2/, SWALLOWS, "reduce", "b\t1\na\t1\n"],
])("it exits with 1 and names the cause: %s", (message, job, stage, input = "a\n", env = {}) => {
  expect(stream(job, `node job.js ${stage}`, input, env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a stage ends when its work does, though a timer is open", () => {
  const job = mapping("setInterval(() => {}, 50); context.write(line, [[1, 2], [3]])");
  expect(stream(job, "node job.js map", "a")).toMatchObject({
    status: 0,
    stdout: "a\t[[1,2],[3]]\n",
    stderr: expect.stringMatching(/left a timer/),
  });
});

test("a reducer that gets no records says that Hadoop discards its output", () => {
  const job =
    "{ mapper: h.Mapper, reducer: class { reduce() {} cleanup(context) { context.write('total', 0); } } }";
  expect(stream(job, "node job.js reduce")).toMatchObject({
    status: 0,
    stdout: "total\t0\n",
    stderr: expect.stringMatching(/no records.*discards/),
  });
  expect(stream(job, "node job.js reduce", "'a\t[1]\n").stderr).toBe("");
});

test("with LF as the record delimiter, a CR stays in its record", () => {
  const job = mapping(
    "context.write(null, line.getLength())",
    "configuration: { 'textinputformat.record.delimiter': '\\n' },",
  );
  expect(stream(job, "node job.js map", "a\rb\r\nc").stdout).toBe("4\n1\n");
});

test("cache files can be opened, whether Hadoop or the job lists them", () => {
  for (const name of ["far/a b.txt", "linked.txt", "alias"]) project.save(name, name);
  const job = mapping(
    "context.write(null, context.getCacheFiles().map((path) => require('fs').readFileSync(path, 'utf8')))",
    "cacheFiles: ['linked.txt'],",
  );
  const uris = [
    `file:${project.folder}/far/a%20b.txt`,
    "hdfs://cluster/x/linked.txt",
    "file:/gone/y.txt#alias",
  ];
  expect(stream(job, "node job.js map", "x").stdout).toBe('["linked.txt"]\n');
  expect(
    stream(job, "node job.js map", "x", { mapreduce_job_cache_files: uris.join() }).stdout,
  ).toBe('["far/a b.txt","linked.txt","alias"]\n');
});

test("output and counters are flushed before a failure", () => {
  const job = mapping(
    "context.write(line, 1); context.getCounter('g', 'n').increment(); JSON.parse(line)",
  );
  const { status, stdout, stderr } = stream(job, "node job.js map", "1\nx\n3\n");
  expect([status, stdout, stderr.match(/g,n,1/g)?.length]).toEqual([1, "1\t1\nx\t1\n", 2]);
});

test("a closed pipe ends the task, even if the job catches errors", () => {
  const job = mapping("for (let i = 0; i < 1e7; i++) try { context.write(line, i); } catch {}");
  expect(stream(job, "node job.js map | head -n 1", "a")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/pipe may be closed.*EPIPE/),
  });
});

test("a full disk is named", () => {
  const job = mapping("context.write(line, 1);");
  expect(stream(job, "node job.js map > /dev/full", "a")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/its disk is full.*ENOSPC/),
  });
});

test("slow, non-blocking pipes on both sides lose nothing", () => {
  const job = `(process.stdin, process.stdout, ${mapping("for (let i = 0; i < 1e5; i++) context.write(line, i);")})`;
  const command = "(sleep 0.3; echo a; sleep 0.2; echo b) | node job.js map | (sleep 0.8; wc -l)";
  expect(stream(job, command)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\s*200000\n/),
  });
});

test("a key with a million values fits in a small heap", () => {
  const command =
    "(yes $'a\\t1' || true) | head -n 1000000 | node --max-old-space-size=16 word-count/job.js reduce";
  expect(project.run(command)).toMatchObject({ status: 0, stdout: "a\t1000000\n" });
});

test("the example's file gives what its driver test expects", () => {
  const input = readFileSync(join(ROOT, "examples", "friend-count", "saved-on-windows.txt"));
  const { stdout } = project.run(MAP_REDUCE.replaceAll("job.js", "friend-count/job.js"), { input });
  expect(stdout).toBe("1\t2:1,3:1\n2\t3:2,1:1\n3\t2:2,1:1\n");
});

test("the secondary sort runs in a pipe", () => {
  const input = "1950 0\n1949 78\n1950 22\n1949 111\n1950 -11\n";
  const { stdout } = project.run(MAP_REDUCE.replaceAll("job.js", "secondary-sort/job.js"), {
    input,
  });
  expect(stdout).toBe("1949\t111 78\n1950\t22 0 -11\n");
});

test.each([
  ["reads records", "map", "{ mapper() { leap(); } }", "a\nb\n"],
  [
    "writes records",
    "map",
    "{ mapper: class { map() {} cleanup(c) { leap(); c.write(1, 1); } } }",
    "",
  ],
  [
    "reads the values of one key",
    "reduce",
    `{ ${TYPED} mapper() {}, reducer(_, values) { values.next(); leap(); values.next(); leap(-1); } }`,
    "a\t1\na\t1\n",
  ],
])("a slow stage that %s reports that it is alive", (_, stage, job, input) => {
  const clock = (step) =>
    `globalThis.now = 0, Date.now = () => now, globalThis.leap = (times = 1) => (now += times * ${step})`;
  const logOf = (step) => stream(`(${clock(step)}, ${job})`, `node job.js ${stage}`, input).stderr;
  expect(logOf(60_000)).toMatch(/^reporter:status:$/m);
  expect(logOf(1)).toBe("");
});
