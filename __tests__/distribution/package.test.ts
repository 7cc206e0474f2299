import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { consumer, PACKED } from "../support/consumer";

const { run, save } = consumer("package");

function script(name, source, flags = "") {
  save(name, source);
  const { status, stdout, stderr } = run(`node ${flags} ${name}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.trim();
}

test.each(["publint --strict ../mrmock.tgz", "attw ../mrmock.tgz"])(
  "%s finds nothing",
  (command) => {
    expect(run(command)).toMatchObject({ status: 0 });
  },
);

test("the declarations have no any", () => {
  const dist = join(PACKED, "node_modules", "mrmock", "dist");
  const files = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".d.ts"),
  );
  const text = files.map((name) => readFileSync(join(dist, name), "utf8")).join("");
  expect(text).toContain("mockContext");
  expect(text.replace(/\/\*[^]*?\*\/|export \{.*/g, "")).not.toMatch(/\bany\b(?![(<])/);
});

test("a job's imports load no test code, and a mock loads sinon only when a stub is touched", () => {
  const source = `
    const has = (part) => Object.keys(require.cache).some((path) => part.test(path));
    require("mrmock/hadoop");
    require("mrmock/streaming");
    const texts = Object.keys(require.cache).filter((path) => path !== __filename).map((path) => require("fs").readFileSync(path, "utf8"));
    console.log(has(/sinon/) || texts.some((text) => /\\b(Journal|VerificationError)\\b/.test(text)));
    const { mockContext, verify } = require("mrmock");
    const context = mockContext();
    context.write("a", 1);
    verify(context).write("a", 1);
    console.log(has(/node_modules.sinon/), context.write.callCount, has(/node_modules.sinon/));`;
  expect(script("loads.cjs", source)).toBe("false\nfalse 1 true");
});

test("import and require give the same names and classes", () => {
  const source = `
    import { createRequire } from "node:module";
    for (const entry of ["mrmock", "mrmock/couchdb", "mrmock/hadoop", "mrmock/netsuite", "mrmock/streaming"]) {
      const [imported, required] = [await import(entry), createRequire(import.meta.url)(entry)];
      console.log(Object.keys(required).every((name) => imported[name] === required[name]));
    }`;
  expect(script("same.mjs", source)).toBe(Array(5).fill("true").join("\n"));
});

const runaway = (call, setUp = "") => `
  const m = require("mrmock");
  const context = m.mockContext(); ${setUp}
  try { let i = 0; const loop = (context) => { for (;; i++) ${call}; }; (globalThis.start ?? loop)(context, loop); }
  catch (error) { console.log(error.name, error.message); }`;

test("a runaway mapper of small values is stopped at maxCalls", () => {
  const source = runaway('context.write(new m.Text("word" + i), new m.IntWritable(1))');
  expect(script("runaway.cjs", source, "--max-old-space-size=2048")).toMatch(
    /More than 5,000,000 calls/,
  );
});

test.each([
  ["arrays of 20,000 numbers", "context.write(i, Array(20000).fill(0.5))"],
  ["arrays of 100 numbers", "context.write(i, Array(100).fill(0.5))"],
  [
    "small objects",
    "context.write({ i }, { set: new Set([i]), date: new Date(i), text: 'a' + i })",
  ],
  [
    "long strings that are equal",
    "context.write(i, [Buffer.alloc(2e4, 'é').toString(), Array(100).fill(0.5)])",
  ],
  ["long Texts", "context.write(i, new m.Text(Buffer.alloc(1e5, String(i)).toString()))"],
  ["counters", "context.getCounter('g', 'n' + i).increment()"],
  ["writes to a sinon stub", "context.write(i, Array(50).fill(0.5))", "context.write.returns();"],
  ["results of a spy", "mock.load(i)", "const mock = m.spy({ load: () => Array(2e4).fill(0.5) });"],
  [
    "arrays in a driver",
    "context.write(i, Array(20000).fill(0.5))",
    "globalThis.start = (_, loop) => new m.MapReduceDriver((k, v, c) => loop(c), m.Reducer).withInput(0, 0).run();",
  ],
])("a runaway job of %s is stopped before a small heap is full", (_, call, setUp = "") => {
  expect(script("runaway.cjs", runaway(call, setUp), "--max-old-space-size=96")).toMatch(
    /^UsageError One mock holds more than \d+ MiB.* maxBytes/,
  );
});

test("a small test is not blamed for a heap that other code has filled", () => {
  const source = `
    const { mockContext, verify } = require("mrmock");
    const { getHeapStatistics } = require("node:v8");
    const ballast = [];
    while (getHeapStatistics().used_heap_size < 450 * 2 ** 20) ballast.push(Array(1e5).fill(0.5));
    const context = mockContext();
    for (let i = 0; i < 20000; i++) context.write("a", 1);
    verify(context).times(20000).write("a", 1);
    console.log(ballast.length > 0);`;
  expect(script("full.cjs", source, "--max-old-space-size=500")).toBe("true");
});

// Work that is quadratic would not end within the child's time limit.
test.each([
  [
    "40,000 pairs in any order, each with its own matcher",
    `const ids = [...Array(40000).keys()];
     for (const id of ids) c.write(null, { id, p: id / 7 });
     m.verifyWrites(c, ids.reverse().map((id) => [null, { id, p: m.closeTo(id / 7) }]), { anyOrder: true });
     m.verifyWrites(c, ids.map((id) => [null, m.having({ id })]), { anyOrder: true });`,
  ],
  [
    "200,000 timestamps beside a large float",
    `const pairs = Array.from({ length: 2e5 }, (_, i) => ["k", i ? 1.7e12 + i : new m.FloatWritable(1.7e12)]);
     for (const pair of pairs) c.write(...pair);
     m.verifyWrites(c, pairs.reverse(), { anyOrder: true });`,
  ],
  [
    "100,000 writes and checks in turn",
    `for (let i = 0; i < 1e5; i++) { c.write({ a: 1 }, 1); m.verify(c).atMost(1e5).write({ a: 1 }, m.any()); }`,
  ],
  [
    "a failure between two texts of 50 MB",
    `c.write("k", "a".repeat(5e7)); fails("b".repeat(5e7));`,
  ],
  [
    "a failure between Sets that are nested 999 deep",
    `for (const more of [[], [1], [..."0123456789"]]) {
       const nested = (leaf) => Array.from({ length: 999 }).reduce((inner) => new Set([inner, ...more]), leaf);
       c.write("k", nested(1.5));
       fails(nested(2.5));
     }`,
  ],
  [
    "100,000 counters",
    `for (let i = 0; i < 1e5; i++) c.getCounter("g", "n" + i).increment();
     m.verifyCounter(c, "g", "n7", 1);
     assert.equal(Object.keys(c.getCounters().toJSON().g).length, 1e5);
     assert.equal([...c.getCounters()].reduce((sum, counter) => sum + counter.getValue(), 0), 1e5);`,
  ],
])("a heap of 512 MB is enough for %s", (_, work) => {
  const source = `
    const [m, assert] = [require("mrmock"), require("node:assert")];
    const c = m.mockContext();
    const fails = (value) => assert.throws(() => m.verify(c).write("k", value), m.VerificationError);
    ${work}
    console.log("done");`;
  expect(script("growth.cjs", source, "--max-old-space-size=512")).toBe("done");
});
