import { any, captor, emissions, having, Mapper, MapReduceDriver, spy, Text, verify } from "mrmock";
import sinon from "sinon";
import { failureOf, misuseOf, written } from "../../support/helpers";

class Result {
  getRow() {
    return "real";
  }
}

const stubbed = (row) => {
  const result = spy(new Result());
  result.getRow.returns(row);
  return result;
};

test.each<[string, (spied) => unknown]>([
  ["alone", (it) => it],
  ["inside another value", (it) => ({ rows: [it] })],
  ["in a Set", (it) => new Set([it])],
])("a spy equals only itself, %s", (_, around) => {
  const [one, other] = [stubbed("a"), stubbed("b")];
  const context = written([around(one), around(one)]);
  verify(context).write(around(one), around(one));
  verify(context).never().write(any(), around(other));
  failureOf(() => verify(context).write(around(one), around(other)));
  failureOf(() => verify(context).write(around(one), around(new Result())));
});

test("a failure says so", () => {
  expect(
    failureOf(() => verify(written(["k", stubbed("a")])).write("k", stubbed("a"))).message,
  ).toMatch(/is spy\(Result\), and not the wanted spy\(Result\): a spy equals only itself/);
});

test("captors, matchers and emissions get the very spy", () => {
  const result = stubbed("a");
  const [context, results] = [written(["k", result]), captor()];
  verify(context).write("k", results.capture());
  verify(context).write("k", any(Result));
  verify(context).write("k", having({ getRow: "a" }));
  expect(results.getValue()).toBe(result);
  expect(emissions(context).plain()[0][1]).toBe(result);
});

test.each<[any]>([[Result], [Text], [URL]])(
  "a value of %p that is made of stubs is rejected, and works as a spy",
  (Class) => {
    const [one, other] = [0, 1].map(() => sinon.createStubInstance(Class));
    expect(misuseOf(() => written(["k", one]))).toContain("spy(value)");
    const spied = spy(one);
    const context = written(["k", spied]);
    verify(context).write("k", spied);
    verify(context).never().write("k", spy(other));
  },
);

test("a driver hands a spy on, and leaves it as it is", () => {
  const key = spy({ id: 1, compareTo: () => 0 });
  const reducer = (given, values, context) => context.write(given, [...values].length);
  new MapReduceDriver<any, any, any, any, any, any>(Mapper, reducer)
    .withInput(key, 1)
    .withInput(key, 2)
    .withOutput(key, 2)
    .runTest();
  expect(key.id).toBe(1);
});

test("a getter that having() calls is no call of the job's", () => {
  const result = spy(new Result());
  verify(written(["k", result])).write("k", having({ getRow: "real" }));
  verify(result).never().getRow();
  result.getRow();
  verify(result).getRow();
});
