import { checkJob, Mapper, MapReduceDriver } from "mrmock";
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
    ["s3a://lake/user/part-0", "user"],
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
