import { Configuration } from "mrmock/hadoop";

test.each<[string, unknown[], string]>([
  ["setInt", [-7], "-7"],
  ["setLong", [2n ** 62n], "4611686018427387904"],
  ["setFloat", [0.1], "0.1"],
  ["setFloat", [1 / 3], "0.33333334"],
  ["setDouble", [1], "1.0"],
  ["setDouble", [1e21], "1.0E21"],
  ["setBoolean", [false], "false"],
  ["setStrings", ["a", "b c"], "a,b c"],
  ["setStrings", [], ""],
])("%s(%p) stores Java's text", (setter, values, text) => {
  const configuration = new Configuration();
  configuration[setter]("k", ...values);
  expect(configuration.get("k")).toBe(text);
});

test.each<[string, unknown]>([
  ["setInt", 2 ** 31],
  ["setLong", 0.5],
  ["setFloat", "1"],
  ["setDouble", 1n],
  ["setBoolean", "true"],
  ["setStrings", 1],
])("%s rejects what Java's would not take", (setter, value) => {
  expect(() => new Configuration()[setter]("k", value)).toThrow(`${setter} takes`);
});
