import { IntWritable, MapDriver, Mapper, MapReduceDriver, Reducer } from "mrmock";
import { sum, words } from "../../conformance/recorded-jobs";
import { sum as plainSum } from "../../support/checking";
import { misuseOf } from "../../support/helpers";

const settings = (key, _value, context) =>
  context.write(key, [
    context.getConfiguration().get("n"),
    context.getNumReduceTasks(),
    ...context.getCacheFiles(),
  ]);

const driver = (...stages): any => new MapReduceDriver(...(stages as []));

describe("withJob", () => {
  test("gives a MapDriver a map-only job, and no other", () => {
    const job = { mapper: settings, configuration: { n: 1 }, cacheFiles: ["a"], numReduceTasks: 2 };
    new MapDriver().withJob(job).withInput(0, 0).withOutput(0, ["1", 0, "a"]).runTest();
    expect(misuseOf(() => new MapDriver().withJob({ ...job, reducer: Reducer }))).toMatch(
      /Use a MapReduceDriver/,
    );
  });

  test("gives a driver the job's settings, and a job without a reducer is map-only", () => {
    const job = { mapper: settings, configuration: { n: 1 }, cacheFiles: ["a"] };
    new MapReduceDriver().withJob(job).withInput(0, 0).withOutput(0, ["1", 0, "a"]).runTest();
    new MapReduceDriver()
      .withJob(job)
      .withConfiguration({ n: 2 })
      .withInput(0, 0)
      .withOutput(0, ["2", 0, "a"])
      .runTest();
  });

  test("gives it the combiner, the partitioner, the comparators and the classes", () => {
    const driver = (more) =>
      new MapReduceDriver()
        .withJob<any>({ mapper: words, reducer: Reducer, ...more })
        .withInput(0, "a b b");
    const output = (more) => driver(more).run().join(" ");
    expect(output({ combiner: sum })).toBe("a,1 b,2");
    expect(output({ keyOrderComparator: (a, b) => b.compareTo(a) })).toBe("b,1 b,1 a,1");
    expect(output({ numReduceTasks: 2, partitioner: (key) => Number(`${key}` === "a") })).toBe(
      "b,1 b,1 a,1",
    );
    expect(() => output({ mapOutputKey: IntWritable })).toThrow(/Type mismatch in key/);
    expect(misuseOf(() => driver({ combinor: sum }))).toMatch(/no field "combinor"/);
  });
});

test("withJob loses no reducer that is set after it", () => {
  const count = (key, values, context) => context.write(key, [...values].length);
  const driver = new MapReduceDriver().withJob({ mapper: Mapper }).withReducer(count);

  expect(driver.withInput("a", 5).withInput("a", 6).run()).toEqual([["a", 2]]);
});

describe("withJob, on a driver that has stages", () => {
  test.each([
    ["map-only", { mapper: Mapper }],
    ["not map-only", { mapper: Mapper, reducer: plainSum }],
  ])("cannot be called twice for a job that is %s", (_, job) => {
    expect(misuseOf(() => driver().withJob(job).withJob(job))).toMatch(/already has a job/);
  });

  test("rejects a map-only job once the driver has a reducer", () => {
    expect(misuseOf(() => driver(Mapper, plainSum).withJob({ mapper: Mapper }))).toMatch(
      /not run[^]*Call withJob\(\) first/,
    );
  });

  test("replaces the driver's reducer with the job's", () => {
    const replaced = driver(Mapper, Reducer).withJob({ mapper: Mapper, reducer: plainSum });
    expect(replaced.withInput("a", 1).withInput("a", 2).run()).toEqual([["a", 3]]);
  });
});
