import { PipelineMapReduceDriver, Reducer, Text } from "mrmock";
import * as secondarySort from "../../../examples/secondary-sort/job";
import { sum, words } from "../../conformance/recorded-jobs";
import { misuseOf } from "../../support/helpers";

const settings = (key, _value, context) =>
  context.write(key, [
    context.getConfiguration().get("n"),
    context.getNumReduceTasks(),
    ...context.getCacheFiles(),
  ]);

const join = (key, values, context) => context.write(key, Array.from(values, String).join());

describe("a pipeline", () => {
  test("may have a secondary sort as a stage, and keeps each stage's output", () => {
    const driver = new PipelineMapReduceDriver()
      .withJob({ mapper: (key, line, context) => context.write(key, new Text(line)) })
      .withJob(secondarySort.job)
      .withAll([
        [0, "1950 0"],
        [0, "1950 22"],
      ]);
    expect(misuseOf(() => driver.outputOf(0))).toMatch(/Stage 0 has not run/);
    driver.withOutput(1950, "22 0").runTest();
    expect([0, 1].map((stage) => driver.outputOf(stage).join(";"))).toEqual([
      "0,1950 0;0,1950 22",
      "1950,22 0",
    ]);
    for (const stage of [2, -1, 0.5])
      expect(misuseOf(() => driver.outputOf(stage))).toMatch(/2 stages, counted from 0/);
  });

  test("keeps a job's settings to its stage", () => {
    const driver = new PipelineMapReduceDriver()
      .withConfiguration({ n: "driver" })
      .withJob({
        mapper: settings,
        reducer: Reducer,
        configuration: { n: "job" },
        cacheFiles: ["a"],
        numReduceTasks: 2,
      })
      .withMapReduce(settings, Reducer)
      .withInput(0, 0);
    expect([driver.run(), driver.outputOf(0)]).toEqual([
      [[0, ["driver", 1]]],
      [[0, ["job", 2, "a"]]],
    ]);
  });
});

test("a pipeline gives each job the output of the one before", () => {
  new PipelineMapReduceDriver()
    .withMapReduce(words, sum)
    .withMapReduce((word, count, context) => context.write(count, word), join)
    .withInput(null, "c a b a")
    .withAllOutput([
      [1, "b,c"],
      [2, "a"],
    ])
    .runTest();
});

describe("countersOf()", () => {
  const adding = (amount) => ({
    mapper(key, value, context) {
      context.getCounter("g", "n").increment(amount);
      context.write(key, value);
    },
  });
  const setting = { mapper: (_key, _value, context) => context.getCounter("g", "n").setValue(4) };

  test("has the counters of one job, and getCounters() the totals of all", () => {
    const driver = new PipelineMapReduceDriver()
      .withJob(adding(1))
      .withJob({ ...adding(2), repeats: true })
      .withJob(adding(0))
      .withJob(setting)
      .withInput(0, 0);
    expect(misuseOf(() => driver.countersOf(0))).toMatch(/Stage 0 has not run/);
    driver.withCounter("g", "n", 7).runTest();
    expect([0, 1, 2, 3].map((stage) => driver.countersOf(stage))).toEqual([
      { g: { n: 1 } },
      { g: { n: 2 } },
      {},
      { g: { n: 4 } },
    ]);
    expect(driver.countersOf(2).findCounter("g", "n").getValue()).toBe(0);
    expect(driver.getCounters()).toEqual({ g: { n: 7 } });
    expect(misuseOf(() => driver.countersOf(4))).toMatch(/4 stages, counted from 0/);
  });

  test("adds up a job's tasks, and cannot be read before an async run has ended", async () => {
    const driver = new PipelineMapReduceDriver()
      .withJob(adding(1))
      .withJob({ mapper: async () => {} });
    for (const path of ["a", "b"]) driver.withMapInputPath(path).withInput(0, 0);
    const running = driver.run();
    expect(misuseOf(() => driver.countersOf(0))).toMatch(/await/);
    await running;
    expect(driver.countersOf(0)).toEqual({ g: { n: 2 } });
  });
});

test("a job without a mapper is refused with its number and the remedy", () => {
  const driver = new PipelineMapReduceDriver().withMapReduce(words, sum);
  expect(misuseOf(() => driver.withJob({ reducer: sum } as any))).toMatch(
    /^Job 1 has no mapper.* mapper: Mapper$/,
  );
});
