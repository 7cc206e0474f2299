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
  [/reduce does not compile: _summ is not defined/, () => couchView({ map, reduce: "_summ" })],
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
