import { MapDriver, Text } from "mrmock";
import { TokenizerMapper } from "../word-count/mapper";

test("a write that fails ends the task, and the error names the record", () => {
  const driver = new MapDriver(TokenizerMapper)
    .withInput(null, new Text("a b"))
    .withInput(null, new Text("c d"));
  driver.getContext().write.onThirdCall().throws(new Error("disk full"));

  expect(() => driver.run()).toThrow("disk full\nThrown in the mapper, on input record 2");
});
