import { MapDriver, Mapper, MapReduceDriver } from "mrmock";
import { Rejections } from "../../../src/jobs/task/rejections";
import { failureOf } from "../../support/helpers";

test("an async setup and an async cleanup are awaited", async () => {
  class Late {
    prefix = "unset";
    async setup() {
      await Promise.resolve();
      this.prefix = "set";
    }
    map(key, _value, context) {
      context.write(key, this.prefix);
    }
    async cleanup(context) {
      await new Promise(setImmediate);
      context.write("end", "written");
    }
  }
  expect(await new MapDriver(Late).withInput("a", 1).run()).toEqual([
    ["a", "set"],
    ["end", "written"],
  ]);
});

describe("a failure mentions what the mapper returned", () => {
  const messageOf = (mapper) =>
    failureOf(() =>
      new MapDriver<any, any, any, any>(mapper).withInput("a", 1).withOutput("b", 2).runTest(),
    ).message;

  test("if it only counted", () => {
    const mapper = (_key, _value, context) => (context.getCounter("g", "n").increment(1), ["b", 2]);
    expect(messageOf(mapper)).toMatch(/returned/);
  });

  test("but not if it also wrote", () => {
    const mapper = (key, value, context) => (context.write(key, value), ["b", 2]);
    expect(messageOf(mapper)).not.toMatch(/returned/);
  });
});

test("of the calls that are rejected after a run has passed, only the first fails the test", () => {
  const reported: string[] = [];
  const rejections = new Rejections(({ message }) => reported.push(message));
  rejections.pass();
  rejections.note(new Error("first"));
  rejections.note(new Error("second"));
  expect(reported).toEqual(["first"]);
});

test("a driver says that a reducer returned its result", () => {
  const driver = new MapReduceDriver<any>(Mapper, () => 3).withInput("k", 1).withOutput("k", 3);
  expect(() => driver.runTest()).toThrow(/returned/);
});
