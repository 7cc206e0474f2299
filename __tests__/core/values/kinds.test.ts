import sinon from "sinon";
import * as m from "mrmock";
import { classNameOf, typeOf } from "../../../src/core/values/kinds/classify";
import { heldBy, ownText } from "../../../src/core/values/kinds/reflect";
import { Snapshotter } from "../../../src/core/values/snapshotter";
import { isMatch, misuseOf, written } from "../../support/helpers";

/** An instance of a class with these methods, which has these fields. */
const instance = (methods, fields = {}) =>
  Object.assign(Object.create(Object.assign(class Thing {}.prototype, methods)), fields);

const method = () => true;
const CLONEABLE = { clone: method, equals: method };

class Hidden {
  #state = 1;
  read() {
    return this.#state;
  }
}

const hidden = (methods) =>
  new (Object.assign(class extends Hidden {}.prototype, methods).constructor as any)();

test.each<[string, object, string]>([
  ["fields that can be seen", instance(CLONEABLE, { a: [1] }), "object"],
  ["a class in a field", instance(CLONEABLE, { a: Hidden }), "object"],
  ["a function in a field", instance(CLONEABLE, { a: method }), "value"],
  ["a private object in a field", instance(CLONEABLE, { a: new Hidden() }), "value"],
  ["a matcher in a field", instance(CLONEABLE, { a: m.any() }), "object"],
  ["a Writable in a field", instance(CLONEABLE, { a: new m.Text("a") }), "object"],
  [
    "a private Writable in a field",
    instance(CLONEABLE, { a: hidden({ write: method, readFields: method }) }),
    "object",
  ],
  ["a part that cannot be kept", instance({ toJSON: method }, { a: new Hidden() }), "value"],
  ["a spy in a field", instance(CLONEABLE, { a: m.spy(new Hidden()) }), "object"],
  ["a part with clone() and equals()", instance(CLONEABLE, { a: hidden(CLONEABLE) }), "object"],
  [
    "a part with clone() and toJSON()",
    instance(CLONEABLE, { a: hidden({ clone: method, toJSON: method }) }),
    "object",
  ],
  ["a part with clone() alone", instance(CLONEABLE, { a: hidden({ clone: method }) }), "value"],
  ["a part that only its clone() can copy", instance(CLONEABLE, { a: new URL("a:b") }), "value"],
  ["a part that is kept", instance({ toJSON: method }, { a: new URL("a:b") }), "object"],
  ["private state and toJSON()", hidden({ toJSON: method }), "value"],
  ["private state and clone() alone", hidden({ clone: method }), "reference"],
  ["private state and equals() alone", hidden({ equals: method }), "reference"],
  ["toJSON() and equals() in a literal", { toJSON: method, equals: method }, "object"],
  ["toJSON() and equals() as fields", instance({}, { toJSON: method, equals: method }), "value"],
  ["stubs as fields", instance({}, { toJSON: sinon.stub(), equals: sinon.stub() }), "object"],
  ["spies on its class", instance({ toJSON: sinon.spy(), equals: sinon.spy() }), "value"],
])("an object with %s is copied as its kind says", (_, value, kind) => {
  expect(typeOf(value).kind).toBe(kind);
});

test("a subclass of Map with private state is a value type, if it has toJSON()", () => {
  class Tally extends Map {
    #total = 0;
    toJSON() {
      return this.#total;
    }
  }
  expect(typeOf(new Tally()).kind).toBe("value");
});

test.each<[unknown, string]>([
  [null, "null"],
  [1n, "bigint"],
  [{ constructor: "a field" }, "Object"],
  [Object.create(null), "Object"],
  [new (class {})(), "(anonymous)"],
])("the class of %p is named %s", (value, name) => {
  expect(classNameOf(value)).toBe(name);
});

test("a walk does not enter bytes, a Date or a Text", () => {
  const tagged = (value) => Object.assign(value, { tag: [] });
  for (const leaf of [Buffer.of(1), new Date(0), new m.Text("a")]) {
    expect(heldBy(tagged(leaf))).toEqual([]);
  }
  expect(heldBy(tagged({}))).toEqual([[]]);
});

test("a field named length is content, but the length of an array is not", () => {
  expect(heldBy({ length: 2 })).toEqual([2]);
  expect(heldBy(["a"])).toEqual(["a"]);
});

test.each<[unknown, unknown]>([
  [null, "null"],
  [{}, undefined],
  [new m.Text("[object Object]"), "[object Object]"],
])("the own text of %p is %p", (value, text) => {
  expect(ownText(value)).toBe(text);
});

test.each([
  ["nothing", () => undefined],
  ["a plain object", () => ({})],
])("a clone() that returns %s is rejected", (_, clone) => {
  const value = hidden({ clone, equals: method });
  expect(misuseOf(() => written(["k", value]))).toMatch(/must return an object of its own class/);
});

test("a value type without any field is told from another by its JSON", () => {
  const states = new WeakMap();
  class Opaque {
    toJSON() {
      return Reflect.apply(WeakMap.prototype.get, states, [this]);
    }
    equals(other) {
      return this.toJSON() === other.toJSON();
    }
  }
  const opaque = (state) => {
    const value = new Opaque();
    states.set(value, state);
    return value;
  };
  expect(isMatch(opaque(1n), opaque(1n))).toBe(true);
  expect(isMatch(opaque(1n), opaque(2n))).toBe(false);
});

test("a spy of a Text equals only itself", () => {
  const word = m.spy(new m.Text("a"));
  const context = written([word, 1]);
  m.verify(context).write(word, 1);
  expect(() => m.verify(context).write("a", 1)).toThrow(m.VerificationError);
});

describe("the plain form", () => {
  class Clicks extends m.IntWritable {}
  class Row {
    word = new m.Text("a");
  }
  const notUtf8 = new m.Text(Buffer.of(255));

  test("of an instance keeps the Writables that its methods need", () => {
    expect(m.emissions(written(["k", new Row()])).plain()).toStrictEqual([["k", new Row()]]);
  });

  test.each([
    ["a subclass", new Clicks(1)],
    ["a Text that is not UTF-8", notUtf8],
  ])("of %s as a key is the Writable, since a primitive would lose something", (_, key) => {
    expect([
      ...m
        .emissions(written([key, 1]))
        .countByKey()
        .keys(),
    ]).toStrictEqual([key]);
  });
});

describe("a copy", () => {
  const copyOf = (value) => m.emissions(written(["k", value])).values()[0];

  test("has the fields of the original, and no hole for undefined", () => {
    expect(copyOf([undefined])).toStrictEqual([undefined]);
    expect(Object.keys(copyOf(JSON.parse('{ "__proto__": 1 }')))).toEqual(["__proto__"]);
  });

  test.each<[string, (target) => unknown]>([
    ["has a field that cannot be deleted", (it) => Object.defineProperty(it, "id", { value: 0 })],
    ["cannot be extended", Object.preventExtensions],
  ])("is not built on a new object that %s", (_, prepare) => {
    class Order {
      constructor(id?) {
        if (id === undefined) prepare(this);
        else Object.assign(this, { id });
      }
      #check() {}
      check() {
        this.#check();
      }
    }
    expect(copyOf(new Order(7)).id).toBe(7);
  });
});

describe("the estimate of memory", () => {
  function sizeOf(...values) {
    const snapshotter = new Snapshotter();
    for (const value of values) snapshotter.argument(value, "write", "value");
    return snapshotter.bytes;
  }

  test("counts a long text once, and a short one each time", () => {
    expect(sizeOf("a".repeat(256), "a".repeat(256))).toBe(256);
    expect(sizeOf("a".repeat(255), "a".repeat(255))).toBe(510);
  });

  test("counts two bytes for a character of a long text that is not Latin-1", () => {
    expect(sizeOf("я".repeat(256))).toBe(512);
  });

  test("adds what an error and a value type hide", () => {
    expect(sizeOf({})).toBeLessThan(1000);
    expect(sizeOf(new Error())).toBeGreaterThan(1000);
    expect(sizeOf(new URL("a:b"))).toBeGreaterThan(1000);
  });
});

test("a Text at the limit of nesting adds no level", () => {
  const nested = (depth, leaf) => Array.from({ length: depth }).reduce((inner) => [inner], leaf);
  written(["k", nested(1000, new m.Text("a"))]);
  expect(misuseOf(() => written(["k", nested(1000, [])]))).toMatch(/nested deeper/);
});

describe("an argument that need not be data", () => {
  function calledWith(value) {
    const service = m.spy({ send(_argument) {} });
    service.send(value);
    return service;
  }

  test.each([
    ["a private object", new Hidden()],
    ["a function", method],
  ])("matches the very object after it has changed, if it holds %s", (_, part) => {
    const argument = { part, n: 1 };
    const service = calledWith(argument);
    argument.n = 2;
    m.verify(service).send(argument);
    expect(() => m.verify(service).send({ ...argument })).toThrow(m.VerificationError);
  });

  test.each([
    ["a class", Hidden],
    ["a list", [1]],
  ])("is a copy, if it holds only data such as %s", (_, part) => {
    const argument = { part, n: 1 };
    const service = calledWith(argument);
    argument.n = 2;
    expect(() => m.verify(service).send(argument)).toThrow(m.VerificationError);
  });

  test("is still rejected for a matcher inside it", () => {
    expect(misuseOf(() => calledWith([m.any()]))).toMatch(/A matcher was passed as a real value/);
  });
});
