import { any, MapDriver, Mapper, MultipleInputsMapReduceDriver, ReduceDriver, Text } from "mrmock";
import { reducing, sum } from "../../support/checking";
import { misuseOf } from "../../support/helpers";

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
