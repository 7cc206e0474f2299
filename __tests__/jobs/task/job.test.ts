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
import { mapperNameFor } from "../../../src/jobs/task/mappers";

const tagging = (tag) => (key, value, context) => context.write(key, `${tag}:${value}`);
const reducer = (key, values, context) => context.write(key, [...values].sort().join());
const join = { mappers: { users: tagging("user"), orders: tagging("order") }, reducer };

describe("mappers", () => {
  test.each(["/data/users/", "./data/users", "file:///data/users"])("may be named %s", (name) => {
    const driver = new MapReduceDriver().withJob<any>({ mappers: { [name]: Mapper } });
    driver.withMapInputPath("file:/data/users/part-0").withInput(1, 2).withOutput(1, 2).runTest();
  });

  test.each([
    ["/data/users", "user:ann"],
    ["file:/data/users", "user:ann"],
    ["file:///data/users/part-0", "user:ann"],
    ["hdfs://cluster:8020/data/users/part-0", "user:ann"],
    ["file:/data/users/new.txt", "new:ann"],
    ["s3a://bucket/orders/part-0", "order:ann"],
  ])("may be named by an absolute path, for the input %s", (path, value) => {
    const mappers = {
      "/data/users": tagging("user"),
      "/data/users/new.txt": tagging("new"),
      "s3a://bucket/orders": tagging("order"),
    };
    const driver = new MapReduceDriver().withJob<any>({ mappers }).withMapInputPath(path);
    driver.withInput(7, "ann").withOutput(7, value).runTest();
  });

  test("are picked by the path, or by a segment of it", async () => {
    const output = new MapReduceDriver()
      .withJob<any>(join)
      .withMapInputPath("users")
      .withInput(7, "ann")
      .withMapInputPath("data/orders/part-0")
      .withInput(7, "tea")
      .run();
    expect(output).toEqual([[7, "order:tea,user:ann"]]);
    await checkJob(join, { users: [[7, "ann"]], "in/orders/a": [[7, "tea"]] });
  });

  test.each([
    ["hdfs://nn:8020/user/ann/order.csv", "order"],
    ["hdfs://nn:8020/user/ann/order/part-0", "order"],
    ["/user/ann/user/part-0", "user"],
    ["/user/order/user.csv", "user"],
    ["/data/user/ann/part-0", "user"],
    ["/data/user/order/part-0", "order"],
    ["/data/order/user/order/user/a", "user"],
    ["in/order.csv.gz", "order"],
    ["in/order.json.gz", "order.json"],
    ["/old/order/part-0", "old/order"],
    ["/user/ann/logs/a", "/user/ann/logs"],
    ["s3a://order/part-0", "order"],
    ["hdfs://nn:8020/user/ann/misc.csv", undefined],
    ["/user/order/part-0", undefined],
    ["/data/order.d/part-0", undefined],
  ])("that fit %s deepest are %s", (path, wanted) => {
    const pick = () =>
      mapperNameFor(["user", "order", "order.json", "old/order", "/user/ann/logs"], path);
    if (wanted) expect(pick()).toBe(wanted);
    else expect(pick).toThrow(/but 0 are for/);
  });

  test("must not be two spellings of one folder", () => {
    expect(() => mapperNameFor(["users/", "./users"], "/users/a")).toThrow(/but 2 are for/);
  });

  test.each(["old-users", "users.old/part-0"])("fit no input with the path %s", async (path) => {
    await expect(checkJob(join, { [path]: [[7, "ann"]] })).rejects.toThrow(
      /Exactly one of the job's mappers \(users, orders\)/,
    );
  });

  test("do not go with a mapper", () => {
    expect(() => new MapReduceDriver().withJob({ ...join, mapper: Mapper } as any)).toThrow(
      /not both/,
    );
  });
});

test("an instance is refused in a Job, and taken by a driver", () => {
  const driver = new PipelineMapReduceDriver();
  expect(() => driver.withJob({ mapper: Mapper, reducer: new Reducer() } as any)).toThrow(
    /reducer is an instance of Reducer/,
  );
  expect(driver.withMapReduce(new Mapper(), new Reducer()).withInput(1, 2).run()).toEqual([[1, 2]]);
});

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

test("a driver says that a reducer returned its result", () => {
  const driver = new MapReduceDriver<any>(Mapper, () => 3).withInput("k", 1).withOutput("k", 3);
  expect(() => driver.runTest()).toThrow(/returned/);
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
