import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { checkJob, Text } from "mrmock";
import { driverLines, jobFrom, MAP_REDUCE, refusal, stages } from "../support/stages";

const { project, stream, cluster } = stages("streaming-shuffle");

const COUNT = "reducer: (key, values, c) => c.write(String(key), [...values].length)";
const expectDriverLines = (job, input) =>
  expect(stream(job, MAP_REDUCE, input)).toMatchObject({
    status: 0,
    stdout: driverLines(jobFrom(job), [input]),
  });

describe("generated jobs", () => {
  // Each kind of key is made from a word and a number, and read back as [word, number].
  const KEYS = {
    string: ["undefined", "w + n", "[k[0], +k.slice(1)]"],
    number: ["undefined", "n / 2", "['', k * 2]"],
    bigint: ["undefined", "BigInt(n)", "['', Number(k)]"],
    boolean: ["undefined", "n > 0", "['', +k]"],
    array: ["undefined", "[w, n || null]", "[k[0], +k[1]]"],
    object: ["undefined", "n % 2 ? { w, n } : { n, w }", "[k.w, k.n]"],
    date: ["undefined", "new Date(n)", "['', +k]"],
    Text: ["h.Text", "new h.Text(w + n)", "[k.get()[0], +k.get().slice(1)]"],
    IntWritable: ["h.IntWritable", "new h.IntWritable(n)", "['', k.get()]"],
    NullWritable: ["h.NullWritable", "h.NullWritable.get()", "['', 0]"],
    own: ["Own", "new Own(w, n)", "[k.w, k.n]"],
  };
  const SORTED_BY_HADOOP = ["string", "number", "Text", "IntWritable"];
  const OWN = `class Own {
    constructor(w = "", n = 0) { this.w = w; this.n = n; }
    write(out) { out.writeUTF(this.w); out.writeInt(this.n); }
    readFields(input) { this.w = input.readUTF(); this.n = input.readInt(); }
    compareTo(other) { return byWord(this, other) || other.n - this.n; }
  }`;
  const FIELDS = {
    partitioner: "(k, _, count) => (parts(k)[0].charCodeAt(0) || 0) % count",
    keyOrderComparator: "(a, b) => byWord(b, a) || parts(b)[1] - parts(a)[1]",
    keyGroupingComparator: "byWord",
    combiner: "(k, values, c) => c.write(k, [...values].reduce((a, b) => a + b))",
  };

  // The reducer shows each key of its group in the order in which it came, and its own number.
  const source = (kind, fields) => `(() => {
    const parts = (k) => ${KEYS[kind][2]};
    const byWord = (a, b) => parts(a)[0].localeCompare(parts(b)[0], "en");
    ${OWN}
    return {
      mapOutputKey: ${KEYS[kind][0]},
      mapper(_, line, c) { const [w, n] = JSON.parse(line); c.write(${KEYS[kind][1]}, n); },
      reducer(k, values, c) {
        let sum = 0;
        const keys = new Set(Array.from(values, (n) => (sum += n, JSON.stringify(parts(k)))));
        const task = ${isCarried(kind, fields)} ? c.getConfiguration().get("mapreduce.task.partition") : "";
        c.write([...keys].join(), task + " " + sum);
      },
      ${fields.map((name) => `${name}: ${FIELDS[name]},`).join("")}
    };
  })()`;
  const isCarried = (kind, fields) =>
    !SORTED_BY_HADOOP.includes(kind) || fields.some((name) => name !== "combiner");

  const line = fc.tuple(fc.constantFrom(..."ab@\té"), fc.integer({ min: -3, max: 12 }));
  const file = fc
    .array(line, { minLength: 10, maxLength: 90, size: "max" })
    .map((lines) => lines.map((it) => JSON.stringify(it)).join("\n"));
  const settings = fc.record({
    fields: fc.subarray(Object.keys(FIELDS)),
    files: fc.array(file, { minLength: 1, maxLength: 2 }),
    reducers: fc.integer({ min: 1, max: 4 }),
    // A run then holds one record, or a few.
    runMib: fc.constantFrom(0.0001, 0.001),
  });

  test.each(Object.keys(KEYS))("with %s keys give the driver's lines", (kind) => {
    fc.assert(
      fc.property(settings, ({ fields, files, reducers, runMib }) => {
        const job = source(kind, fields);
        const actual = cluster(job, files, reducers, { mrmock_sort_mb: runMib }).join("");
        const expected = driverLines(jobFrom(job), files, reducers);
        // Where Hadoop hashes the key itself, a key may reach another reducer.
        const keepsOrder = reducers === 1 || isCarried(kind, fields);
        const lines = (text) => (keepsOrder ? text : text.split("\n").sort());
        expect(lines(actual)).toEqual(lines(expected));
      }),
      {
        numRuns: Number(process.env.RUNS ?? 2),
        seed: fc.readConfigureGlobal().seed! + Object.keys(KEYS).indexOf(kind),
        endOnFailure: true,
      },
    );
  });
});

test("order inversion, with the keys [a, null] and [a, b]", async () => {
  const job = `{
    mapper(_, line, c) {
      const [a, b] = String(line).split(" ");
      c.write([a, b], 1);
      c.write([a, null], 1);
    },
    combiner: (key, ones, c) => c.write(key, [...ones].reduce((a, b) => a + b)),
    reducer: class {
      reduce([a, b], ones, c) {
        const sum = [...ones].reduce((a, b) => a + b);
        if (b === null) this.total = sum;
        else c.write(a + " " + b, sum / this.total);
      }
    },
    partitioner: ([a], _, count) => a.charCodeAt(0) % count,
  }`;
  const files = ["a x\nb x\na y\n", "a x\na !\n"];
  expect(cluster(job, files, 2)).toEqual(["b x\t1\n", "a !\t0.25\na x\t0.5\na y\t0.25\n"]);
  expectDriverLines(job, files.join(""));
  await checkJob(
    jobFrom(job),
    ["a x", "b x", "a y", "a x"].map((line) => [0, new Text(line)]),
  );
});

test("a descending order, in a pipe that is one reducer whatever the job says", () => {
  const job = `{
    mapper: (_, line, c) => c.write(Number(line), c.getNumReduceTasks()),
    reducer: h.Reducer, keyOrderComparator: (a, b) => b - a, numReduceTasks: 3,
  }`;
  expect(stream(job, MAP_REDUCE, "5\n200\n70\n").stdout).toBe("200\t1\n70\t1\n5\t1\n");
});

test("a subclass of Text is sorted and grouped by its own compareTo()", () => {
  const job = `(globalThis.Word = class Word extends h.Text {
    compareTo(other) { return String(this).toLowerCase().localeCompare(String(other).toLowerCase()); }
  }, { mapOutputKey: Word, mapper: (_, line, c) => c.write(new Word(line), 1),
    reducer: (key, values, c) => c.write(String(key).toLowerCase(), [...values].length) })`;
  expect(stream(job, MAP_REDUCE, "Dog\ncat\ndog\n").stdout).toBe("cat\t1\ndog\t2\n");
});

test("half of an emoji, as a key, sorts and groups as in a driver", () => {
  const job = `{ mapper: (_, line, c) => c.write(String(line)[0], 1),
    reducer: (key, values, c) => c.write(key.charCodeAt(0), [...values].length) }`;
  expectDriverLines(job, "a\n😀\n1\n😁\n");
});

test("PageRank, whose values are lists of links and numbers", () => {
  const job = `{
    mapper(_, line, c) {
      const [page, ...links] = String(line).split(" ");
      c.write(page, links);
      for (const link of links) c.write(link, 1 / links.length);
    },
    reducer(page, values, c) {
      const all = [...values];
      c.write(page, all.filter(Number.isFinite).reduce((a, b) => a + b, 0) + " " + all.find(Array.isArray));
    },
  }`;
  expectDriverLines(job, "a b c\nb c\nc a\n");
});

describe("plain data", () => {
  const sending = (value, reducer = "h.Reducer") =>
    `{ mapper: (_, line, c) => c.write("k", ${value}), reducer: ${reducer} }`;

  test.each([
    "({ tf: 1, title: undefined, at: new Date(5), n: [NaN, -0, 2n ** 70n] })",
    "new Map([[{ a: 1 }, new Set(['\\t\\n\\u2028é\\ud800'])]])",
    "[Buffer.from('ab'), Buffer.alloc(0), Uint8Array.of(1, 2, 3).subarray(1), Float32Array.of(0.1)]",
    "'a b'.match(/(?<first>a)/)",
    'JSON.parse(\'{ "__proto__": 1, "a": 2 }\')',
    "[new h.Text('a'), { n: new h.LongWritable(3), none: h.NullWritable.get() }]",
  ])("travels whole: %s", (value) => {
    const reducer = `(key, [value], c) => c.write(key, require("util").isDeepStrictEqual(value, ${value}))`;
    expect(stream(sending(value, reducer), MAP_REDUCE, "a").stdout).toBe("k\ttrue\n");
  });

  test.each(["all.subarray(200, 400)", "new DataView(all.buffer, 1600, 1600)"])(
    "has only the bytes of %s, and not its whole buffer",
    (view) => {
      const value = `((all) => ${view})(Float64Array.from({ length: 40_000 }, (_, i) => i))`;
      const reducer = `(key, [value], c) => c.write(key, require("util").isDeepStrictEqual(value, ${value}))`;
      expect(stream(sending(value), "node job.js map", "a").stdout.length).toBeLessThan(2500);
      expect(stream(sending(value, reducer), MAP_REDUCE, "a").stdout).toBe("k\ttrue\n");
    },
  );

  test("is printed without its fields that are undefined", () => {
    const job = sending("{ tf: 1, title: undefined, at: new Date(0) }");
    expect(stream(job, MAP_REDUCE, "a").stdout).toBe(
      'k\t{"tf":1,"at":"1970-01-01T00:00:00.000Z"}\n',
    );
  });

  test.each([
    [
      "{ stops: [1, new (class Stop {})()] }",
      /value\.stops\[1\] is Stop \{\}, which cannot travel/,
    ],
    ["{ seen: new (class Seen extends Set {})() }", /value\.seen is Seen/],
    ["{ v: new (require('decimal.js'))(1) }", /value\.v is 1, of class Decimal, which/],
    ["[new URL('file:/a')]", /value\[0\] is URL/],
    ["{ done() {} }", /value\.done is \[Function/],
    ["Object.defineProperty({}, 'id', { value: 1 })", /value is \{\}, which cannot travel/],
    ["line", /value is a Text, which the job does not declare.*mapOutputValue/],
    ["null", /value that is null/],
  ])("is refused with the path of what cannot travel: %s", (value, cause) => {
    expect(stream(sending(value), "node job.js map", "a")).toMatchObject(refusal(cause));
  });
});

describe("bad input ends a stage with its cause, and leaves no file", () => {
  const folder = join(project.folder, "tmp");
  const spilling = { TMPDIR: folder, mrmock_sort_mb: "0.001" };
  const swallowing = (more = "") => `{
    mapper: (_, line, c) => c.write(JSON.parse(line), 1), ${more}
    combiner: (key, values, c) => c.write(key, 1),
    reducer(key, values) { try { [...values]; } catch {} },
  }`;
  const good = "@AAAA\t[[1],7]\t[1]\n".repeat(50);
  beforeAll(() => mkdirSync(folder));
  afterEach(() => expect(readdirSync(folder)).toEqual([]));

  test("but good input passes", () => {
    expect(stream(swallowing(), "node job.js reduce", good, spilling).status).toBe(0);
  });

  test.each<[RegExp, string, string, object?]>([
    [/Line 51 belongs to another reducer/, "reduce", `${good}@AAAB\t[[1],7]\t[1]\n`],
    [/Line 51 belongs to another reducer/, "combine", `${good}@AAAB\t[[1],7]\t[1]\n`],
    [/Line 1 belongs to another reducer/, "reduce", good, { mapreduce_job_reduces: "3" }],
    [/line 51.*are mixed/, "reduce", `${good}'a\t[1]\n`],
    [/line 2.*are mixed/, "reduce", `'a\t[1]\n${good}`],
    [/Type mismatch in key/, "reduce", "#8000000000000000\t[1]\n'a\t[1]\n"],
    [/line 51.*no tab/, "reduce", `${good}@AAAA\n`],
    [/malformed at line 51/, "reduce", `${good}@AAAA\t[[1\t[1]\n`],
    [/malformed at the line.*\[oops/, "reduce", `${good}@AAAA\t[[1],8]\t[oops\n${good}`],
    [/line 1.*writes no such line/, "reduce", '@AAAA\t["a"]\t[1]\n'],
    [/line 1.*stray tab/, "reduce", "#8000000000000000\t[1]\t[1]\n"],
    [/cannot keep its files in \/none.*ENOENT.*TMPDIR/, "reduce", good, { TMPDIR: "/none" }],
  ])("%s, in the stage %s", (cause, stage, input, env = {}) => {
    const result = stream(swallowing(), `node job.js ${stage}`, input, { ...spilling, ...env });
    expect(result).toMatchObject(refusal(cause));
  });

  test("a disk that takes no more", () => {
    const command = "trap '' XFSZ; ulimit -f 1; node job.js reduce";
    const env = { ...spilling, mrmock_sort_mb: "0.1" };
    expect(stream(swallowing(), command, good.repeat(20), env)).toMatchObject(
      refusal(/cannot keep its files in .*tmp: EFBIG.*Make room.*"env TMPDIR=\S+ node /),
    );
  });

  test("a comparator that throws while the reducer reads, and catches", () => {
    const job = swallowing("keyGroupingComparator() { throw new Error('boom'); },");
    expect(stream(job, "node job.js reduce", good, spilling)).toMatchObject(refusal(/boom/));
  });

  test("a task that is killed", () => {
    const job = `{ mapper: h.Mapper, reducer: () => process.kill(process.pid, "SIGKILL") }`;
    expect(stream(job, "node job.js reduce", good, spilling).status).not.toBe(0);
  });

  test("a combiner that writes another kind of key", () => {
    const job = `{ mapper: h.Mapper, combiner: (key, _, c) => c.write([key], 1), ${COUNT} }`;
    expect(stream(job, "node job.js combine", "'a\t[1]\n")).toMatchObject(
      refusal(/Type mismatch in key.*A combiner must/),
    );
  });
});

test("a combiner without records is not started", () => {
  const job = `{ mapper: h.Mapper, ${COUNT}, combiner: class { reduce() {} cleanup(c) { c.write("k", 0); } } }`;
  expect(stream(job, "node job.js combine")).toMatchObject({ status: 0, stdout: "" });
});

test("a sort of more than the heap holds reports its progress", () => {
  const job = `{ mapper: (_, line, c) => c.write([Number(line) % 2], Number(line)), ${COUNT} }`;
  const command = "seq 300000 | node job.js map | node --max-old-space-size=32 job.js reduce";
  expect(stream(job, command, "", { mrmock_sort_mb: "4" })).toMatchObject({
    status: 0,
    stdout: "0\t150000\n1\t150000\n",
    stderr: expect.stringMatching(/^reporter:status:$/m),
  });
});

describe.each([
  ["in memory", {}],
  ["on disk", { mrmock_sort_mb: "0.03" }],
])("a comparator that changes its keys, in a sort %s", (_, env) => {
  const jobWith = (comparator) => `{
    mapper: (_, line, c) => c.write(JSON.parse(line), 1),
    reducer: (key, values, c) => c.write(String(key), [...values].length),
    keyOrderComparator: ${comparator},
    keyGroupingComparator: (a, b) => a[0] - b[0],
  }`;
  const lines = Array.from({ length: 400 }, (_, n) => `[${n}, 2, 1]\n`);
  const input = lines.toSpliced(200, 0, "[199, 2, 3]\n").join("");
  const run = (job) => stream(job, "node job.js map | node job.js reduce", input, env);

  test("is refused if it starts late", () => {
    const job = jobWith("(a, b) => a[0] - b[0] || a.pop() - b.pop()");
    expect(run(job)).toMatchObject(refusal(/comparator has changed the key \[ 199, 2, \d \]/));
  });

  test("works if it does so in every call", () => {
    const job = jobWith("(a, b) => a.reverse()[2] - b.reverse()[2] || a[0] - b[0]");
    expect(run(job)).toMatchObject({ status: 0, stdout: driverLines(jobFrom(job), [input]) });
  });
});

test("a key that the reducer keeps does not keep its line", () => {
  const job = `{
    mapper: (_, line, c) => c.write(String(line).padStart(20, "k"), "v".repeat(50_000)),
    reducer: class { keys = []; reduce(key) { this.keys.push(key); } cleanup(c) { c.write("keys", this.keys.length); } },
  }`;
  const command = "seq 1000 1999 | node job.js map | node --max-old-space-size=24 job.js reduce";
  expect(stream(job, command)).toMatchObject({ status: 0, stdout: "keys\t1000\n" });
});
