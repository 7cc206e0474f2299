import {
  MapDriver,
  Mapper,
  MapReduceDriver,
  MultipleInputsMapReduceDriver,
  PipelineMapReduceDriver,
  ReduceDriver,
  Reducer,
} from "mrmock";
import { sum, words } from "../../conformance/recorded-jobs";
import { misuseOf } from "../../support/helpers";

test.each<[RegExp, () => unknown]>([
  [/no mapper/, () => new MapDriver().withInput(1, 1).run()],
  [/no input/, () => new MapDriver(Mapper).withAll([]).run()],
  [/no input/, () => new ReduceDriver(Reducer).run()],
  [/no reducer/, () => new MapReduceDriver(Mapper).withInput(1, 1).run()],
  [/no mapper and reducer/, () => new PipelineMapReduceDriver().withInput(1, 1).run()],
  [
    /does not know this mapper/,
    () => new MultipleInputsMapReduceDriver(Reducer).withInput(Mapper, 1, 1),
  ],
  [/with a map\(\) method/, () => new MapDriver(Reducer as any).withInput(1, 1).run()],
  [
    /is a generator/,
    () => {
      function* mapper() {}
      mapper.prototype.map = () => {}; // as it inherits from Node 22 on
      new MapDriver(mapper).withInput(1, 1).run();
    },
  ],
  [
    /no input for its mapper number 2, \[Function: words\]/,
    () =>
      new MultipleInputsMapReduceDriver<any, any, any, any>(Reducer)
        .withMapper(Mapper)
        .withMapper(words)
        .withInput(Mapper, 1, 1)
        .run(),
  ],
  [/is undefined/, () => new MapDriver(Mapper).withInput(1, undefined)],
  [/not a \[key, value\] pair/, () => new MapDriver(Mapper).withOutput("a" as any)],
  [/whole number/, () => new MapDriver(Mapper).withNumReduceTasks(-1)],
  [/true or false/, () => new MapDriver(Mapper).runTest({ anyOrder: true } as any)],
  [/maxBytes/, () => new MapReduceDriver(words, sum).withInput(0, "a b").withMaxBytes(1).run()],
  [/maxCalls/, () => new MapDriver(words).withInput(0, "a b").withMaxCalls(1).run()],
  [/maxCalls/, () => new MapReduceDriver(words, sum).withInput(0, "a a").withMaxCalls(1).run()],
  [
    /comparator returned (true|false)/,
    () =>
      new MapReduceDriver(words, sum)
        .withInput(0, "a b")
        .withKeyOrderComparator(((a, b) => a > b) as any)
        .run(),
  ],
  [
    /already run/,
    () => {
      const driver = new MapDriver(Mapper).withInput(1, 1);
      driver.run();
      driver.run();
    },
  ],
])("misuse is rejected: %s", (message, misuse) => {
  expect(misuseOf(misuse)).toMatch(message);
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
