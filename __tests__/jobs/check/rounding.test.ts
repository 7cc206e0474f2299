import { checkJob, FloatWritable, Mapper } from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";

const float = (n) => new FloatWritable(n);
const floatSum = (all) => all.reduce((a, b) => Math.fround(a + Number(b)), 0);

describe.each<[string, unknown[]]>([
  ["are short", ["a", "b"]],
  [
    "are long and differ in the middle",
    ["a", "b"].map((it) => "x".repeat(75) + it + "x".repeat(75)),
  ],
  ["have one key in the index", [[0.1], [0.1 + 1e-12]]],
])("two keys that %s", (_, [one, other]) => {
  const pairs = (key, values) => values.map((value) => [key, value]);

  test("do not share an allowance", async () => {
    const drifts = reducing((all) =>
      float(floatSum(all) + (all.length === 3 ? Number(all[0]) : 0)),
    );
    const input = [
      ...pairs(one, [1.5, 2.5, 4].map(float)),
      ...pairs(other, [5e15, -5e15].map(float)),
    ];
    const job = { mapper: Mapper, reducer: drifts };
    expect((await failure(job, input)).message).toMatch(/^value order[^]*Sort them/);
  });

  test("nor the numbers that the map wrote", async () => {
    const input = [...pairs(one, [0.1, 0.2, 0.3]), ...pairs(other, [0.6, 0.1 + 0.2 + 0.3])];
    await expect(checkJob({ mapper: Mapper, reducer: sum }, input)).resolves.toBeUndefined();
  });
});
