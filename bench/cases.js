const { IntWritable, Text } = require("mrmock/hadoop");
const { check } = require("./check");
const { contexts, jestFn, keys, METHODS, WORDS, writers } = require("./subjects");

// A case prepares its data, and returns the function to be timed. What that returns is kept alive
// while the heap is measured.

const ONE = new IntWritable(1);

function filled(library, count, keyOf) {
  const context = contexts[library]();
  for (let i = 0; i < count; i++) context.write(keyOf(i), ONE);
  return context;
}

function record(library, kind, count) {
  const context = contexts[library]();
  return () => (writers[kind](context, count), context);
}

/** Each of 1,000 keys is written 100 times. The first `count` of them are verified. */
function verify(library, kind, count) {
  const context = filled(library, 100_000, (i) => keys[kind](i % 1000));
  const { deepEqual, verify } = require(library);
  const check =
    library === "mrmock"
      ? (key) => verify(context).times(100).write(key, ONE)
      : (key) => verify(context.mocked.write(deepEqual(key), deepEqual(ONE))).times(100);
  return () => {
    for (let i = 0; i < count; i++) check(keys[kind](i));
  };
}

/** One thousand tests, each of ten writes of objects and three checks. */
function smallTest(library) {
  const { any, verify } = require("mrmock");
  const { expect } = require("expect");
  const checks = {
    mrmock(context) {
      verify(context).times(10).write(any(), any());
      verify(context).write("a", { name: WORDS[3], count: 3 });
      verify(context).never().write("a", { name: "other", count: 3 });
    },
    "jest.fn, cloning"({ record }) {
      expect(record).toHaveBeenCalledTimes(10);
      expect(record).toHaveBeenCalledWith("a", { name: WORDS[3], count: 3 });
      expect(record).not.toHaveBeenCalledWith("a", { name: "other", count: 3 });
    },
  };
  return () => {
    for (let i = 0; i < 1000; i++) {
      const context = contexts[library]();
      writers["plain object"](context, 10);
      checks[library](context);
    }
  };
}

function create(library, count) {
  const make =
    library === "mrmock"
      ? require("mrmock").mockContext
      : () => Object.fromEntries(METHODS.map((name) => [name, jestFn()]));
  return () => {
    for (let i = 0; i < count; i++) make();
  };
}

function wordCount(library, count) {
  const lines = Array.from({ length: count / 10 }, (_, line) => {
    const words = Array.from({ length: 10 }, (_, i) => WORDS[((line * 10 + i) * 7919) % 1000]);
    return [null, new Text(words.join(" "))];
  });
  const word = new Text();
  const mapper = (_, line, context) => {
    for (const token of line.toString().split(" ")) {
      word.set(token);
      context.write(word, ONE);
    }
  };
  const reducer = (key, values, context) => {
    let sum = 0;
    for (const value of values) sum += value.get();
    context.write(key, new IntWritable(sum));
  };
  if (library === "mrmock") {
    const { MapReduceDriver } = require("mrmock");
    return () => new MapReduceDriver(mapper, reducer).withAll(lines).run();
  }
  return () => {
    const pairs = [];
    const write = (key, value) => pairs.push([new Text(key), new IntWritable(value.get())]);
    for (const [, line] of lines) mapper(null, line, { write });
    pairs.sort((a, b) => a[0].compareTo(b[0]));
    const sums = [];
    for (const [key, value] of pairs) {
      if (sums.at(-1)?.[0].compareTo(key) !== 0) sums.push([key, 0]);
      sums.at(-1)[1] += value.get();
    }
    return sums;
  };
}

/** Work that a careless design makes quadratic. Each is given the package and a size. */
const scaling = {
  "countByKey, tuple keys": (m, n) => countByKey(m, n, keys.tuple),
  "countByKey, a user's Writable": (m, n) => countByKey(m, n, keys["user's Writable"]),
  "verifyWrites in any order": (m, n) => anyOrder(m, n, (i) => i, 0),
  "the same, with 5 matchers": (m, n) => anyOrder(m, n, (i) => i, 5),
  "the same, with 3 keys repeated": (m, n) => anyOrder(m, n, (i) => i % 3, 5),
  "the same, with a matcher in each value"(m, n) {
    const context = m.mockContext();
    for (let id = 0; id < n; id++) context.write(null, { id, p: id / 7 });
    const wanted = Array.from({ length: n }, (_, id) => [
      null,
      { id, p: m.closeTo(id / 7) },
    ]).reverse();
    return () => m.verifyWrites(context, wanted, { anyOrder: true });
  },
  "the same, with timestamps beside a float"(m, n) {
    const context = m.mockContext();
    const pairs = Array.from({ length: n }, (_, i) => [
      "k",
      i ? 1.7e12 + i : new m.FloatWritable(1.7e12),
    ]);
    for (const pair of pairs) context.write(...pair);
    return () => m.verifyWrites(context, pairs.toReversed(), { anyOrder: true });
  },
  "countByKey, keys that differ 9 levels down": (m, n) =>
    countByKey(m, n, (i) => Array.from({ length: 9 }).reduce((inner) => [inner], i)),
  "a counter for each word": (m, n) => () => {
    const context = m.mockContext();
    for (let i = 0; i < n; i++) context.getCounter("words", `word${i}`).increment();
  },
  "an inOrder chain"(m, n) {
    const context = filled("mrmock", n, (i) => keys.Text(i % 3));
    return () => {
      const order = m.inOrder(context);
      for (let i = 0; i < n; i++) order.verify(context).write(keys.Text(i % 3), m.greaterThan(0));
    };
  },
  "write and verify in turn": (m, n) => () => {
    const context = m.mockContext();
    for (let i = 1; i <= n; i++) {
      context.write("a", ONE);
      m.verify(context).times(i).write("a", m.any());
      m.verifyNoMoreInteractions(context);
    }
  },
  "during once per record": (m, n) => () => {
    const context = m.mockContext();
    for (let i = 0; i < n; i++)
      m.verify(m.during(context, () => context.write(i, ONE))).write(i, 1);
  },
  "runScript, with a key for ten rows"(_m, n) {
    const { runScript } = require("mrmock/netsuite");
    const results = Array.from({ length: n }, (_, id) => ({
      id,
      values: { customer: id % (n / 10), total: 1 },
    }));
    const script = {
      map: (context) => context.write(JSON.parse(context.value).values.customer, { total: 1 }),
      reduce: (context) => context.write(context.key, context.values.length),
    };
    return () => runScript(script, { results });
  },
  "a failure of verify"(m, n) {
    const context = filled("mrmock", n, keys.Text);
    return failing(() => m.verify(context).write("word", 1));
  },
  "a failure of verifyWrites"(m, n) {
    const context = filled("mrmock", n, (i) => keys.Text(i % 2 ? i : 0));
    const wanted = Array.from({ length: n }, (_, i) => [keys.Text(i % 4 ? 0 : -i), 1]);
    return failing(() => m.verifyWrites(context, wanted));
  },
};

function countByKey(m, n, keyOf) {
  const context = filled("mrmock", n, keyOf);
  return () => m.emissions(context).countByKey();
}

function anyOrder(m, n, numberOf, matchers) {
  const context = filled("mrmock", n, (i) => keys.Text(numberOf(i)));
  const wanted = Array.from({ length: n }, (_, i) => [
    i < matchers ? m.matches("word") : keys.Text(numberOf(n - 1 - i)),
    1,
  ]);
  return () => m.verifyWrites(context, wanted, { anyOrder: true });
}

function failing(action) {
  return () => require("node:assert").throws(action, { name: "VerificationError" });
}

const scale = (name, count) => scaling[name](require("mrmock"), count);

module.exports = { cases: { record, verify, smallTest, create, wordCount, check, scale }, scaling };
