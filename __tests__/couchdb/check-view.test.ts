import fc from "fast-check";
import { UsageError, validateUsage } from "mrmock";
import { checkView, couchView } from "mrmock/couchdb";
import { misuseOf } from "../support/helpers";
import { percentOfRuns } from "../support/runs";

const map = "function (doc) { emit(doc.key, doc.n); }";
const viewOf = (body) =>
  couchView({ map, reduce: `function (keys, values, rereduce) { ${body} }` });
const docs = Array.from({ length: 200 }, (_, i) => ({
  _id: `d${i}`,
  key: ["a", i % 7],
  n: (i * i) / 10,
}));
const failure = (checking) =>
  checking.then(
    () => Promise.reject(new Error("checkView passed")),
    (error) => error,
  );

test.each([
  ["a count", "rereduce", "return values.length"],
  ["a mean", "rereduce", "return sum(values) / values.length"],
  ["a read of keys", "rereduce", "return keys.length"],
  ["a result of another shape", "rereduce", "return { total: sum(values) }"],
  [
    "knowing its own results by instanceof",
    "rereduce",
    "return [sum(values.map((v) => (v instanceof Array ? v[0] : 1)))]",
  ],
  ["a list of lists", "rereduce", "return values"],
  ["the first value", "value order", "return values[0]"],
  ["a random number", "repetition", "return Math.random()"],
])("%s fails as %s, with three documents that fail again", async (_, cause, body) => {
  const error = await failure(checkView(viewOf(body), docs));
  expect(error.message).toMatch(new RegExp(`^${cause}: [^]*3 documents`));
  expect(`${error.message} ${error.cause?.stack.split("\n    at")[0]}`).not.toMatch(
    /hadoop|combiner|mapper|reducer|record|job/i,
  );
  expect(docs).toEqual(expect.arrayContaining(error.input));
  expect((await failure(checkView(viewOf(body), error.input))).message).toMatch(
    new RegExp(`^${cause}`),
  );
});

test("the failure speaks of the view", async () => {
  const three = ["a", "b", "c"].map((_id) => ({ _id, key: "k", n: 1 }));
  expect((await failure(checkView(viewOf("return values.length"), three))).message)
    .toMatchInlineSnapshot(`
   "rereduce: the output changes at group level 1 when reduce is given its own results (seed 1).

   For the key "k", the plain run wrote
     3
   and this run wrote
     1
   The relative difference is 0.67.

   It shows with 3 documents of the input, which error.input has:
     #1 { _id: "a", key: "k", n: 1 }
     #2 { _id: "b", key: "k", n: 1 }
     #3 { _id: "c", key: "k", n: 1 }

   CouchDB reduces parts of a group, and then calls reduce(null, results, true). There, keys is null, and each value is an earlier result that may stand for many rows."
  `);
});

test.each([
  "return sum(values)",
  "return rereduce ? sum(values) : keys.length",
  "return Math.max.apply(null, values)",
  "return rereduce ? [sum(values.map((v) => v[0])), sum(values.map((v) => v[1]))] : [sum(values), values.length]",
])("a sound reduce passes, with floats and any keys: %s", async (body) => {
  const doc = fc.record({
    _id: fc.uuid(),
    key: fc.constantFrom(null, 1, "a", ["a", 1], ["a", 2], { a: 1 }),
    n: fc.oneof(
      fc.constantFrom(0.1, 0.2, -0.3),
      fc.integer().map((n) => n / 100),
    ),
  });
  const view = viewOf(body);
  const property = fc.asyncProperty(
    fc.array(doc, { minLength: 3, maxLength: 25 }),
    fc.nat(),
    (all, seed) => checkView(view, all, { seed }),
  );
  await fc.assert(property, percentOfRuns(5));
});

describe.each([3, 30, 300])("on %d sorted documents", (length) => {
  const sorted = (sign) =>
    Array.from({ length }, (_, i) => ({ _id: `d${i}`, key: "k", n: 1000 + sign * i }));
  const seeds = Array.from({ length: 20 }, (_, i) => i + 1);
  const picking = (index) => viewOf(`return rereduce ? values[${index}] : Math.max(...values)`);

  test.each([
    ["last", "values.length - 1", 1, "rereduce and value order"],
    ["first", "0", -1, "rereduce and value order"],
    ["last", "values.length - 1", -1, "rereduce"],
    ["first", "0", 1, "rereduce"],
  ])("a rereduce that takes its %s value fails: %#", async (_, index, sign, causes) => {
    for (const seed of seeds) {
      const error = await failure(checkView(picking(index), sorted(sign), { seed }));
      expect(error.message).toMatch(new RegExp(`^${causes}: [^]*3 documents`));
      expect(error.message).not.toMatch(/hadoop|combiner|mapper|reducer|record|job/i);
    }
  });

  const merged = "var all = rereduce ? [].concat.apply([], values) : values;";
  test.each([
    ["a sum", "return sum(values)"],
    ["a sum of fractions", "return sum(rereduce ? values : values.map((n) => n / 7))"],
    ["a count", "return rereduce ? sum(values) : values.length"],
    ["a maximum", "return Math.max.apply(null, values)"],
    [
      "a mean with its count",
      `var parts = rereduce ? values : values.map((n) => ({ mean: n / 3, count: 1 }));
       var count = sum(parts.map((it) => it.count));
       return { mean: sum(parts.map((it) => it.mean * it.count)) / count, count }`,
    ],
    ["a top three", `${merged} return all.sort((a, b) => b - a).slice(0, 3)`],
    ["a range", `${merged} return [Math.min(...all), Math.max(...all)]`],
    [
      "a histogram",
      `var counts = {};
       for (var part of rereduce ? values : values.map((n) => ({ [n % 5]: 1 })))
         for (var bin in part) counts[bin] = (counts[bin] || 0) + part[bin];
       return counts`,
    ],
    [
      "the latest by a date",
      `var all = rereduce ? values : values.map((n, i) => ({ at: new Date(n * 1e9).toJSON(), id: keys[i][1] }));
       return all.reduce((a, b) => (a.at > b.at ? a : b))`,
    ],
    ["distinct digits", `${merged} return [...new Set(all.map((n) => n % 10))].sort()`],
    ["a flag for all", "return values.every((it) => (rereduce ? it : it > 1001))"],
  ])("%s passes", async (_, body) => {
    await checkView(viewOf(body), sorted(1), { seed: fc.readConfigureGlobal().seed });
  });
});

test("a failure that needs the rereduce and another order names both", async () => {
  const view = viewOf("return rereduce ? values.pop() : Math.max(...values)");
  const { message } = await failure(checkView(view, docs));
  expect(message).toContain(
    "when reduce is given its own results and the values come in another order",
  );
  expect(message).toMatch(/CouchDB reduces parts.*\nCouchDB gives reduce/);
});

test("the level is the finest with three rows, unless it is given", async () => {
  const levelOf = async (keys, options?) => {
    const input = keys.map((key) => ({ key }));
    const { message } = await failure(checkView(viewOf("return values.length"), input, options));
    return /level (\d)/.exec(message)![1];
  };
  const same = Array(3).fill([1, 1]);
  expect(await levelOf(same)).toBe("2");
  expect(await levelOf([1, 2, 3].map((day) => [1, day]))).toBe("1");
  expect(await levelOf(["a", "b", "c"])).toBe("0");
  expect(await levelOf(same, { groupLevel: 0 })).toBe("0");
});

test("normalize lets a list come in any order", async () => {
  const view = viewOf("return rereduce ? [].concat.apply([], values) : values");
  await expect(checkView(view, docs)).rejects.toThrow(/^value order[^]*normalize/);
  await checkView(view, docs, { normalize: (list: number[]) => list.sort() });
});

test.each<any[]>([
  [/^No group has three rows[^\n]*$/, viewOf("return 1"), docs.slice(0, 2)],
  [/^No group has three rows/, viewOf("return 1"), []],
  [/built-in/, couchView({ map, reduce: "_count" }), []],
  [/couchView/, { map }, docs],
  [/groupLevel cannot be -1/, viewOf("return 1"), docs, { groupLevel: -1 }],
  [/^The view's reduce threw.*limit is not defined\n[^\n]*$/, viewOf("return limit"), docs],
])("bad input is named: %s", async (message, view, input, options = {}) => {
  const error = await failure(checkView(view, input, options));
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test("a check that is not awaited fails the test", async () => {
  const checking = checkView(viewOf("return 1"), docs.slice(0, 3));
  expect(misuseOf(validateUsage)).toMatch(/checkView\(\) at .* await/);
  await checking;
});
