import { Configuration } from "mrmock/hadoop";
import { double, float, vectors } from "./vectors";

const decoders = { getLong: BigInt, getFloat: float, getDouble: double };

test.each(vectors("configuration"))("$call($key, $default) on $set", (row) => {
  const decode = decoders[row.call] ?? ((value) => value);
  const fallback = "default" in row ? [decode(row.default)] : [];
  const get = () => new Configuration(row.set)[row.call](row.key, ...fallback);
  if (row.throws) expect(get).toThrow(/The setting k |substitution/);
  else expect(get()).toEqual(decode(row.result));
});
