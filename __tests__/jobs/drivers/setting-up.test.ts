import {
  Mapper,
  MapReduceDriver,
  MultipleInputsMapReduceDriver,
  ReduceDriver,
  Reducer,
} from "mrmock";
import { reducing, sum } from "../../support/checking";
import { misuseOf } from "../../support/helpers";

const driver = (...stages): any => new MapReduceDriver(...(stages as []));

describe("withJob()", () => {
  test.each([
    ["map-only", { mapper: Mapper }],
    ["not map-only", { mapper: Mapper, reducer: sum }],
  ])("cannot be called twice for a job that is %s", (_, job) => {
    expect(misuseOf(() => driver().withJob(job).withJob(job))).toMatch(/already has a job/);
  });

  test("rejects a map-only job once the driver has a reducer", () => {
    expect(misuseOf(() => driver(Mapper, sum).withJob({ mapper: Mapper }))).toMatch(/not run/);
  });

  test("replaces the driver's reducer with the job's", () => {
    const replaced = driver(Mapper, Reducer).withJob({ mapper: Mapper, reducer: sum });
    expect(replaced.withInput("a", 1).withInput("a", 2).run()).toEqual([["a", 3]]);
  });
});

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
