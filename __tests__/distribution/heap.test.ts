import { consumer } from "../support/consumer";

const project = consumer("heap", {});

test("a file whose records would not fit the heap is refused", () => {
  project.save("big.txt", "a\n".repeat(2_000_000));
  project.save("small.txt", "a\n".repeat(50_000));
  project.save("read.js", `console.log(require("mrmock").readRecords(process.argv[2]).length);`);
  const read = (name) => project.run(`node --max-old-space-size=128 read.js ${name}`);
  expect(read("big.txt")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/UsageError.*would not fit the heap/),
  });
  expect(read("small.txt").stdout).toBe("50000\n");
});
