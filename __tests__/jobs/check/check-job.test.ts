import { checkJob, Mapper, UsageError, validateUsage } from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";
import { misuseOf } from "../../support/helpers";

const input: [string, number][] = [
  ["a", 1],
  ["b", 5],
  ["a", 2],
  ["c", 4],
  ["a", 9],
  ["b", 7],
];
const first = reducing(([one]) => one);

test("a mistyped field and a missing await are rejected", async () => {
  await expect(checkJob({ mapper: Mapper, combinor: sum } as any, input)).rejects.toThrow(
    /no field "combinor"/,
  );
  const checking = checkJob({ mapper: Mapper, reducer: sum }, input);
  expect(misuseOf(validateUsage)).toMatch(/checkJob\(\) at .* await/);
  await checking;
});

test("input may be given for each path, and the order of values varies across paths", async () => {
  const mapper = (key, value, context) =>
    context.write(key, [context.getInputSplit().getPath(), value]);
  const files = {
    users: [[1, "ann"]],
    orders: [
      [1, "pen"],
      [2, "ink"],
    ],
  } as const;
  await expect(checkJob({ mapper, reducer: first }, files)).rejects.toThrow(
    /^value order[^]*users[^]*orders/,
  );
  await checkJob({ mapper, reducer: reducing((all) => all.sort()) }, files);
  await expect(checkJob({ mapper }, files, { sead: 1 } as any)).rejects.toThrow(/no option "sead"/);
});

test("a job that writes nothing does not pass, and the message says where the records end", async () => {
  const returns = (_key, values) => total([...values]);
  await expect(checkJob({ mapper: Mapper, reducer: returns }, input)).rejects.toThrow(
    /wrote nothing.*The map wrote 6 records. Look at the reducer/,
  );
  await expect(checkJob({ mapper() {}, reducer: sum }, input)).rejects.toThrow(
    /wrote nothing.*The map wrote 0 records. Give it input that it keeps/,
  );
});

const keyed = (values) => values.map((value) => ["k", value] as const);
const summing = { mapper: Mapper, reducer: sum };
const passes = (job, input, options?) =>
  expect(checkJob(job, input, options)).resolves.toBeUndefined();

async function misuse(job, input, options?) {
  const error = await failure(job, input, options);
  expect(error).toBeInstanceOf(UsageError);
  return error.message;
}

describe("the options", () => {
  test.each([-0.1, Infinity, "0.1"])("do not take a tolerance of %p", async (tolerance) => {
    expect(await misuse(summing, keyed([1]), { tolerance })).toMatch(/tolerance/);
  });

  test("take a tolerance of 0, which allows no rounding", async () => {
    await passes(summing, keyed([1, 2]), { tolerance: 0 });
    const { message } = await failure(summing, keyed([0.1, 0.2, 0.3]), { tolerance: 0 });
    expect(message).toMatch(/^value order[^]*This may be rounding[^]*tolerance: 1e-12/);
  });

  test.each([
    ["returns nothing", () => {}],
    ["is async", (value) => Promise.resolve(value)],
  ])("do not take a normalize that %s", async (_, normalize) => {
    expect(await misuse(summing, keyed([1]), { normalize })).toMatch(/must return the value/);
  });
});

describe("the input", () => {
  test.each([[[]], [{}], [{ a: [] }]])("cannot be %j", async (input) => {
    expect(await misuse(summing, input)).toMatch(/needs some input/);
  });

  test("may be a plain object that is iterable", async () => {
    await passes(summing, { [Symbol.iterator]: () => keyed([1, 2]).values() });
  });

  test.each([null, 5])("cannot be %p", async (input) => {
    expect(await misuse(summing, input)).toMatch(/checkJob\(job, /);
  });

  test("gives no map task an empty part of a path that has records", async () => {
    class Strict {
      calls = 0;
      map(key, value, context) {
        this.calls++;
        context.write(key, value);
      }
      cleanup() {
        if (this.calls === 0) throw new Error("no records");
      }
    }
    await passes({ mapper: Strict, reducer: sum }, { a: keyed([1]), b: keyed([2]) });
  });
});

test("a mapper that got no input is not taken for checked, unless something else fails", async () => {
  const job = { mappers: { users: Mapper, orders: Mapper }, reducer: sum };
  const users = [1, 2].map((n) => ["k", n]);
  for (const input of [{ users }, { users, orders: [] }, { "a/users": users, "b/users": users }]) {
    const error = await failure(job, input);
    expect([error.name, error.message]).toEqual([
      "UsageError",
      expect.stringMatching(/"orders" got no input/),
    ]);
  }
  expect((await failure({ ...job, reducer: reducing(String) }, { users })).message).toMatch(
    /^value order/,
  );
});

test("a join that writes nothing without one side is told which that is", async () => {
  const job = { mappers: { users: Mapper, orders: Mapper }, reducer() {} };
  expect((await failure(job, { users: [[1, 1]] })).message).toMatch(/"orders" got no input/);
});

test("checkJob gives the job its cache files too", async () => {
  const mapper = (key, _value, context) =>
    context.getCacheFiles().forEach((path) => context.write(key, path));
  await expect(checkJob({ mapper, cacheFiles: ["a"] }, [[0, 0]])).resolves.toBeUndefined();
});
