import { checkJob, DoubleWritable, FloatWritable, Mapper } from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";

const keyed = (values) => values.map((value) => ["k", value] as const);
const passes = (job, input, options?) =>
  expect(checkJob(job, input, options)).resolves.toBeUndefined();

describe("rounding", () => {
  test("does not explain two whole numbers that were computed from whole numbers", async () => {
    const job = { mapper: Mapper, reducer: reducing(([first]) => 2 * first) };
    expect((await failure(job, keyed([1e15, 1e15 + 1]))).message).toMatch(
      /^value order[^]*Sort them/,
    );
  });

  test("does explain them if they are floats", async () => {
    const reducer = (key, values, context) => {
      const all = Array.from(values, Number);
      context.write(key, new FloatWritable(all.reduce((a, b) => Math.fround(a + b))));
    };
    await passes(
      { mapper: Mapper, reducer },
      keyed([2 ** 24, 1, 1, 1, 1].map((n) => new FloatWritable(n))),
    );
  });

  test("gives each record a partner of its own", async () => {
    // In reverse, the second record is no longer a sum.
    const reducer = (key, values, context) => {
      const all = [...values];
      context.write(key, total(all));
      context.write(key, all[0] === 0.3 ? 7.5 : total(all));
    };
    const { message } = await failure({ mapper: Mapper, reducer }, keyed([0.1, 0.2, 0.3]));
    expect(message).toMatch(/^value order: .* in reverse/);
  });

  test.each<[string, () => any]>([
    ["repetition", () => ((runs) => reducing(() => 1.5 + runs++ * 1e-7))(0)],
    ["reuse", () => reducing((all) => (all[0] === all[1] ? 1.5 : 1.5000001))],
  ])("is not offered for %s, which adds up in the same order", async (cause, make) => {
    const { message } = await failure(
      { mapper: Mapper, reducer: make() },
      keyed([1, 2].map((n) => new DoubleWritable(n / 8))),
    );
    expect([message.split(":")[0], /rounding/.test(message)]).toEqual([cause, false]);
  });
});

test("shrinking keeps the kind of failure: a changed output does not become an error", async () => {
  const combiner = (key, values, context) => {
    const all = [...values];
    if (all.length < 3) throw new Error("too few");
    context.write(key, 0);
  };
  const error = await failure({ mapper: Mapper, combiner, reducer: sum }, keyed([1, 2, 3, 4, 5]));
  expect([error.message.split(" when")[0], error.input.length]).toEqual([
    "combiner: the output changes",
    3,
  ]);
});

test("the combiner is given several of its own results", async () => {
  // It is right for raw values, and for one result alone.
  const combiner = reducing((all) =>
    all.length > 1 && all.every((it) => it.isSum)
      ? { n: 0 }
      : { n: total(all.map(({ n }) => n)), isSum: true },
  );
  const job = {
    mapper: Mapper,
    combiner,
    reducer: reducing((all) => total(all.map(({ n }) => n))),
  };
  expect((await failure(job, keyed([1, 2, 3].map((n) => ({ n }))))).message).toMatch(
    /^combiner: .* on parts/,
  );
});
