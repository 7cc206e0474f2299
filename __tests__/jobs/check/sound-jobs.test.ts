// Jobs that are right on a cluster, whatever it does. None may raise an alarm.

import * as m from "mrmock";
import * as secondarySort from "../../../examples/secondary-sort/job";
import { job as wordCount } from "../../../examples/word-count/job";
import { reducing, sum, total } from "../../support/checking";

const { Mapper, Text } = m;
const float = (n) => new m.FloatWritable(n);
const range = (length) => [...Array(length).keys()];
const scattered = (i) => (Math.imul(i + 1, 0x9e3779b1) >>> 8) / 2 ** 24;

// Inputs, by their number of records.
const pairsOf = (valueAt) => (length) => range(length).map((i) => [`k${i % 7}`, valueAt(i)]);
const counts = pairsOf((i) => i % 11);
const prices = pairsOf((i) => 200 * scattered(i) - 50);
const floats = (scale) => pairsOf((i) => float(scale * scattered(i)));
const scores = (length) => range(length).map((i) => [`user${i}`, i % 9]);
const linesOf = (lineAt) => (length) => range(length).map((i) => [i, new Text(lineAt(i))]);
const sentences = linesOf((i) => `w${i % 5} w${i % 3} w${i % 13}`);

/** The orders are of the last users, so that no start of the input has both partners. */
function usersAndOrders(length) {
  const users = range(length / 2).map((id) => [id, `name${id}`]);
  const orders = range(length / 2).map((i) => [length / 2 - 1 - (i % 9), 10 + i]);
  return { users, orders };
}
const inOnePath = (length) => Object.values(usersAndOrders(length)).reverse().flat();

const taggedJoin = {
  mapper: (id, value, context) => context.write([id, typeof value === "string" ? 0 : 1], value),
  reducer([id], values, context) {
    const [name, ...orders] = values;
    if (orders.length > 0) context.write(id, `${name}: ${total(orders)}`);
  },
  keyGroupingComparator: (a, b) => a[0] - b[0],
  partitioner: ([id], _value, n) => id % n,
};
const sumOfOrders = (key, values, context) =>
  key[1] === 1 ? sum(key, values, context) : context.write(key, [...values][0]);

const bufferedJoin = (keepsAll) => ({
  mappers: {
    users: (id, name, context) => context.write(id, { name }),
    orders: (id, amount, context) => context.write(id, { amount }),
  },
  reducer(_id, values, context) {
    const all = [...values];
    const { name } = all.find((it) => it.name);
    const orders = all.filter((it) => it.amount);
    for (const { amount } of orders) context.write(name, amount);
    if (keepsAll && orders.length === 0) context.write(name, null);
  },
});

const best = (pairs) => pairs.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 3);
const topThree = (write) =>
  class {
    kept: any[] = [];
    map(name, score) {
      this.kept = best([...this.kept, [name, score]]);
    }
    reduce(name, values) {
      for (const score of values) this.map(name, score);
    }
    cleanup(context) {
      for (const pair of this.kept) write(context, pair);
    }
  };
const TopByName = topThree((context, pair) => context.write(...pair));
const TopUnderOneKey = topThree((context, pair) => context.write("top", pair));
const writesBest = (key, values, context) =>
  best([...values]).forEach((pair) => context.write(key, pair));

const addingUp = (wrap, round = Number) =>
  class {
    sums = new Map();
    map(key, n) {
      this.sums.set(key, round((this.sums.get(key) ?? 0) + Number(n)));
    }
    cleanup(context) {
      for (const [key, n] of this.sums) context.write(key, wrap(n));
    }
  };
const floatSum = (wrap) => (key, values, context) =>
  context.write(key, wrap(Array.from(values, Number).reduce((a, b) => Math.fround(a + b))));
const floatJob = (wrap) => ({ mapper: Mapper, combiner: floatSum(float), reducer: floatSum(wrap) });

const sumsOfColumns = reducing((all) => [0, 1].map((at) => total(all.map((it) => it[at]))));
const max = reducing((all) => Math.max(...all));
const distinct = (key, _values, context) => context.write(key, 1);
const wordsOf = (line) => line.toString().split(" ");

class RelativeFrequency {
  all = 0;
  reduce([word, next], values, context) {
    const count = total([...values]);
    if (next === null) this.all = count;
    else context.write(`${word} ${next}`, count / this.all);
  }
}

class Ranks {
  rank = 0;
  reduce(key, _values, context) {
    context.write(key, ++this.rank);
  }
}

const JOBS: [string, any, (length: number) => any][] = [
  ["a tagged join", taggedJoin, usersAndOrders],
  ["a tagged join of one path", taggedJoin, inOnePath],
  ["a tagged join with a combiner", { ...taggedJoin, combiner: sumOfOrders }, usersAndOrders],
  ["the same of one path", { ...taggedJoin, combiner: sumOfOrders }, inOnePath],
  ["an inner join", bufferedJoin(false), usersAndOrders],
  ["an outer join with 3 reducers", { ...bufferedJoin(true), numReduceTasks: 3 }, usersAndOrders],
  [
    "a top-N with one reducer",
    { mapper: TopByName, reducer: TopByName, numReduceTasks: 1 },
    scores,
  ],
  [
    "a top-N under one key",
    { mapper: TopUnderOneKey, combiner: writesBest, reducer: writesBest },
    scores,
  ],
  [
    "a top-N of each key",
    { mapper: Mapper, reducer: reducing((all) => all.sort().slice(0, 3)) },
    counts,
  ],
  ["a rank with one reducer", { mapper: Mapper, reducer: Ranks, numReduceTasks: 1 }, scores],
  ["a sum of doubles", { mapper: Mapper, combiner: sum, reducer: sum }, prices],
  ["a sum of floats", floatJob(float), floats(100)],
  ["a sum of floats in the millions, as a double", floatJob(Number), floats(2e5)],
  ["a larger one, in a text", floatJob((n) => new Text(`${n}`)), floats(2e6)],
  [
    "a mean from sums and counts",
    {
      mapper: (key, n, context) => context.write(key, [n, 1]),
      combiner: sumsOfColumns,
      reducer: reducing((all) => total(all.map(([n]) => n)) / total(all.map(([, n]) => n))),
    },
    prices,
  ],
  ["a maximum", { mapper: Mapper, combiner: max, reducer: max }, prices],
  ["a median", { mapper: Mapper, reducer: reducing((all) => all.sort()[all.length >> 1]) }, counts],
  ["distinct keys", { mapper: Mapper, combiner: distinct, reducer: distinct }, counts],
  [
    "counts that the mapper adds up",
    { mapper: addingUp(Number), combiner: sum, reducer: sum },
    counts,
  ],
  ["doubles that the mapper adds up", { mapper: addingUp(Number), reducer: sum }, prices],
  [
    "floats that the mapper adds up",
    { ...floatJob(float), mapper: addingUp(float, Math.fround) },
    floats(100),
  ],
  ["word count", wordCount, sentences],
  ["a secondary sort", secondarySort.job, linesOf((i) => `${1900 + (i % 5)} ${(i * 7) % 31}`)],
  [
    "an inverted index",
    {
      mapper: (id, line, context) => wordsOf(line).forEach((word) => context.write(word, id)),
      reducer: reducing((ids) => [...new Set(ids)].sort()),
    },
    sentences,
  ],
  [
    "an order inversion",
    {
      mapper(_id, line, context) {
        const [word, next] = wordsOf(line);
        context.write([word, null], 1);
        context.write([word, next], 1);
      },
      combiner: sum,
      reducer: RelativeFrequency,
      partitioner: ([word], _value, n) => word.charCodeAt(1) % n,
    },
    sentences,
  ],
  [
    "keys [shop, day], partitioned by shop and ordered by day alone",
    {
      mapper: (_key, n, context) => context.write([n % 3, n % 5], n),
      reducer: (key, values, context) => context.write(key, total([...values])),
      keyOrderComparator: (a, b) => a[1] - b[1],
      partitioner: ([shop]) => shop,
      numReduceTasks: 3,
    },
    counts,
  ],
  [
    "keys that tie, with a reducer that passes its values on",
    {
      mapper: (key, n, context) => context.write([key, n], n),
      reducer: m.Reducer,
      keyOrderComparator: (a, b) => a[1] - b[1],
      numReduceTasks: 3,
    },
    counts,
  ],
  ["a map-only filter", { mapper: (key, n, context) => n > 3 && context.write(key, n) }, counts],
];

describe.each([20, 60, 400])("on %i records", (length) => {
  test.each(JOBS)("%s passes", async (_, job, inputOf) => {
    const seed = Number(process.env.SEED ?? 1);
    await expect(m.checkJob(job, inputOf(length), { seed })).resolves.toBeUndefined();
  });
});

test.each([{}, { combiner: sumOfOrders }])(
  "a tagged join passes with 101 users and two orders of the last, with %j",
  async (fields) => {
    const users = range(101).map((id) => [id, `name${id}`] as const);
    const orders = [5, 7].map((amount) => [100, amount] as const);
    await expect(
      m.checkJob({ ...taggedJoin, ...fields }, { users, orders }),
    ).resolves.toBeUndefined();
  },
);
