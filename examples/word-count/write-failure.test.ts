import { MapDriver, mockContext, Text, verify, verifyFrequencies } from "mrmock";
import sinon from "sinon";
import { TokenizerMapper } from "./mapper";
import { retryingMapper, swallowingMapper } from "./catching-mappers";

test("the mapper stops at a write that fails, and does not swallow the error", () => {
  const mapper = new TokenizerMapper();
  const context = mockContext(mapper);
  context.write.onThirdCall().throws(new Error("disk full"));

  expect(() => mapper.map(null, new Text("a b c d"), context)).toThrow("disk full");

  sinon.assert.calledThrice(context.write);
  verify(context).never().write("d", 1);
});

test("a mapper that swallows the error loses a pair, and the failure says why", () => {
  const context = mockContext(swallowingMapper);
  context.write.onSecondCall().throws(new Error("disk full"));

  swallowingMapper(null, new Text("a b c"), context);

  expect(() => verifyFrequencies(context, { a: 1, b: 1, c: 1 })).toThrow("1 write threw");
});

test("a mapper that tries again loses nothing", () => {
  const context = mockContext(retryingMapper);
  context.write.onSecondCall().throws(new Error("disk full"));

  retryingMapper(null, new Text("a b c"), context);

  verifyFrequencies(context, { a: 1, b: 1, c: 1 });
  verify(context).times(2).write("b", 1); // both tries are calls
});

test("a write that fails ends the task, and the error names the record", () => {
  const driver = new MapDriver(TokenizerMapper)
    .withInput(null, new Text("a b"))
    .withInput(null, new Text("c d"));
  driver.getContext().write.onThirdCall().throws(new Error("disk full"));

  expect(() => driver.run()).toThrow("disk full\nThrown in the mapper, on input record 2");
});
