import { mockContext, Text, verify } from "mrmock";
import sinon from "sinon";
import { TokenizerMapper } from "../word-count/mapper";

test("the mapper stops at a write that fails, and does not swallow the error", () => {
  const mapper = new TokenizerMapper();
  const context = mockContext(mapper);
  context.write.onThirdCall().throws(new Error("disk full"));

  expect(() => mapper.map(null, new Text("a b c d"), context)).toThrow("disk full");

  sinon.assert.calledThrice(context.write);
  verify(context).never().write("d", 1);
});
