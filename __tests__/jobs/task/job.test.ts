import {
  checkJob,
  IntWritable,
  Mapper,
  MapReduceDriver,
  PipelineMapReduceDriver,
  Reducer,
  Text,
} from "mrmock";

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

  test.each(["old-users", "users/orders"])("fit no input with the path %s", async (path) => {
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
