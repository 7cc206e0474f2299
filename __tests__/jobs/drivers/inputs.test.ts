import {
  any,
  MapDriver,
  Mapper,
  MapReduceDriver,
  MultipleInputsMapReduceDriver,
  PipelineMapReduceDriver,
  ReduceDriver,
  Reducer,
  Text,
} from "mrmock";
import { reducing, sum } from "../../support/checking";
import { failureOf, misuseOf, temporaryFiles } from "../../support/helpers";

const save = temporaryFiles();
const join = (key, values, context) => context.write(key, Array.from(values, String).join());

describe("a driver for several inputs", () => {
  test("runs the combiner that its constructor was given", () => {
    const joined: any = new MultipleInputsMapReduceDriver<any, any, any, any>(
      reducing((all) => all),
      sum,
    );
    joined.withMapper(Mapper).withInput(Mapper, "a", 1).withInput(Mapper, "a", 2);
    expect(joined.run()).toEqual([["a", [3]]]);
  });

  test("rejects a combiner that is none", () => {
    expect(misuseOf(() => new MultipleInputsMapReduceDriver(sum, 1 as any))).toMatch(
      /combiner must be a function/,
    );
  });
});

describe("the values of a ReduceDriver's key", () => {
  const given = (values) => new ReduceDriver<any, any, any, any>(sum).withInput("a", values);

  test.each([[{ length: 1, 0: 5 }], ["12"], [5]])("cannot be %p", (values) => {
    expect(misuseOf(() => given(values))).toMatch(/is a list of values/);
  });

  test("may be any iterable object", () => {
    expect(given(new Set([1, 2])).run()).toEqual([["a", 3]]);
  });
});

test("inputs and expectations are copied when they are given", () => {
  const text = new Text("a");
  const driver = new MapDriver(Mapper).withInput([1, text]).withOutput([1, text]);
  text.set("b");
  driver.withInput(2, text).withOutput(any(), "b").runTest();
});

test("several mappers feed one shuffle, and must agree on its classes", () => {
  const tagged = (tag) => (key, value, context) => context.write(key, tag + value);
  const [users, orders] = [tagged("user "), tagged("order ")];
  const driver = () =>
    new MultipleInputsMapReduceDriver(join)
      .withMapper(users)
      .withMapper(orders)
      .withInput(users, 1, "ann");
  driver().withInput(orders, [1, "tea"]).withOutput(1, "user ann,order tea").runTest();
  expect(() => driver().withInput(orders, "1", "tea").run()).toThrow(/Type mismatch in key/);
});

test("each input path starts a map task of its own, and needs pairs", () => {
  const mapper = (_key, value, context) => context.write(context.getInputSplit().getPath(), value);
  const driver = () =>
    new MapDriver(mapper).withMapInputPath("a").withInput(0, 1).withMapInputPath("b");
  expect(driver().withInput(0, 2).run()).toEqual([
    ["a", 1],
    ["b", 2],
  ]);
  expect(misuseOf(() => driver().run())).toMatch(/No input follows withMapInputPath\("b"\)/);
});

describe("an empty withAll()", () => {
  class Total {
    total = 0;
    map = () => void this.total++;
    reduce = this.map;
    cleanup(context) {
      context.write("total", this.total);
    }
  }
  const joining = () => new MultipleInputsMapReduceDriver<any, any, any, any>(Reducer) as any;

  describe.each<[string, () => any]>([
    ["MapDriver", () => new MapDriver(Total).withAll([])],
    ["ReduceDriver", () => new ReduceDriver(Total).withAll([])],
    ["MapReduceDriver", () => new MapReduceDriver(Total, Reducer).withAll([])],
    ["pipeline", () => new PipelineMapReduceDriver().withJob({ mapper: Total }).withAll([])],
    ["driver for several inputs", () => joining().withMapper(Total).withAll(Total, [])],
  ])("as the only input of a %s", (_, driver) => {
    test("runs setup and cleanup if an output or a counter is expected", () => {
      driver().withOutput("total", 0).runTest();
      failureOf(() => driver().withOutput("total", 1).runTest());
      expect(failureOf(() => driver().withCounter("g", "n", 0).runTest()).message).toMatch(/total/);
    });

    test("is refused if nothing is", () => {
      for (const run of [
        () => driver().run(),
        () => driver().runTest(),
        () => driver().withAllOutput([]).withStrictCounterChecking().runTest(),
      ]) {
        expect(misuseOf(run)).toMatch(/no input.* expect an output or a counter/);
      }
    });
  });

  test("must be given", () => {
    for (const driver of [new MapDriver(Total), new ReduceDriver(Total)] as any[]) {
      expect(misuseOf(() => driver.withOutput("total", 0).runTest())).toMatch(/Call withInput/);
    }
  });

  test("adds no task beside a file", () => {
    const driver = new MapDriver(Total).withInputFile(save("in", "a\n")).withAll([]);
    driver.withOutput("total", 1).runTest();
  });

  test("is no input for one of several mappers", () => {
    const driver = joining().withMapper(Mapper).withMapper(Total);
    driver.withInput(Mapper, "a", 1).withAll(Total, []).withOutput("a", 1);
    expect(misuseOf(() => driver.runTest())).toMatch(/no input for its mapper number 2/);
  });
});

describe.each(["mapreduce.map.input.file", "map.input.file"])("the setting %s", (name) => {
  const read = (key, _value, context) => context.write(key, [context.getConfiguration().get(name)]);

  test("is a map task's path, if it has one", () => {
    const file = save("in", "a\n");
    const driver = new MapDriver<any, any, any, any>(read).withInputFile(file);
    driver.withMapInputPath("users").withInput(1, 1);
    expect(driver.run().map(([, [path]]) => path)).toEqual([file, "users"]);
    expect(new MapDriver(read).withInput(1, 1).run()).toEqual([[1, [null]]]);
  });

  test("is not set for a reducer", () => {
    const driver = new MapReduceDriver(Mapper, read).withMapInputPath("users").withInput(1, 1);
    expect(driver.run()).toEqual([[1, [null]]]);
  });

  test("stays as the configuration has it", () => {
    const driver = new MapDriver(read).withConfiguration({ [name]: "own" });
    expect(driver.withMapInputPath("users").withInput(1, 1).run()).toEqual([[1, ["own"]]]);
  });
});

test("the map tasks of a job share maxBytes, as one large task would, unless it has a combiner", () => {
  const mapper = (_key, _value, context) => {
    for (let i = 0; i < 100; i++) context.write("a", 1);
  };
  const withTasks = (count, combiner?) => {
    const driver = new MapReduceDriver<any, any, any, any, any, any>(mapper, sum, combiner);
    for (let task = 0; task < count; task++) driver.withMapInputPath(`${task}`).withInput(0, 0);
    return driver.withMaxBytes(100_000);
  };
  expect(withTasks(1).run()).toEqual([["a", 100]]);
  expect(misuseOf(() => withTasks(100).run())).toContain("maxBytes");
  expect(withTasks(100, sum).run()).toEqual([["a", 10_000]]);
});
