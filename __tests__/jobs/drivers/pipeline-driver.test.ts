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
