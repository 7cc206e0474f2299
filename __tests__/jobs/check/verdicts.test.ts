import { checkJob, Mapper, UsageError } from "mrmock";
import { RunComparer } from "../../../src/jobs/check/run-comparer";
import { failure, reducing, sum } from "../../support/checking";

const keyed = (values) => values.map((value) => ["k", value]);
const withKeys = (keys) => keys.map((key) => [key, 1]);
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

test.each([
  ["no reducer", {}],
  ["0 reducers", { reducer: sum, numReduceTasks: 0 }],
])("a job with %s need not give its combiner work", async (_, fields) => {
  await passes({ mapper: Mapper, combiner: sum, ...fields }, keyed([1]));
});

test("the combiner is checked on what two paths wrote for one key", async () => {
  const error = await failure(
    { ...summing, combiner: reducing((all) => all[0]) },
    { a: keyed([1]), b: keyed([1]) },
  );
  expect(error.message).toMatch(/^combiner: .* outputs of several map tasks/);
});

describe("a job with a grouping comparator and 2 reducers", () => {
  const input = withKeys([
    ["a", 0],
    ["a", 1],
  ]);
  const job = {
    ...summing,
    numReduceTasks: 2,
    keyGroupingComparator: (a, b) => a[0].localeCompare(b[0]),
  };
  const bySecond = (key) => key[1];
  const SPLIT = /^reducers: the group of the key \[ "a", 0 \] goes to more than one reducer/;

  test("fails if the hash splits its only group", async () => {
    expect((await failure(job, input)).message).toMatch(SPLIT);
  });

  test("fails if its partitioner splits one of several groups", async () => {
    const more = [...input, ...withKeys([["b", 0]])];
    expect((await failure({ ...job, partitioner: bySecond }, more)).message).toMatch(SPLIT);
  });

  test("passes if it calls all keys equal and has a partitioner", async () => {
    await passes({ ...job, keyGroupingComparator: () => 0, partitioner: bySecond }, input);
  });
});

test("a job without a grouping comparator may spread one key over its reducers", async () => {
  const job = { ...summing, numReduceTasks: 2, partitioner: (_key, value) => value };
  await passes(job, [...keyed([0, 1]), ["other", 0]]);
});

describe("the advice for a reducer that needs all keys", () => {
  class Numbering {
    count = 0;
    reduce(key, _values, context) {
      context.write(key, this.count++);
    }
  }

  test.each([
    ["plain keys", {}, false],
    ["a partitioner", { partitioner: (key, _value, count) => key % count }, true],
    ["a grouping comparator", { keyGroupingComparator: (a, b) => a - b }, true],
  ])("with %s speaks of a partitioner or not", async (_, fields, doesSpeak) => {
    const job = { mapper: Mapper, reducer: Numbering, ...fields };
    const { message } = await failure(job, withKeys([1, 2]));
    expect(message).toMatch(/^reducers/);
    expect(message.includes("need a partitioner")).toBe(doesSpeak);
  });
});

test("a plain change is reported before an earlier one that may be rounding", async () => {
  class Numbering {
    count = 0;
    reduce(key, [first]: any, context) {
      context.write(key, 100 * this.count++ + 1.5 + first * 1e-7);
    }
  }
  const input = [
    [1, 0.25],
    [1, 0.5],
    [2, 0.25],
  ];
  const { message } = await failure({ mapper: Mapper, reducer: Numbering }, input);
  expect(message).toMatch(/^reducers/);
  expect(message).not.toMatch(/may be rounding/);
});

test("an error's cause is what the job threw, and a changed output has none", async () => {
  const picky = reducing(([first]) => {
    if (first === 2) throw new Error("not first");
    return first;
  });
  const thrown = await failure({ mapper: Mapper, reducer: picky }, keyed([1, 2]));
  const changed = await failure({ mapper: Mapper, reducer: picky }, keyed([1, 3]));
  expect(thrown.cause.message).toMatch(/not first/);
  expect("cause" in changed).toBe(false);
});

describe("an order of keys", () => {
  const messageFor = async (keyOrderComparator, keys) =>
    (await failure({ ...summing, keyOrderComparator }, withKeys(keys))).message;

  test("must give swapped keys the opposite sign", async () => {
    const neverBelow = (a, b) => (a === b ? 0 : 1);
    expect(await messageFor(neverBelow, [1, 2])).toMatch(/^key order: .* contradicts itself/);
  });

  test("must not put each of two keys before the other", async () => {
    const neverAbove = (a, b) => (a === b ? 0 : -1);
    expect(await messageFor(neverAbove, [1, 2])).toMatch(/^key order: .* contradicts itself/);
  });
});

test("when one variation is asked for, no other is tried", async () => {
  const job = { mapper: Mapper, reducer: reducing(([first]) => first) };
  const records = [1, 2, 3].map((number) => ({ key: "k", value: number, path: "input", number }));
  const sample = { job, paths: ["input"], records };
  const comparer = await RunComparer.of(sample, { seed: 1 });
  expect((await comparer.findFault([["value order"]]))?.variation?.id).toBe("reverse");
  expect(await comparer.findFault([["value order"]], "no such run")).toBeUndefined();
});
