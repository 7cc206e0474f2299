import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as mrmock from "mrmock";
import * as paths from "../../examples/shortest-paths/job";
import { consumer, PACKED, ROOT, TSCONFIG } from "../support/consumer";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
const blocks = (page, language) =>
  Array.from(
    read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")),
    (match) => match[1],
  );

const project = consumer("docs", { "tsconfig.json": TSCONFIG });
const runJest = (paths) => JSON.parse(project.run(`jest --preset ts-jest --json ${paths}`).stdout);

beforeAll(() =>
  cpSync(join(ROOT, "examples"), join(project.folder, "examples"), { recursive: true }),
);

test("the code of each page passes under Jest, and it and the examples compile", () => {
  const withTests = pages.filter(
    (page) => blocks(page, "ts").length > 0 && page !== "docs/streaming.md",
  );
  for (const page of withTests) project.save(`${page}.test.ts`, blocks(page, "ts").join("\n"));
  expect(project.run("tsc --noEmit")).toMatchObject({ stdout: "", status: 0 });
  const { testResults } = runJest("'\\.md\\.test'");
  expect(testResults.map(({ status, message }) => message || status)).toEqual(
    withTests.map(() => "passed"),
  );
});

test("the README's failure is what Jest prints", () => {
  const [, line, check] = /the line `(.*?)`, ask for\s+`(.*?)`/.exec(read("README.md"))!;
  const source = blocks("README.md", "ts")[0]
    .replace('"a b c b a a"', line)
    .replace(/verify\(context[^]*;(?=\n\})/, check);
  project.save("word-count.test.ts", source);
  const [failure] =
    runJest("word-count.test.ts").testResults[0].assertionResults[0].failureMessages;
  expect(failure).toContain(`VerificationError: ${blocks("README.md", "text")[0]}    at `);
});

test("the README's failure of checkJob is what it throws", () => {
  const source = blocks("README.md", "ts").join("\n");
  const failure = JSON.stringify(blocks("README.md", "text")[1]);
  expect(source).toContain('toThrow("combiner")');
  project.save("check.test.ts", source.replace('toThrow("combiner")', `toThrow(${failure})`));
  expect(runJest("/check.test.ts")).toMatchObject({ numFailedTests: 0, numPassedTests: 5 });
});

test("every source file that CONTRIBUTING.md names exists", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).map((path) => `/src/${path}`);
  const named = read("CONTRIBUTING.md").match(/(?<=`)[\w/-]+\.ts(?=`)/g)!;
  expect(named.filter((name) => !files.some((path) => path.endsWith(`/${name}`)))).toEqual([]);
});

test("the recipe for eslint-plugin-jest accepts our checks, and no test without one", () => {
  const checks = [
    "verify(c).never().write(1, 1)",
    "verifyWrites(c, [])",
    "order.verify(c).write(1, 1)",
    "new MapDriver(m).withInput(1, 1).runTest()",
    "checkJob(job, [])",
    "mockContext()",
  ];
  const { run } = consumer("lint", {
    "eslint.config.mjs": blocks("docs/recipes.md", "js")[0],
    "a.test.js": checks.map((check) => `test("t", () => { ${check}; });`).join("\n"),
  });
  const [{ messages }] = JSON.parse(run("eslint --format json a.test.js").stdout);
  expect(messages.map(({ line }) => checks[line - 1])).toEqual(["mockContext()"]);
});

test("the Streaming page shows the example's job, and its commands run it", () => {
  expect(blocks("docs/streaming.md", "ts")).toEqual([read("examples/word-count/job.ts")]);
  const [inPipe, onHadoop] = blocks("docs/streaming.md", "sh");
  expect(project.run(inPipe)).toMatchObject({ stdout: "a\t1\nb\t2\n", status: 0 });

  const [map, combine, reduce] = Array.from(onHadoop.matchAll(/"(node .*)"/g), (match) => match[1]);
  const shipped = project.run(`set -e
    cp -r .build/word-count build; ln -s ../node_modules .; ${onHadoop.split("\n")[0]}
    node=$(mktemp -d); trap 'rm -r "$node"' EXIT; mkdir "$node/job"; tar xzf job.tgz -C "$node/job"; cd "$node"
    echo "b a b" | ${map} | LC_ALL=C sort | ${combine} | ${reduce}`);
  expect(shipped).toMatchObject({ stdout: "a\t1\nb\t2\n", status: 0 });
});

test("the Streaming page's pipeline gives the lines of the example's driver test", () => {
  const [, , pipeline] = blocks("docs/streaming.md", "sh");
  expect(project.run(pipeline)).toMatchObject({ stdout: "b\t3\nd\t2\na\t1\n", status: 0 });
});

test("the Streaming page's loop ends by its counter, with the lines of a pipeline driver", () => {
  const [, , , loop] = blocks("docs/streaming.md", "sh");
  const driver = new mrmock.PipelineMapReduceDriver().withJob(paths.start);
  for (let round = 0; round < 5; round++) driver.withJob(paths.step);
  const pairs = driver
    .withJob(paths.finish)
    .withInputFile(join(ROOT, "examples/shortest-paths/links.txt"))
    .run();
  expect([4, 5].map((job) => driver.countersOf(job))).toEqual([{ Paths: { SHORTENED: 1 } }, {}]);
  const stdout = pairs.map((pair) => `${pair.join("\t")}\n`).join("");
  expect(project.run(loop)).toMatchObject({ stdout, status: 0 });
});

test("every link leads to a file that is packed, and every export is documented", () => {
  const installed = join(PACKED, "node_modules", "mrmock");
  for (const page of pages) {
    const targets = Array.from(read(page).matchAll(/\]\(([^)#]+)/g), (match) => match[1]);
    expect(targets.filter((target) => !existsSync(join(installed, dirname(page), target)))).toEqual(
      [],
    );
  }
  const text = pages.map(read).join("");
  expect(
    Object.keys(mrmock).filter((name) => !new RegExp(`\`(new |await )?${name}\\b`).test(text)),
  ).toEqual([]);
});
