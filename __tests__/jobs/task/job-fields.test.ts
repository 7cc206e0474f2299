import { MapDriver, Mapper, MapReduceDriver, PipelineMapReduceDriver, Reducer } from "mrmock";
import { misuseOf } from "../../support/helpers";

const map = (key, value, context) => context.write(key, value);
const driverOf = (job): any => new MapReduceDriver().withJob(job);

test.each<[string, any, RegExp]>([
  ["mappers in an array", { mappers: [Mapper] }, /mappers/],
  ["mappers in a Map", { mappers: new Map([["a", Mapper]]) }, /mappers/],
  ["a number among its mappers", { mappers: { a: Mapper, b: 1 } }, /mapper must be a function/],
  ["an instance among its mappers", { mappers: { a: new Mapper() } }, /each task needs its own/],
  ["an array for a mapper", { mapper: [map] }, /mapper must be a function/],
  ["null for a mapper", { mapper: null }, /mapper must be a function/],
  ["one cache file outside an array", { mapper: map, cacheFiles: "a.txt" }, /cacheFiles/],
  ["a number among its cache files", { mapper: map, cacheFiles: ["a", 1] }, /cacheFiles/],
  ["an object for a partitioner", { mapper: map, partitioner: {} }, /must be a function/],
  ["a class for a partitioner", { mapper: map, partitioner: class {} }, /For a class, write/],
  ["a text for a comparator", { mapper: map, keyOrderComparator: "asc" }, /must be a function/],
])("a job with %s is rejected", (_, job, message) => {
  expect(misuseOf(() => driverOf(job))).toMatch(message);
});

test.each([-1, 1.5, "2", 2 ** 31])("a job cannot have %p reducers", (numReduceTasks) => {
  expect(misuseOf(() => driverOf({ mapper: map, reducer: Reducer, numReduceTasks }))).toMatch(
    /a whole number from 0 to \d+/,
  );
});

test("a job may have as many reducers as that message says, and no more", () => {
  const having = (numReduceTasks) => () =>
    driverOf({ mapper: map, reducer: Reducer, numReduceTasks });
  const most = Number(/from 0 to (\d+)/.exec(misuseOf(having(-1)))![1]);
  expect(having(most)).not.toThrow();
  expect(misuseOf(having(most + 1))).toMatch(/a whole number/);
});

test("a job with 0 reducers neither sorts nor reduces", () => {
  const driver = driverOf({ mapper: map, reducer: () => {}, numReduceTasks: 0 });
  expect(driver.withInput("b", 1).withInput("a", 2).run()).toEqual([
    ["b", 1],
    ["a", 2],
  ]);
});

function OldStyleMapper() {}
OldStyleMapper.prototype.map = map;

test.each<[string, any]>([
  ["a plain object with map()", { map }],
  ["a constructor function with map() on its prototype", OldStyleMapper],
])("a job's mapper may be %s", (_, mapper) => {
  expect(driverOf({ mapper }).withInput("a", 1).run()).toEqual([["a", 1]]);
});

test.each<[any]>([[null], [[map]]])("a driver does not take %p for a mapper", (mapper) => {
  expect(misuseOf(() => new MapDriver(mapper))).toMatch(/mapper must be a function/);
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

test("an instance is refused in a Job, and taken by a driver", () => {
  const driver = new PipelineMapReduceDriver();
  expect(() => driver.withJob({ mapper: Mapper, reducer: new Reducer() } as any)).toThrow(
    /reducer is an instance of Reducer/,
  );
  expect(driver.withMapReduce(new Mapper(), new Reducer()).withInput(1, 2).run()).toEqual([[1, 2]]);
});
