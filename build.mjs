// Joins the sources into a few files, since Node, and Jest for each test file, take long over many
// small ones.
// tsc then adds the declarations.

import { readFileSync, rmSync } from "node:fs";
import { build } from "rolldown";

const entries = [
  "index",
  "couchdb/index",
  "hadoop/index",
  "netsuite/index",
  "streaming/index",
  "support/sinon",
];

// They are bundled, so that a Streaming job needs no other package.
const BUNDLED = ["devalue", "js-tokens"];

const licenceOf = (name) =>
  `/*! Includes ${name}.\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}*/`;

const commonJs = {
  input: Object.fromEntries(entries.map((name) => [name, `src/${name}.ts`])),
  platform: "node",
  external: ["sinon"],
  output: {
    dir: "dist",
    format: "cjs",
    strict: true,
    esModule: true,
    // A built-in Writable is known by the name of its class.
    keepNames: true,
    // Looking up a global is slow inside Jest's sandbox.
    intro:
      "const { Array, BigInt, Map, Math, Number, Object, Reflect, Set, String, WeakMap } = globalThis;",
    banner: ({ moduleIds }) =>
      BUNDLED.filter((name) => moduleIds.some((id) => id.includes(name)))
        .map(licenceOf)
        .join("\n"),
    // support/stack.ts takes the folder above its own for the package.
    chunkFileNames: "chunks/[name].js",
  },
};

const esModule = {
  input: "src/index.mts",
  external: (path) => !path.endsWith(".mts"),
  output: { file: "dist/index.mjs" },
};

rmSync("dist", { recursive: true, force: true });
await build([commonJs, esModule]);
