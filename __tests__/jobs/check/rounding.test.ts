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
    const drifts = reducing((all) => total(all) + (all.length === 3 ? all[0] / 10 : 0));
    const input = [...pairs(one, [1.5, 2.5, 4]), ...pairs(other, [5e15, -5e15])];
    const job = { mapper: Mapper, reducer: drifts };
    expect((await failure(job, input)).message).toMatch(/^value order[^]*Sort them/);
  });

  test("nor the numbers that the map wrote", async () => {
    const input = [...pairs(one, [0.1, 0.2, 0.3]), ...pairs(other, [0.6, 0.1 + 0.2 + 0.3])];
    await expect(checkJob({ mapper: Mapper, reducer: sum }, input)).resolves.toBeUndefined();
  });
});

describe("a tolerance that a message names", () => {
  const fractions = (length) =>
    Array.from({ length }, (_, i) => ((Math.imul(i + 1, 0x9e3779b1) >>> 8) + 1) / 2 ** 24);
  const named = ({ message }) => Number(/tolerance: (\S+) \}/.exec(message)![1]);
  const variance = (all) =>
    total(all.map((n) => n * n)) / all.length - (total(all) / all.length) ** 2;

  test.each<[string, any, number[]]>([
    [
      "a float sum of log-probabilities",
      reducing((all) => floatSum(all.map(Math.log))),
      fractions(2000),
    ],
    ["a variance", reducing(variance), fractions(150).map((n) => 25_000 + n)],
  ])(
    "is enough for every run of %s, and a smaller one is answered with it",
    async (_, reducer, values) => {
      const job = { mapper: Mapper, reducer };
      const input = values.map((value) => ["k", value] as const);
      const error = await failure(job, input);
      const tolerance = named(error);
      expect(tolerance).toBeLessThan(0.01);
      await checkJob(job, input, { tolerance });
      await checkJob(job, error.input, { tolerance });
      expect((await failure(job, input, { tolerance: 1e-12 })).message).toMatch(/may be rounding/);
    },
  );

  test("is left out where none would do, as for a result that should be 0", async () => {
    const reducer = reducing(
      (all) => total(all.map((n) => n * n)) - total(all.toSorted().map((n) => n * n)),
    );
    const input = fractions(20).map((n) => ["k", 1e4 + n / 3]);
    const { message } = await failure({ mapper: Mapper, reducer }, input);
    expect(message).toMatch(/may be rounding.*normalize: no relative tolerance/);
  });
});

test.each<[unknown[], string]>([
  [[3, 4], "0.25"],
  [[1e6, 1e6 + 1].map(float), "1.0e-6"],
  [["a 1 b 0", "a 2 b 0"], "0.5"],
  [["a", "b"], "none"],
  [[[1], [2, 3]], "none"],
])("a failure between %j gives the relative difference %s", async (values, difference) => {
  const reducer = (key, [first], context) => context.write(key, first);
  const { message } = await failure(
    { mapper: Mapper, reducer },
    values.map((value) => ["k", value]),
  );
  expect(/relative difference is (.*)\./.exec(message)?.[1] ?? "none").toBe(difference);
});

test("the length of an array is not a number that the map wrote", async () => {
  // In one order the sum is the first of these, and in another it is 1.
  const terms = [1 - 2 ** -53, 2 ** -55, 2 ** -55, 2 ** -55];
  const reducer = reducing((all) => total(all.flat()));
  for (const values of [terms, terms.map((term) => [term])]) {
    const input = values.map((value) => ["k", value] as const);
    await expect(checkJob({ mapper: Mapper, reducer }, input)).resolves.toBeUndefined();
  }
});

describe("floats beside whole numbers", () => {
  class Sample {
    constructor(
      public at = 0n,
      public level = 0,
    ) {}
    write(out) {
      out.writeLong(this.at);
      out.writeFloat(this.level);
    }
    readFields(input) {
      this.at = input.readLong();
      this.level = input.readFloat();
    }
  }
  const times = [1_700_000_000_000n, 1_700_000_060_000n];
  const firstTime = (key, [first], context) => context.write(key, `at ${Number(first.at) / 1000}`);

  test.each<[string, (at, i) => unknown]>([
    ["in a Writable", (at, i) => new Sample(at, 0.5 + i)],
    ["with a double too", (at, i) => ({ at, level: float(0.5 + i), share: 0.25 })],
  ])("do not excuse the time of the first value, %s", async (_, make) => {
    const input = times.map((at, i) => ["k", make(at, i)]);
    const { message } = await failure({ mapper: Mapper, reducer: firstTime }, input);
    expect(message).toMatch(/^value order/);
  });

  const spellings = { "a double": Number, "a text": String, "in thousandths": (n) => 1000 * n };
  const sums = Object.entries(spellings).flatMap(([name, spell]) =>
    (name === "in thousandths" ? [2e7] : [3e6, 6e6, 2e7]).map(
      (size) => [size, name, spell] as const,
    ),
  );

  test.each(sums)("do excuse their own sum of %d, written as %s", async (size, _, spell) => {
    const reducer = (key, values, context) =>
      context.write(key, spell(floatSum(Array.from(values, Number))));
    const input = Array.from(
      { length: 60 },
      (_, i) => ["k", float((size / 30) * ((i * 0.618) % 1))] as const,
    );
    await expect(checkJob({ mapper: Mapper, reducer }, input)).resolves.toBeUndefined();
  });
});
