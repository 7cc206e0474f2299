import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import ts from "typescript";
import { ArrayWritable, BytesWritable, IntWritable, LongWritable, MapWritable, Text } from "mrmock";
import * as equality from "../../../src/core/values/compare";
import { keyOf } from "../../../src/core/values/lookup/key";
import { restore } from "../../../src/core/values/restore";
import { Bean, misuseOf, snapshot } from "../../support/helpers";

const copy = (value): any => restore(snapshot(value));
const same = (a, b) => equality.same(snapshot(a), snapshot(b));
const hash = (value) => keyOf(snapshot(value));

class Point {
  constructor(public x) {}
}

const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.anything({
      maxDepth: 1,
      withBigInt: true,
      withDate: true,
      withTypedArray: true,
      withSparseArray: true,
      withBoxedValues: true,
    }),
    fc.uint8Array().map((bytes) => new Text(bytes)),
    fc.uint8Array().map((bytes) => new BytesWritable(bytes)),
    fc.integer().map((n) => new LongWritable(n)),
    fc.tuple(fc.string(), fc.float()).map(([name, weight]) => new Bean(name, weight)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(tie("value"), { maxLength: 3 }).map((items) => new Set(items)),
    fc.array(fc.tuple(tie("value"), tie("value")), { maxLength: 3 }).map((pairs) => new Map(pairs)),
    fc.dictionary(fc.constantFrom("a", "b", "__proto__"), tie("value")),
    tie("value").map((x) => new Point(x)),
  ),
}));

function objectsIn(value, found = new Set()) {
  if (typeof value !== "object" || value === null || found.has(value)) return found;
  found.add(value);
  const members = value instanceof Map || value instanceof Set ? [...value.entries()].flat() : [];
  for (const part of [...Object.values(value), ...members]) objectsIn(part, found);
  return found;
}

test("a copy equals its original, and shares nothing mutable with it", () => {
  fc.assert(
    fc.property(values, (value) => {
      const copied = copy(value);
      expect(inspect(copied, { depth: null })).toBe(inspect(value, { depth: null }));
      expect(same(value, copied) && equality.isMatch(snapshot(copied), snapshot(value))).toBe(true);
      expect(hash(copied)).toBe(hash(value));
      const originals = objectsIn(value);
      expect([...objectsIn(copied)].filter((part) => originals.has(part))).toEqual([]);
    }),
  );
});

test("cycles, shared parts, symbols, hidden properties and an own __proto__ are kept", () => {
  const key = Symbol("key");
  const shared = { n: 1 };
  const value = JSON.parse('{"__proto__": {"polluted": true}}');
  Object.assign(value, { self: value, a: shared, b: shared, [key]: [1] });
  Object.defineProperty(value, "quiet", { value: 7 });
  const copied = copy(value);
  expect(copied.self).toBe(copied);
  expect(copied.a).toBe(copied.b);
  expect([copied[key], copied.quiet, copied.polluted]).toEqual([[1], 7, undefined]);
  expect(Object.keys(copied)).toEqual(["__proto__", "self", "a", "b"]);
  expect(same(value, copied)).toBe(true);
});

test("a getter is read at the time of the copy", () => {
  let n = 1;
  const copied = copy({
    get n() {
      return n;
    },
  });
  n = 2;
  expect(copied.n).toBe(1);
});

test("errors, regular expressions, buffers and subclasses of built-ins keep class and content", () => {
  class Tally extends Map {
    label = "t";
  }
  const error = new TypeError("bad", { cause: { code: 1 } });
  const view = new DataView(new ArrayBuffer(4), 1, 2);
  for (const value of [
    error,
    /a/gi,
    Buffer.from("ab"),
    view,
    new Tally([[1, 2]]),
    Object.freeze([1]),
  ]) {
    const copied = copy(value);
    expect(copied).not.toBe(value);
    expect(Object.getPrototypeOf(copied)).toBe(Object.getPrototypeOf(value));
    expect(same(copied, value)).toBe(true);
  }
});

test("values from another realm are copied, and equal ours", () => {
  const source =
    "({ list: [1], map: new Map([[1, new Date(5)]]), bytes: Uint8Array.of(1), re: /a/ })";
  expect(same(copy(runInNewContext(source)), eval(source))).toBe(true);
});

test("the collection Writables are copied deeply", () => {
  const word = new Text("a");
  const map = new MapWritable();
  map.put(new IntWritable(1), word);
  const copies = copy([new ArrayWritable(Text, [word]), map]);
  word.set("b");
  expect(copies.map(String).join()).toMatch(/values=\[a\]\],\{1=a\}/);
});

test("nesting is allowed to 1,000 levels and rejected beyond", () => {
  const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 0);
  expect(same(copy(nested(1000)), nested(1000))).toBe(true);
  expect(misuseOf(() => copy(nested(1001)))).toMatch(/nested deeper than the limit of 1000/);
  expect(misuseOf(() => copy(nested(100_000)))).toMatch(/nested deeper/);
});

describe("a user's Writable", () => {
  test("goes through its own write and readFields", () => {
    expect(copy(new Bean("a", 0.1))).toEqual(new Bean("a", Math.fround(0.1)));
  });

  test("is rejected if it reads fewer or more bytes than it wrote", () => {
    class Fewer extends Bean {
      readFields(input) {
        this.name = input.readUTF();
      }
    }
    class More extends Bean {
      readFields(input) {
        super.readFields(input);
        input.readInt();
      }
    }
    expect(misuseOf(() => copy(new Fewer("a")))).toMatch(
      /^Fewer.readFields\(\) read fewer.*3 of 7/,
    );
    expect(misuseOf(() => copy(new More("a")))).toMatch(/^More.readFields\(\) read more bytes/);
  });

  test("is rejected if it needs arguments, or cannot write a field", () => {
    class Needy extends Bean {
      constructor(name) {
        super(name.trim());
      }
    }
    expect(misuseOf(() => copy(new Needy("a")))).toMatch(
      /^Needy cannot be built without arguments/,
    );
    expect(misuseOf(() => copy(new Bean(null)))).toMatch(
      /^Bean.write\(\) failed: writeUTF takes a string/,
    );
  });
});

describe("state that cannot be seen", () => {
  const instance = (source, target = ts.ScriptTarget.ES2022) =>
    eval(`{ ${ts.transpile(source, { target })}; new Secret() }`);
  const targets = [ts.ScriptTarget.ES2022, ts.ScriptTarget.ES2015];

  test.each([
    "class Secret { #n = 1; get() { return this.#n; } }",
    "class Secret { /* the count. */ #n; set(n) { this.#n = n; } }",
    "const ns = new WeakMap(); class Secret { constructor() { ns.set(this, 1); } get() { return ns.get(this); } }",
    "const ns = new WeakMap(); function Secret() {} Secret.prototype.get = function () { return ns.get(this); }",
    "class Base { #n = 1; } class Secret extends Base {}",
    "class Secret extends Map { quote = '\"'; #n = 1; other = '\"'; }",
  ])("is rejected, with both remedies: %s", (source) => {
    for (const target of targets) {
      expect(misuseOf(() => copy({ deep: [instance(source, target)] }))).toMatch(
        /class Secret .* write\(\) and readFields\(\), or clone\(\) and equals\(\)/,
      );
    }
  });

  test.each([
    "class Secret { n = 1; #twice() { return 2 * this.n; } get() { return this.#twice(); } }",
    "const registry = new Map(); class Secret { n = 2; list() { registry.set(this, 1); } get() { return this.n; } }",
    "class Secret { n = 2; static #made = 0; get() { return this.n + Secret.#made; } }",
    "class Secret { n = 2; color = '#fff'; tag = /#tag;/; /* #note = 1 */ get() { return this.n; } }",
  ])("is not suspected in: %s", (source) => {
    for (const target of targets) expect(copy(instance(source, target)).get()).toBe(2);
  });

  test.each([new WeakMap(), Promise.resolve(), [1].values(), () => 1, { f() {} }])(
    "is rejected in %p",
    (value) => {
      expect(misuseOf(() => copy([value]))).toMatch(/cannot be copied/);
    },
  );

  test("is handled by clone() and equals(), also when it is in a field", () => {
    class Page {
      constructor(public url) {}
      clone() {
        return new Page(new URL(this.url));
      }
      equals(other) {
        return this.url.href === other.url.href;
      }
    }
    const page = new Page(new URL("http://a/"));
    const copied = copy(page);
    expect(same(page, copied)).toBe(true);
    page.url.pathname = "/b";
    expect(same(page, copied)).toBe(false);
  });
});
