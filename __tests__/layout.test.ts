import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SRC = join(__dirname, "..", "src");
const files = readdirSync(SRC, { recursive: true, encoding: "utf8" }).filter((it) =>
  it.endsWith(".ts"),
);

function importsOf(file, withTypes) {
  const found = readFileSync(join(SRC, file), "utf8").matchAll(
    /^(?:import|export) (type )?[^;(=]*? from "(\.[^"]*)"/gm,
  );
  return [...found]
    .filter(([, isType]) => withTypes || !isType)
    .map(([, , path]) => `${join(dirname(file), path)}.ts`);
}

/** The files that lead back to themselves. */
function inCycles(among, edgesOf) {
  return among.filter((file) => {
    const reached = new Set(edgesOf(file));
    for (const next of reached)
      if (among.includes(next)) edgesOf(next).forEach((it) => reached.add(it));
    return reached.has(file);
  });
}

test("a cycle is found", () => {
  const edges = { a: ["b"], b: ["c"], c: ["b"] };
  expect(inCycles(["a", "b", "c"], (file) => edges[file])).toEqual(["b", "c"]);
  expect(importsOf("core/verification/verify.ts", false)).toContain(
    "core/verification/verifier.ts",
  );
});

test("no files import each other at run time", () => {
  const edges = new Map(files.map((file) => [file, importsOf(file, false)]));
  expect(inCycles(files, (file) => edges.get(file))).toEqual([]);
});

test("recording/ has no cycle of types either", () => {
  const recording = files.filter((file) => file.startsWith("core/recording/"));
  expect(inCycles(recording, (file) => importsOf(file, true))).toEqual([]);
});
