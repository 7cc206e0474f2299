import {
  IntWritable,
  MapDriver,
  Mapper,
  MapReduceDriver,
  mockContext,
  MultipleOutputs,
  namedOutput,
  PipelineMapReduceDriver,
  ReduceDriver,
  Reducer,
  reducerGroup,
  Text,
  verify,
} from "mrmock";
import * as secondarySort from "../../../examples/secondary-sort/job";
import { sum, words } from "../../conformance/recorded-jobs";
import { misuseOf } from "../../support/helpers";

const settings = (key, _value, context) =>
  context.write(key, [
    context.getConfiguration().get("n"),
    context.getNumReduceTasks(),
    ...context.getCacheFiles(),
  ]);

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

test("reducerGroup changes a plain key in place, and not the one that it was given", () => {
  const [first, context] = [["a", 1], mockContext()];
  const { key, values } = reducerGroup([
    [first, "x"],
    [["a", 2], "y"],
  ]);
  for (const value of values) context.write(key, value);
  verify(context).write(["a", 1], "x");
  verify(context).write(["a", 2], "y");
  expect([first, [...values]]).toEqual([["a", 1], []]);
  expect(misuseOf(() => reducerGroup([]))).toMatch(/at least one pair/);
});

test("a comparator that is a class is answered with what to write", () => {
  class ByName {}
  for (const misuse of [
    () => new MapReduceDriver(Mapper, Reducer).withKeyOrderComparator(ByName as any),
    () => new MapReduceDriver().withJob({ mapper: Mapper, keyGroupingComparator: ByName as any }),
  ]) {
    expect(misuseOf(misuse)).toMatch(/must be a function, not \[class ByName\].*\(a, b\) =>/);
  }
});

describe("side outputs", () => {
  const run = (use) => () =>
    new MapDriver((_key, _value, context) => use(new MultipleOutputs(context)))
      .withInput(0, 0)
      .run();

  test("must be closed if they were written to", () => {
    expect(run((outputs) => outputs.write("errors", 1, 1))).toThrow(
      /"errors" and did not close.*cleanup/,
    );
    expect(run((outputs) => outputs.writeToPath(1, 1, "a/part"))).toThrow(/did not close/);
    run((outputs) => (outputs.write("errors2", 1, 1), outputs.close()))();
    run(() => {})();
  });

  test.each(["bad_records", "part", "", "é"])(
    "cannot be named %j, in a job or in a test",
    (name) => {
      expect(run((outputs) => outputs.write(name, 1, 1))).toThrow(/Hadoop does not allow/);
      expect(() => namedOutput(mockContext(), name)).toThrow(/Hadoop does not allow/);
    },
  );

  test("cannot have the base path part, or a fourth argument", () => {
    expect(run((outputs) => outputs.writeToPath(1, 1, "part"))).toThrow(/main output/);
    expect(run((outputs) => outputs.write("a", 1, 1, "path"))).toThrow(/writeToPath/);
  });
});

describe.each([
  ["counters", 120, "mapreduce.job.counters.max", (n) => ["g", `n${n}`]],
  ["counter groups", 50, "mapreduce.job.counters.groups.max", (n) => [`g${n}`, "n"]],
])("a job's %s", (noun, limit, setting, idOf) => {
  const counting = (from, to) => (key, _value, context) => {
    context.write(key, 0);
    for (let n = from; n < to; n++) {
      try {
        context.getCounter(...idOf(n)).increment();
      } catch {
        // Catching it does not help.
      }
    }
  };
  const driver = (count) =>
    new MapReduceDriver(counting(0, 30), counting(20, count)).withInput(0, 0);

  test("are limited as on Hadoop, over all its tasks, unless the limit is raised", () => {
    driver(limit).run();
    expect(() => driver(limit + 1).run()).toThrow(
      new RegExp(`more than ${limit} ${noun}.*${setting}`),
    );
    driver(limit + 1)
      .withConfiguration({ [setting]: limit + 1 })
      .run();
  });

  test("are counted for each job of a pipeline", () => {
    const jobs = new PipelineMapReduceDriver()
      .withJob({ mapper: counting(0, limit) })
      .withJob({ mapper: counting(limit, 2 * limit) });
    expect(jobs.withInput(0, 0).run()).toEqual([[0, 0]]);
  });
});

test.each<[RegExp, (driver: any) => unknown]>([
  [/run\(\) has no use for the argument true.*runTest/, (driver) => driver.run(true)],
  [/runTest/, (driver) => driver.runTest(true, true)],
  [/withStrictCounterChecking/, (driver) => driver.withStrictCounterChecking(false)],
  [/one object/, (driver) => driver.withConfiguration("name", "value")],
  [/withCacheFile/, (driver) => driver.withCacheFile("a", "b")],
  [/withMapper/, (driver) => driver.withMapper(Mapper, Reducer)],
  [/withJob/, (driver) => driver.withJob({ mapper: Mapper }, Reducer)],
  [/withReducer/, () => (new ReduceDriver() as any).withReducer(Reducer, Reducer)],
  [/withCombiner/, () => (new MapReduceDriver() as any).withCombiner(Reducer, Reducer)],
  [/withAll/, (driver) => driver.withAll([], [])],
  [/withCounter/, (driver) => driver.withCounter("g", "n", 1, 2)],
  [/MapDriver/, () => new (MapDriver as any)(Mapper, Reducer)],
  [/PipelineMapReduceDriver/, () => new (PipelineMapReduceDriver as any)(Mapper)],
  [
    /combiner/,
    () => (new PipelineMapReduceDriver() as any).withMapReduce(Mapper, Reducer, Reducer),
  ],
])("no argument is ignored: %s", (message, misuse) => {
  expect(misuseOf(() => misuse(new MapDriver(Mapper).withInput(0, 0)))).toMatch(message);
});

test("a function with the parameters of the other API is told what to write", () => {
  const run = (mapper) => () => new MapDriver(mapper).withInput(0, 0).run();
  expect(run((k, v, out) => out.collect(k, v))).toThrow(/declare all four parameters/);
  expect(run((k, v, out, _more) => out.write(k, v))).toThrow(/Call collect\(\)/);
});

test("withJob loses no reducer that is set after it, and does not keep one from before", () => {
  const count = (key, values, context) => context.write(key, [...values].length);
  const driver = new MapReduceDriver().withJob({ mapper: Mapper }).withReducer(count);

  expect(driver.withInput("a", 5).withInput("a", 6).run()).toEqual([["a", 2]]);
  expect(misuseOf(() => new MapReduceDriver(Mapper, count).withJob({ mapper: Mapper }))).toContain(
    "Call withJob() first",
  );
});

test("a task's configuration has its attempt id and its partition, unless the test has set them", () => {
  const reducer = (_key, _values, context) => {
    const configuration = context.getConfiguration();
    expect(configuration.get("mapred.task.id")).toBe(context.getTaskAttemptID());
    context.write(configuration.get("mapred.task.id"), configuration.get("mapred.task.partition"));
  };
  const driver = () =>
    new MapReduceDriver<any, any, any, any, any, any>(Mapper, reducer)
      .withNumReduceTasks(2)
      .withInput(1, 0);
  driver().withOutput("attempt_local0_0001_r_000001_0", "1").runTest();
  expect(driver().withConfiguration({ "mapreduce.task.partition": 7 }).run()[0][1]).toBe("7");
});
