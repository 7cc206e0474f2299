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
    console.log(has(/sinon|dist.(mocks|verification|recording|matchers|drivers|check\b)/));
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
    for (const entry of ["mrmock", "mrmock/hadoop", "mrmock/streaming"]) {
      const [imported, required] = [await import(entry), createRequire(import.meta.url)(entry)];
      console.log(Object.keys(required).every((name) => imported[name] === required[name]));
    }`;
  expect(script("same.mjs", source)).toBe("true\ntrue\ntrue");
});

test.each([
  ["small values", '"a"', "", /More than 5,000,000 calls/],
  ["large values", "Array(200).fill(0.5)", "--max-old-space-size=300", /heap is nearly full/],
])("a runaway mapper of %s is stopped before the heap is full", (_, value, flags, message) => {
  const source = `
    const { IntWritable, mockContext, Text } = require("mrmock");
    const context = mockContext();
    try { for (let i = 0; ; i++) context.write(new Text("word" + i), ${value}); }
    catch (error) { console.log(error.message); }`;
  expect(script("runaway.cjs", source, flags)).toMatch(message);
});
