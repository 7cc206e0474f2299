import {
  checkJob,
  IntWritable,
  MapDriver,
  Mapper,
  MapReduceDriver,
  PipelineMapReduceDriver,
  Reducer,
  Text,
} from "mrmock";

describe("the map's output", () => {
  class User {
    name = "ann";
  }
  class Order {
    item = "tea";
  }
  const run = (...values) =>
    new MapReduceDriver<any>(Mapper, Reducer).withAll(values.map((value) => ["k", value])).run();

  test("may mix plain values of any kind, as PageRank's links and ranks", () => {
    expect(run(new User(), new Order(), { a: 1 }, ["b", "c"], 0.5, "a")).toHaveLength(6);
  });

  test("may mix objects as keys, but no other kinds", () => {
    const withKeys = (...keys) =>
      new MapReduceDriver<any>(Mapper, Reducer).withAll(keys.map((key) => [key, 1])).run();
    expect(withKeys(new User(), { a: 1 })).toHaveLength(2);
    expect(() => withKeys({ a: 1 }, [1])).toThrow(/Type mismatch in key/);
    expect(() => withKeys("a", 1)).toThrow(/Type mismatch in key/);
  });

  test.each([
    [new Text("a"), new IntWritable(1)],
    [new IntWritable(1), 1],
    ["a", new Text("a")],
  ])("may not mix %p and %p, and no combiner is blamed", (a, b) => {
    expect(() => run(a, b)).toThrow(/Type mismatch/);
    expect(() => run(a, b)).not.toThrow(/combiner/);
  });
});

describe("the classes of a job's output", () => {
  const declared = { outputKey: Text, outputValue: IntWritable };
  const writing = (key, value) => (_key, _value, context) => context.write(key, value);
  const pipeline = (job) => new PipelineMapReduceDriver().withJob(job).withJob({ mapper: Mapper });
  const runners = {
    "a whole job": (stage) =>
      new MapReduceDriver().withJob({ mapper: Mapper, reducer: stage, ...declared }),
    "a MapDriver": (stage) => new MapDriver().withJob({ mapper: stage, ...declared }),
    "a first job": (stage) => pipeline({ mapper: Mapper, reducer: stage, ...declared }),
    "a first job that is map-only": (stage) =>
      pipeline({ mapper: stage, mapOutputKey: Text, mapOutputValue: IntWritable }),
  };

  describe.each(Object.entries<any>(runners))("in %s", (_, driverFor) => {
    const run = (stage) => driverFor(stage).withInput(1, 1).run();

    test("are enforced, also if the job catches the error", () => {
      expect(() => run(writing("a", new IntWritable(1)))).toThrow(/key .* expected Text.* string/);
      const catching = (_key, _value, context) =>
        expect(() => context.write(new Text("a"), new Text("b"))).toThrow();
      expect(() => run(catching)).toThrow(/value .* expected IntWritable[^]*caught this error/);
    });

    test("allow null", () => {
      expect(run(writing(null, new IntWritable(1)))).toEqual([[null, new IntWritable(1)]]);
      expect(run(writing(new Text("a"), null))).toEqual([[new Text("a"), null]]);
    });
  });

  test("are enforced by checkJob", async () => {
    await expect(checkJob({ mapper: Mapper, ...declared }, [[1, 1]])).rejects.toThrow(/mismatch/);
  });

  test.each([
    ["a run without the job's reducer", { reducer: Reducer, numReduceTasks: 0, ...declared }],
    ["a lone map-only job that declares the map's", { mapOutputKey: Text }],
  ])("do not bind %s", (_, fields) => {
    const driver = new MapReduceDriver().withJob<any>({ mapper: Mapper, ...fields });
    expect(driver.withInput(1, 2).run()).toEqual([[1, 2]]);
  });
});
