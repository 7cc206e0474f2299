import fc from "fast-check";
import {
  IntWritable,
  MapDriver,
  Mapper,
  MapReduceDriver,
  mockContext,
  MultipleOutputs,
  namedOutput,
  ReduceDriver,
  Reducer,
  validateUsage,
  verify,
} from "mrmock";
import { sum, words } from "../../conformance/recorded-jobs";
import { failureOf, misuseOf, temporaryFiles, thrownBy } from "../../support/helpers";

const save = temporaryFiles();
const join = (key, values, context) => context.write(key, Array.from(values, String).join());
const later = () => new Promise((resolve) => setImmediate(resolve));

test("word count is right for any lines, reducers and combiner", () => {
  const lines = fc.array(fc.array(fc.constantFrom("a", "b", "é", "😀")), { minLength: 1 });
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 4 }), fc.boolean(), (text, reducers, combines) => {
      const all = text.flat();
      new MapReduceDriver(words, sum, combines ? sum : undefined)
        .withNumReduceTasks(reducers)
        .withAll(text.map((line) => [null, line.join(" ")]))
        .withAllOutput(
          [...new Set(all)].map((word) => [word, all.filter((it) => it === word).length]),
        )
        .runTest(false);
    }),
  );
});

test("values keep the order of their writes, across map tasks", () => {
  new MapReduceDriver(Mapper, join)
    .withInputFile(save("first", "k\t3\nk\t1\n"), { keyValue: true })
    .withInputFile(save("second", "k\t2\n"), { keyValue: true })
    .withOutput("k", "3,1,2")
    .runTest();
});

test("comparators order and group plain keys, and the key follows the values", () => {
  const reducer = (key, values, context) =>
    context.write(
      key[0],
      Array.from(values, () => key[1]),
    );
  new MapReduceDriver<any, any, any, any, any, any>(Mapper, reducer)
    .withKeyOrderComparator((a, b) => a[0] - b[0] || b[1] - a[1])
    .withKeyGroupingComparator((a, b) => a[0] - b[0])
    .withAll([
      [[2, 1], 0],
      [[1, 1], 0],
      [[1, 5], 0],
    ])
    .withOutput(1, [5, 1])
    .withOutput(2, [1])
    .runTest();
});

test("only neighbours are grouped", () => {
  new MapReduceDriver<any, any, any, any, any, any>(Mapper, join)
    .withKeyGroupingComparator((a, b) => (a % 2) - (b % 2))
    .withAll([1, 2, 3, 5].map((n) => [n, n]))
    .withAllOutput([
      [1, "1"],
      [2, "2"],
      [3, "3,5"],
    ])
    .runTest();
});

test("each task has its own instance, configuration and counters", () => {
  class Seen extends Mapper {
    lines = 0;
    map(_key, _line, context) {
      const [configuration, counter] = [context.getConfiguration(), context.getCounter("g", "n")];
      counter.increment();
      const path = context.getInputSplit().getPath().slice(-1);
      context.write(path, [
        ++this.lines,
        configuration.get("n"),
        counter.getValue(),
        ...context.getCacheFiles(),
      ]);
      configuration.set("n", "changed");
    }
  }
  const driver = new MapDriver(Seen)
    .withConfiguration({ n: "given" })
    .withCacheFile("c")
    .withInput(0, 0)
    .withMapInputPath("a")
    .withInputFile(save("b", "x"))
    .withAllOutput([
      ["a", [1, "given", 1, "c"]],
      ["b", [1, "given", 1, "c"]],
    ]);
  driver.runTest();
  expect(driver.getCounters().findCounter("g", "n").getValue()).toBe(2);
  verify(driver.getContext()).times(2).getCacheFiles();
});

describe("runTest", () => {
  function mapper(key, value, context) {
    const outputs = new MultipleOutputs(context);
    outputs.write("errors", key, value);
    outputs.writeToPath(key, value, "a/b");
    outputs.close();
    context.getCounter("g", "used").increment(2);
    context.getCounter("g", "only looked up");
  }
  const driver = () => new MapDriver(mapper).withInput("k", 1);
  const complete = () => driver().withMultiOutput("errors", "k", 1).withPathOutput("k", 1, "a/b");

  test("checks named and path outputs, listed or not", () => {
    complete().runTest();
    expect(failureOf(() => driver().runTest()).message).toMatch(/named output "errors"/);
    expect(failureOf(() => driver().withMultiOutput("errors", "k", 1).runTest()).message).toMatch(
      /path output/,
    );
    expect(failureOf(() => complete().withMultiOutput("eror", "k", 1).runTest()).message).toMatch(
      /"eror"/,
    );
    failureOf(() => complete().withOutput("k", 1).runTest());
  });

  test("checks counters, and all of them if it is strict", () => {
    complete().withCounter("g", "used", 2).withStrictCounterChecking().runTest();
    failureOf(() => complete().withCounter("g", "used", 1).runTest());
    expect(failureOf(() => complete().withStrictCounterChecking().runTest()).message).toMatch(
      /g.used = 2/,
    );
  });
});

describe("expectations that no runTest() checks", () => {
  const driver = (mapper: any = Mapper) => new MapDriver(mapper).withInput("a", 1);

  test.each<[string, () => unknown]>([
    ["withOutput, then run()", () => driver().withOutput("wrong", 1).run()],
    ["withAllOutput of nothing", () => driver().withAllOutput([])],
    ["withCounter", () => driver().withCounter("g", "n", 1)],
    ["withMultiOutput", () => driver().withMultiOutput("x", "a", 1)],
    ["withStrictCounterChecking", () => driver().withStrictCounterChecking()],
    [
      "withOutput after runTest()",
      () => ((it) => (it.runTest(), it.withOutput("b", 1)))(driver().withOutput("a", 1)),
    ],
  ])("fail the test: %s", (_, start) => {
    start();
    expect(misuseOf(validateUsage)).toMatch(
      /expectations at .*drivers\.test\.ts:\d+ were never checked/,
    );
  });

  test("do not, if the run threw", async () => {
    thrownBy(() =>
      driver(() => JSON.parse("{"))
        .withOutput("a", 1)
        .run(),
    );
    await expect(
      driver(async () => JSON.parse("{"))
        .withOutput("a", 1)
        .run(),
    ).rejects.toThrow();
    thrownBy(() => new MapDriver(Mapper).withOutput("a", 1).run());
    expect(validateUsage).not.toThrow();
  });
});

describe("an exception in the job", () => {
  test("is the same error, with its stack, and names the file and the line", () => {
    const path = save("numbers.txt", "1\r\n\r\nx\r\n");
    const parse = (_offset, line, context) => context.write(line, new IntWritable(Number(line)));
    const error = thrownBy(() => new MapDriver(parse).withInputFile(path).run());
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toContain(
      `got NaN.\nThrown in the mapper, on ${path}, line 3: (LongWritable(5), Text("x"))`,
    );
    expect(error.stack).toMatch(/line 3[^]*at .*parse .*drivers\.test\.ts/);
  });

  test("names a reducer's key, wins over one in cleanup, and may be any value", () => {
    const reducer = {
      reduce() {
        throw "first";
      },
      cleanup: () => JSON.parse("{"),
    };
    expect(() => new ReduceDriver(reducer).withInput("k", []).run()).toThrow(
      '"first"\nThrown in the reducer, on the key "k"',
    );
  });

  test("does not gather the lines of earlier runs", () => {
    const error = new Error("boom");
    const fail = () => {
      throw error;
    };
    for (const key of [1, 2]) thrownBy(() => new MapDriver(fail).withInput(key, 0).run());
    expect(error.message).toBe("boom\nThrown in the mapper, on input record 1: (2, 0)");
  });
});

test("a failure after a second loop over the values says so", () => {
  const driver = (make) =>
    new ReduceDriver((key, values, context) =>
      context.write(key, make([...values].length / [...values].length)),
    )
      .withInput("k", [1])
      .withOutput("k", 1);
  expect(() => driver(Number).runTest()).toThrow(
    /looped over its values twice, first for the key "k"/,
  );
  expect(() => driver((n) => new IntWritable(n)).runTest()).toThrow(/Infinity[^]*twice/);
});

describe("an async job", () => {
  class Slow extends Mapper {
    async setup(context) {
      await later();
      context.write("setup", 0);
    }
    async map(key, value, context) {
      await later();
      if (value < 0) throw new Error("negative");
      context.write(key, value);
    }
    cleanup(context) {
      context.setStatus("cleaned up");
    }
  }

  test("is awaited step by step, and cannot be read meanwhile", async () => {
    const driver = new MapReduceDriver(Slow, Reducer).withInput("a", 1);
    const running = driver.run();
    expect(running).toBeInstanceOf(Promise);
    expect(misuseOf(() => driver.getCounters())).toMatch(/await/);
    expect(await running).toEqual([
      ["a", 1],
      ["setup", 0],
    ]);
  });

  test("rejects with the job's error after cleanup, or with a failure at the test's line", async () => {
    const driver = new MapDriver(Slow).withInput("a", -1);
    await expect(driver.run()).rejects.toThrow(/negative\nThrown in the mapper/);
    verify(driver.getContext()).setStatus("cleaned up");
    const error = await (new MapDriver(Slow).withInput("a", 1).runTest() as any).catch(
      (thrown) => thrown,
    );
    expect(error.stack.match(/^ +at .*/m)[0]).toContain("drivers.test.ts");
  });

  test("is reported if nobody awaits it, whether or not it has ended", async () => {
    const start = () => new MapDriver(Slow).withInput("a", 1).runTest() as any;
    start().catch(() => {});
    expect(misuseOf(validateUsage)).toMatch(
      /runTest\(\) at .*drivers\.test\.ts:\d+ is async.* await/,
    );
    start();
    for (let i = 0; i < 5; i++) await later();
    expect(misuseOf(validateUsage)).toMatch(/await[^]*It failed: Wanted 0 writes/);
  });
});

describe("a write after its task has ended, even one that the job catches", () => {
  const lateBy = (write) => (key, _value, context) => {
    const outputs = new MultipleOutputs(context);
    [key].forEach(async (item) => {
      await later();
      expect(() => write(item, context, outputs)).toThrow("after its task had ended");
    });
  };
  const late = lateBy((item, context) => context.write(item, 1));

  test.each<[string, () => any]>([
    ["a MapDriver", () => new MapDriver(late).withInput("a", 1)],
    ["a ReduceDriver", () => new ReduceDriver(late).withInput("a", [1])],
    ["the map of a whole job", () => new MapReduceDriver(late, Reducer).withInput("a", 1)],
    [
      "a counter",
      () =>
        new MapDriver(lateBy((item, context) => context.getCounter("g", item))).withInput("a", 1),
    ],
    ["a combiner", () => new MapReduceDriver(Mapper, Reducer, late).withInput("a", 1)],
    [
      "a side output",
      () =>
        new MapDriver(lateBy((item, _, outputs) => outputs.write("x", item, 1))).withInput("a", 1),
    ],
  ])("fails the test: %s", async (_, driver) => {
    driver().runTest();
    await later();
    await later();
    expect(misuseOf(validateUsage)).toMatch(
      /drivers\.test\.ts:\d+, \w+\(\) was called after its task had ended/,
    );
  });

  test("fails a run that is still under way", async () => {
    const slow = { reduce() {}, cleanup: () => later().then(later) };
    await expect(new MapReduceDriver(late, slow).withInput("a", 1).run()).rejects.toThrow(
      "after its task had ended",
    );
  });
});

test("a job that catches a rejection of the mock does not pass", () => {
  const careful = (action) => (_key, _value, context) => expect(() => action(context)).toThrow();
  const drivers = [
    new MapDriver(careful((context) => context.getInputSplit())),
    new MapReduceDriver(
      careful((context) => context.write(1, new WeakMap())),
      Reducer,
    ),
  ];
  for (const driver of drivers)
    expect(misuseOf(() => driver.withInput(0, 0).runTest())).toMatch(/mapper caught this error/);
});

test("an exception in a comparator names the keys", () => {
  const driver = new MapReduceDriver(words, sum)
    .withInput(0, "a b")
    .withKeyOrderComparator(() => JSON.parse("{"));
  expect(() => driver.run()).toThrow(/Thrown in the shuffle, comparing the keys Text/);
});

test("a failure names the job's line, for the output and for a side output", () => {
  const mapper = (key, value, context) => {
    const outputs = new MultipleOutputs(context);
    context.write(key, value);
    outputs.write("x", key, value);
    outputs.close();
  };
  const driver = () => new MapDriver(mapper).withInput("a", 1);
  for (const each of [driver(), driver().withOutput("a", 1)]) {
    expect(failureOf(() => each.runTest()).message).toMatch(/#1 write.*, at .*drivers\.test\.ts/);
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
