import { emissions, mockEmit, verify } from "mrmock";
import { couchView } from "mrmock/couchdb";
import { failureOf, misuseOf } from "../support/helpers";

declare const emit;
const map = "function (doc) { emit(doc._id, 1); }";

function rowsOf(definition, ...docs) {
  const [view, mock] = [couchView(definition), mockEmit()];
  for (const doc of docs) view.map(doc, mock);
  return emissions(mock).pairs();
}

test.each<[string, any]>([
  [
    "a function",
    function named(doc) {
      emit(doc._id, 1);
    },
  ],
  ["an arrow", (doc) => emit(doc._id, 1)],
  [
    "a method",
    {
      map(doc) {
        emit(doc._id, 1);
      },
    }.map,
  ],
  ["text as saved on Windows", `\ufeff// function (x)\r\n\r\n${map}\r\n// end`],
  [
    "text after a helper",
    `const one = [1].map(function (n) { return n; })[0]\n${map.replace("1", "one")}`,
  ],
])("a map may be %s", (_, map) => {
  expect(rowsOf({ map }, { _id: "a" })).toEqual([["a", 1]]);
});

test("a view may have options", () => {
  expect(rowsOf({ map, options: { collation: "raw" } }, { _id: "a" })).toEqual([["a", 1]]);
});

test("deleted documents and design documents are skipped", () => {
  const docs = [{ _id: "a", _deleted: true }, { _id: "_design/b" }, { _id: "c" }];
  expect(rowsOf({ map }, ...docs)).toEqual([["c", 1]]);
});

test("a map has other arrays than its document and no console, and leaves the test's document unfrozen", () => {
  const doc = { tags: [] };
  const map = "(doc) => emit(doc.tags instanceof Array, typeof console)";
  expect(rowsOf({ map }, doc)).toEqual([[false, "undefined"]]);
  expect(Object.isFrozen(doc.tags)).toBe(false);
});

test("a map's globals last, and a reduce's do not", () => {
  const counting =
    "const step = 1; function () { n = typeof n === 'number' ? n + step : 1; emit(n); return n; }";
  expect(rowsOf({ map: counting }, {}, {}).map(([key]) => key)).toEqual([1, 2]);
  const view = couchView({ map, reduce: counting });
  expect([view.reduce([], []), view.reduce([], [])]).toEqual([1, 1]);
});

test("a reduce gets and gives JSON", () => {
  const view = couchView({ map, reduce: "(...args) => args[1].length ? args : undefined" });
  expect(view.reduce([["k", "a"]], [NaN])).toStrictEqual([[["k", "a"]], [null], false]);
  expect(view.reduce(null, [], true)).toBeNull();
});

test("a long result must be at most half of its input", () => {
  const view = couchView({ map, reduce: "(keys, values) => values[0]" });
  const reduce = (length, count) => () =>
    view.reduce(null, Array(count).fill("x".repeat(length)), true);
  expect(reduce(6000, 1)).toThrow(/reduce_overflow_error/);
  expect(reduce(6000, 3)).not.toThrow();
  expect(reduce(4000, 1)).not.toThrow();
});

const limit = 3;

test.each<[RegExp, () => unknown]>([
  [/needs a map/, () => couchView({} as any)],
  [/no field "reduse"/, () => couchView({ map, reduse: "_sum" } as any)],
  [
    /map does not compile: missing \)/,
    () => couchView({ map: "function (doc) { doc.a.map(function (x) { emit(x; }); }" }),
  ],
  [/reduce does not compile: _mean is not defined/, () => couchView({ map, reduce: "_mean" })],
  [/reduce does not compile: _top_3 is not/, () => couchView({ map, reduce: "_top_3;" })],
  [/reduce does not compile: _sum is not/, () => couchView({ map, reduce: " _sum" })],
  [/map does not compile/, () => couchView({ map: "function () {}); emit(1); (function () {}" })],
  [
    /map must end with a nameless function/,
    () => couchView({ map: "function a() {} function b() {}" }),
  ],
  [/map threw .* limit is not defined\n.*closure/, () => rowsOf({ map: () => emit(limit) }, {})],
  [
    /reduce threw .* require is not defined/,
    () => couchView({ map, reduce: "() => require('a')" }).reduce([], []),
  ],
  [
    /ctx_1 is not defined\n.*Do not import emit.*declare/,
    () => rowsOf({ map: "() => (0, ctx_1.emit)(1)" }, {}),
  ],
  [
    /slug is not defined\n.*!code belongs to your upload tool/,
    () => rowsOf({ map: "function (doc) {\n// !code lib/slug.js\nemit(slug(doc)); }" }, {}),
  ],
  [/_sum is a built-in reduce/, () => couchView({ map, reduce: "_sum" }).reduce([], [])],
  [/only a map/, () => couchView({ map }).reduce([], [])],
  [/one document and an emit/, () => couchView({ map }).map([{}], mockEmit())],
])("bad input is named: %s", (message, action) => {
  expect(misuseOf(action)).toMatch(message);
});

test("a map cannot require a relative path", () => {
  const definition = { map: "() => require('./views/lib/a')", lib: { a: "" } };
  expect(() => rowsOf(definition, {})).toThrow(/Write require\("views\/lib\/name"\)/);
});

test("a module's text cannot end its own function", () => {
  const lib = { a: "}); emit(1); (function () {" };
  expect(() => rowsOf({ map: "() => require('views/lib/a')", lib }, {})).toThrow(
    /Unexpected token/,
  );
});

test("a failure names no line of the package as the place of a call", () => {
  const mock = mockEmit();
  couchView({ map }).map({ _id: "a" }, mock);
  expect(failureOf(() => verify(mock).emit("a", 2)).message).toContain("Closest other call: #1\n");
});

describe("a built-in reduce", () => {
  const stats = { sum: 3, count: 2, min: 1, max: 2, sumsqr: 5 };
  const mapping = (reduce, total) => () =>
    rowsOf({ map: "function (doc) { emit(doc.shop, doc.total); }", reduce }, { _id: "o7", total });

  test.each<[string, unknown]>([
    ["_sum", 5],
    ["_sum", [1, 2.5]],
    ["_sum", []],
    ["_sum", { a: 1, b: [1], c: { d: 2 } }],
    ["_stats", 5],
    ["_stats;", [1, 2]],
    ["_stats", { ...stats, note: "a" }],
    ["_stats", [stats, 1]],
    ["_count", "5"],
    ["_top_3", "5"],
    ["_approx_count_distinct\n", null],
  ])("%j takes %j", (reduce, total) => {
    expect(mapping(reduce, total)()).toEqual([[null, total]]);
  });

  test.each<[string, unknown]>([
    ...["_sum", "_stats", "_sum;"].flatMap((reduce) =>
      ["5", undefined, true, [1, "2"], [[1]], { a: "1" }].map((it): [string, unknown] => [
        reduce,
        it,
      ]),
    ),
    ["_sum", [{ a: 1 }]],
    ["_sum", { a: { b: null } }],
    ["_stats", { a: 1 }],
    ["_stats", { ...stats, min: null }],
  ])("%j makes the map throw for %j", (reduce, total) => {
    expect(mapping(reduce, total)).toThrow(
      /for the document "o7", but _(sum|stats) takes only a number/,
    );
  });

  test("says where a null may come from", () => {
    expect(mapping("_sum", undefined)).toThrow(/the value null .* A missing field/);
    expect(mapping("_sum", "5")).toThrow(/the value "5" .* any of these\.$/);
  });

  test("is no function that happens to have its name", () => {
    const { _sum } = {
      _sum(_keys, values) {
        return values.length;
      },
    };
    expect(couchView({ map, reduce: _sum }).reduce(null, [5, 5])).toBe(2);
  });
});

test("a named function is told to stand in parentheses, and then runs", () => {
  const named = "function map(doc) { emit(doc._id, 1); }";
  expect(misuseOf(() => couchView({ map: named }))).toContain('parentheses: "(function map(');
  expect(rowsOf({ map: `(${named})` }, { _id: "a" })).toEqual([["a", 1]]);
});
