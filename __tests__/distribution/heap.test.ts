import { consumer } from "../support/consumer";

const project = consumer("heap", {});

test("a file or a folder whose records would not fit the heap is refused", () => {
  project.save("big.txt", "a\n".repeat(2_000_000));
  project.save("small.txt", "a\n".repeat(50_000));
  project.save("read.js", `console.log(require("mrmock").readRecords(process.argv[2]).length);`);
  const read = (name) => project.run(`node --max-old-space-size=128 read.js ${name}`);
  expect(read("big.txt")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/UsageError.*would not fit the heap/),
  });
  expect(read("small.txt").stdout).toBe("50000\n");

  for (let part = 0; part < 40; part++) project.save(`parts/${part}`, "a\n".repeat(50_000));
  expect(read("parts").stderr).toMatch(/UsageError.*would not fit the heap/);

  project.save(
    "drive.js",
    `const m = require("mrmock"); new m.MapReduceDriver(m.Mapper, m.Reducer).withInputFile("parts").run();`,
  );
  expect(project.run("node --max-old-space-size=128 drive.js").stderr).toMatch(
    /UsageError: Cannot read parts: its records would not fit the heap/,
  );
});

test.each([
  ["mockEmit()", "emit", "`key${i}`, 1"],
  ["mockContext()", "write", "new m.Text(`key${i}`), new m.IntWritable(1)"],
])("a %s that is full of distinct keys can still be verified", (make, method, pair) => {
  project.save(
    "full.js",
    `const m = require("mrmock");
    const mock = m.${make};
    const write = typeof mock === "function" ? mock : mock.write;
    let i = 0;
    try { for (;; i++) write(${pair}); } catch {}
    const verify = (...args) => m.verify(mock).atLeastOnce().${method}(...args);
    verify("key7", 1);
    verify("key8", m.any());
    verify(m.any(), 1);
    try { verify("none", 1); } catch (error) { console.log(i > 600000, error.name); }`,
  );
  expect(project.run("node --max-old-space-size=256 full.js")).toMatchObject({
    status: 0,
    stdout: "true VerificationError\n",
  });
});
