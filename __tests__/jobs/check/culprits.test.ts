import fc from "fast-check";
import { checkJob, IntWritable, Mapper, MapWritable, Reducer, Text, UsageError } from "mrmock";
import { shrink } from "../../../src/jobs/check/shrink";
import { failure, reducing, sum, total } from "../../support/checking";

const count = reducing((all) => all.length);

/** Gives a blank user the name from the record before. */
class CarriesOver extends Mapper {
  last = "nobody";
  map(user, _value, context) {
    this.last = user || this.last;
    context.write(this.last, 1);
  }
}

class KeepsItsKey extends Reducer {
  rows: [Text, number][] = [];
  reduce(key, values) {
    this.rows.push([key, total([...values])]);
  }
  cleanup(context) {
    for (const row of this.rows) context.write(...row);
  }
}

class Ranks extends Reducer {
  rank = 0;
  reduce(key, _values, context) {
    context.write(key, ++this.rank);
  }
}

describe("one planted fault among hundreds of records", () => {
  let serial = 0;
  const mean = reducing((all) => total(all) / all.length);
  const asText = (key, value, context) => context.write(new Text(key), value);
  const stamps = (key, value, context) => context.write(key, key ? value : serial++);
  const records = fc.array(fc.tuple(fc.stringMatching(/^[a-h]{1,2}$/), fc.nat(99)), {
    minLength: 200,
    maxLength: 400,
    size: "max",
  });

  test.each<[string, any]>([
    ["repetition", { mapper: stamps, reducer: sum }],
    ["reuse", { mapper: asText, reducer: KeepsItsKey, numReduceTasks: 1 }],
    ["value order", { mapper: Mapper, reducer: reducing(([first]) => first) }],
    ["splits", { mapper: CarriesOver, reducer: sum }],
    ["reducers", { mapper: Mapper, reducer: Ranks }],
    ["combiner", { mapper: Mapper, reducer: mean, combiner: mean }],
  ])("is named as %s, with a few records that fail again", async (cause, job) => {
    const property = fc.asyncProperty(records, fc.nat(198), fc.nat(), async (given, at, seed) => {
      const error = await failure(job, given.toSpliced(at + 1, 0, ["", 1]), { seed });
      expect(error.message).toMatch(new RegExp(`^${cause}: `));
      expect(error.input.length).toBeLessThanOrEqual(5);
      expect((await failure(job, error.input, { seed })).message).toMatch(
        new RegExp(`^${cause}: `),
      );
    });
    await fc.assert(property, { numRuns: 5, endOnFailure: true });
  });
});

test.each([1000, 2000])("a blank among %d records is shown with one before it", async (length) => {
  const input = Array.from({ length }, (_, i) => [i === 637 ? "" : `user${i % 5}`, i]);
  const error = await failure({ mapper: CarriesOver, reducer: sum }, input);
  expect(error.input).toEqual([expect.anything(), ["", 637]]);
  expect(error.message).toMatch(/^splits[^]*2 records[^]*#638 \("", 637\)/);
});

test("error.input has the form that was passed", async () => {
  const users = [[new Text("k"), "ann"]];
  const orders = [
    [new Text("other"), "ink"],
    [new Text("k"), "pen"],
  ];
  const job = { mappers: { users: Mapper, orders: Mapper }, reducer: reducing(String) };
  const error = await failure(job, { users, orders });
  expect(error.input).toEqual({ users, orders: [orders[1]] });
  expect(error.message).toContain('#2 of orders: (Text("k"), "pen")');
});

test("the entry that differs in a long Map is named", async () => {
  const table = ([first]) =>
    new Map(Array.from({ length: 30 }, (_, i) => [`e${i}`, i === 17 ? first : 0]));
  const input = [1, 2].map((n) => ["k", n]);
  const error = await failure({ mapper: Mapper, reducer: reducing(table) }, input);
  expect(error.message).toContain('at get("e17") is 2');
});

describe("a combiner that never gets two values of one key", () => {
  const job = { mapper: Mapper, reducer: count, combiner: count };

  test("is not taken for checked", async () => {
    const error = await failure(job, Object.entries({ a: 1, b: 1 }));
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(/never got two values/);
  });

  test("needs only one key that comes twice", async () => {
    const input = ["a", "b", "a"].map((key) => [key, 1] as const);
    await expect(checkJob({ ...job, reducer: sum, combiner: sum }, input)).resolves.toBeUndefined();
  });
});

test("a reducer that copies the key that it keeps is sound", async () => {
  class Copies extends KeepsItsKey {
    reduce(key, values) {
      super.reduce(new Text(key), values);
    }
  }
  const input = ["a", "z", "z"].map((key) => [new Text(key), 1] as const);
  await checkJob({ mapper: Mapper, reducer: Copies }, input);
  expect((await failure({ mapper: Mapper, reducer: KeepsItsKey }, input)).message).toMatch(
    /^reuse/,
  );
});

test("normalize lets a list come in any order, but not with other items", async () => {
  const input = [1, 2, 3].map((n) => ["k", n] as const);
  const options = { normalize: (list: any) => list.sort() };
  const [all, firstTwo] = [(list) => list, (list) => list.slice(0, 2)].map((pick) => ({
    mapper: Mapper,
    reducer: reducing(pick),
  }));
  expect((await failure(all, input)).message).toMatch(/^value order[^]*normalize/);
  await checkJob(all, input, options);
  expect((await failure(firstTwo, input, options)).message).toMatch(/^value order/);
  expect(await failure(all, input, { normalize() {} })).toBeInstanceOf(UsageError);
});

describe("advice", () => {
  class SumsInCleanup extends Mapper {
    sum = 0;
    map() {
      this.sum++;
    }
    cleanup(context) {
      context.write("k", this.sum);
    }
  }
  const input = [1, 2].map((n) => ["k", n]);

  test("for splits names the reducer too, if there is one", async () => {
    const { message } = await failure({ mapper: SumsInCleanup, reducer: count }, input);
    expect(message).toMatch(/^splits[^]*mapper[^]*reducer/);
    expect((await failure({ mapper: SumsInCleanup }, input)).message).not.toMatch(/reducer/);
  });

  test.each<[string, (word, other) => unknown, boolean]>([
    ["arrays", (word, other) => [word, other], true],
    ["texts with a separator", (word, other) => new Text(`${word} ${other}`), true],
    ["words", (word, other) => new Text(word + other), false],
  ])(
    "for reducers names the partitioner if the keys are composite: %s",
    async (_, keyOf, isNamed) => {
      const mapper = (word, other, context) =>
        ["0", other].forEach((it) => context.write(keyOf(word, it), 1));
      class Shares extends Reducer {
        all;
        reduce(key, ones, context) {
          if (String(key).endsWith("0")) this.all = [...ones];
          else context.write(key, [...ones].length / this.all.length);
        }
      }
      const { message } = await failure({ mapper, reducer: Shares }, [
        ["a", "b"],
        ["a", "c"],
      ]);
      expect([message.slice(0, 8), /partitioner/.test(message)]).toEqual(["reducers", isNamed]);
    },
  );

  test("says that a reducer returned its result", async () => {
    const reducer = (_key, values) => total([...values]);
    expect((await failure({ mapper: Mapper, reducer }, input)).message).toMatch(/returned/);
  });

  test("for an instance shows the class to pass", async () => {
    const error = await failure({ mapper: new SumsInCleanup() }, input);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain("class extends SumsInCleanup { constructor()");
  });
});

test("stripes run the mapper only where the splits or the objects change", async () => {
  let calls = 0;
  const mapper = (_key, word, context) => {
    calls++;
    const stripe = new MapWritable();
    stripe.put(new Text(word), new IntWritable(1));
    context.write("k", stripe);
  };
  const reducer = (key, [stripe], context) => context.write(key, stripe);
  await checkJob({ mapper, reducer, combiner: reducer }, Array(200).fill([0, "a"]));
  // The first 100 records are also checked alone, with more cuts.
  expect(calls).toBeLessThanOrEqual(200 * 7 + 100 * 16);
});

test("shrinking keeps just the items that a fault needs", async () => {
  const needs = fc.uniqueArray(fc.nat(499), { minLength: 1, maxLength: 3 });
  const all = [...Array(500).keys()];
  const property = fc.asyncProperty(needs, async (needed) => {
    const { items } = await shrink({ items: all, fault: true }, async (rest) =>
      needed.every((item) => rest.includes(item)) ? true : undefined,
    );
    expect(items).toEqual(needed.toSorted((a, b) => a - b));
  });
  await fc.assert(property);
});

test("a slow clock is named as repetition, whichever run first sees it tick", async () => {
  for (const tick of [3, 4, 9]) {
    let calls = 0;
    const reducer = reducing(() => (++calls < tick ? "before" : "after"));
    const { message } = await failure({ mapper: Mapper, reducer }, [["k", 1]]);
    expect(message).toMatch(/^repetition/);
  }
});

test.each([0, -1])(
  "a combiner that keeps value %d is found when that is the maximum",
  async (at) => {
    const reducer = reducing((all) => Math.max(...all));
    const job = { mapper: Mapper, combiner: reducing((all) => all.at(at)), reducer };
    const input = [9, 3, 2, 1].map((n) => ["k", n]);
    expect((await failure(job, at ? input.reverse() : input)).message).toMatch(/^combiner/);
  },
);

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

test("a comparator that forgets a field is named beside the order of values", async () => {
  const job = { mapper: Mapper, reducer: sum, keyOrderComparator: (a, b) => a[0] - b[0] };
  const pairs = ["a", "b"].map((name) => [[1, name], 1]);
  expect((await failure(job, pairs)).message).toMatch(
    /^value order[^]*"a" \] and \[ 1, "b" \] compare as 0/,
  );
  const twice = [1, 2].map((n) => [[1, "a"], n]);
  expect((await failure({ ...job, reducer: reducing(String) }, twice)).message).not.toMatch(
    /compare as 0/,
  );
});
