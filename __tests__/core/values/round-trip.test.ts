import * as m from "mrmock";
import { isMatch, misuseOf, written } from "../../support/helpers";

// What a field of an expected Writable may come back as, and what a new Writable starts with.

/** A Writable that writes nothing, and whose readFields() sets these fields. */
function comingBack(before, after) {
  class Holder {
    write() {}
    readFields() {
      Object.assign(this, after());
    }
  }
  return Object.assign(new Holder(), before);
}

const expecting = (value) => () =>
  m
    .verify(written(["k", 0]))
    .atLeast(0)
    .write("k", value);
const SYMBOL = Symbol("field");

class Connection {
  #state;
  constructor(state) {
    this.#state = state;
  }
  toString() {
    return this.#state;
  }
}

test.each<[string, object, object]>([
  ["a field that it did not have", {}, { a: 1 }],
  ["the same, named by a symbol", {}, { [SYMBOL]: 1 }],
  ["a bigint for a number", { a: 1 }, { a: 1n }],
  ["a number for a bigint", { a: 2n ** 30n + 1n }, { a: 2 ** 30 + 1 }],
  ["a Writable for a number", { a: 1 }, { a: new m.IntWritable(1) }],
  ["NaN for NaN in a Writable", { a: NaN }, { a: new m.DoubleWritable(NaN) }],
  ["a float for a double", { a: 0.1 }, { a: Math.fround(0.1) }],
  ["another last digit", { a: 0.1 + 0.2 }, { a: 0.3 }],
  [
    "a whole number for one that is nearly whole",
    { a: 2 ** 30 + 1 + 2 ** -22 },
    { a: 2 ** 30 + 1 },
  ],
  ["a nearly whole number for a whole one", { a: 1 }, { a: 1 + 2 ** -52 }],
  ["a Buffer for a Uint8Array", { a: Uint8Array.of(1) }, { a: Buffer.of(1) }],
  ["an empty text for null", { a: null }, { a: "" }],
  ["an empty list for undefined", { a: undefined }, { a: [] }],
  ["null for undefined", { a: undefined }, { a: null }],
  ["null for an empty text", { a: "" }, { a: null }],
  ["no field for null", { a: null }, {}],
  ["no field for an empty Map", { a: new Map() }, {}],
  ["a private object with the same text", { a: new Connection("x") }, { a: new Connection("x") }],
])("a Writable may come back with %s", (_, before, after) => {
  expect(expecting(comingBack(before, () => after))).not.toThrow();
});

test.each<[string, object, object]>([
  ["the next whole number", { a: 2 ** 52 + 2 }, { a: 2 ** 52 + 1 }],
  ["another bigint", { a: 1n }, { a: 2n }],
  ["another bigint for a number", { a: 1 }, { a: 2n }],
  ["another number for a bigint", { a: 1n }, { a: 2 }],
  ["a nearby bigint for a large number", { a: 2 ** 60 }, { a: 2n ** 60n + 1n }],
  ["NaN for a number", { a: 1.5 }, { a: NaN }],
  ["a number for NaN", { a: NaN }, { a: 1.5 }],
  ["a Buffer of other bytes", { a: Uint8Array.of(1) }, { a: Buffer.of(2) }],
  ["a text for a number", { a: 1 }, { a: "1" }],
  ["a number for a text", { a: "1" }, { a: 1 }],
  ["a list for a number", { a: 1 }, { a: [1] }],
  ["a number for a list", { a: [1] }, { a: 1 }],
  ["a text for null", { a: null }, { a: "x" }],
  ["null for a text", { a: "x" }, { a: null }],
  ["an empty list for an empty text", { a: "" }, { a: [] }],
  ["one item more", { a: [] }, { a: [null] }],
  ["one item less", { a: [null] }, { a: [] }],
  ["a private object with another text", { a: new Connection("x") }, { a: new Connection("y") }],
  ["a private object's text for the object", { a: new Connection("x") }, { a: "x" }],
])("a Writable may not come back with %s", (_, before, after) => {
  expect(misuseOf(expecting(comingBack(before, () => after)))).toMatch(/loses its field a /);
});

test("the remedy names the field of a class, and not that of a plain object or an index", () => {
  const lost = (before, after) => misuseOf(expecting(comingBack(before, () => after)));
  expect(lost({ a: { b: 1 } }, { a: { b: 2 } })).toContain('static transient = ["a"]');
  expect(lost({ a: [1] }, { a: [2] })).toContain('static transient = ["a"]');
  expect(lost({ [SYMBOL]: 1 }, { [SYMBOL]: 2 })).toMatch(/field .*Symbol\(field\).* comes back\.$/);
});

describe("a default that all instances share", () => {
  /** What readFields() finds in the field, for a class whose constructor calls `defaultOf`. */
  function foundIn(defaultOf) {
    let found;
    class Holder {
      field = defaultOf();
      write() {}
      readFields() {
        found = this.field;
      }
    }
    written(["k", new Holder()]);
    return found;
  }

  class Counter {
    #n = 7;
    get = () => this.#n;
    write(out) {
      out.writeInt(this.#n);
    }
    readFields(input) {
      this.#n = input.readInt();
    }
  }

  test.each([
    ["a list", ["a"]],
    ["a plain object", { a: 1 }],
    ["a Text", new m.Text("a")],
  ])("is copied, if it is %s", (_, shared) => {
    expect(foundIn(() => shared)).not.toBe(shared);
    expect(foundIn(() => shared)).toEqual(shared);
  });

  test("is copied by its bytes, if it is a Writable with private fields", () => {
    const shared = new Counter();
    const found = foundIn(() => shared);
    expect(found).not.toBe(shared);
    expect(found.get()).toBe(7);
  });

  test.each([
    ["an instance, which may be a constant", new (class Unit {})()],
    [
      "a Map with private fields",
      new (class Registry extends Map {
        #size = 0;
        count = () => this.#size;
      })(),
    ],
    ["frozen", Object.freeze(["a"])],
  ])("stays, if it is %s", (_, shared) => {
    expect(foundIn(() => shared)).toBe(shared);
  });

  test("is found five levels down, and no further", () => {
    const shared = ["a"];
    expect(foundIn(() => [[[[shared]]]]).flat(3)[0]).not.toBe(shared);
    expect(foundIn(() => [[[[[shared]]]]]).flat(4)[0]).toBe(shared);
  });

  test("is not looked for in a field that only some instances have", () => {
    let made = 0;
    expect(() => foundIn(() => (made++ % 2 ? { a: {} } : null))).not.toThrow();
    expect(() => foundIn(() => (made++ > 1 ? { a: {} } : null))).not.toThrow();
  });
});

describe("a Writable that holds a collection", () => {
  class Tags {
    constructor(public groups: any = [new Set()]) {}
    write(out) {
      out.writeUTF([...this.groups[0]].join());
    }
    readFields(input) {
      this.groups = [new Set(input.readUTF().split(",").filter(Boolean))];
    }
  }

  test("equals one that was filled in another order, however deep the collection is", () => {
    const tags = (...words) => new Tags([new Set(words)]);
    expect(isMatch(tags("a", "b"), tags("b", "a"))).toBe(true);
    expect(isMatch(tags("a", "b"), tags("a", "c"))).toBe(false);
  });
});

test("a Writable may hold a cycle beside its collection", () => {
  class Tree {
    static transient = ["root"];
    root: any = {};
    constructor(public tags = new Set<string>()) {
      this.root.self = this.root;
    }
    write(out) {
      out.writeUTF([...this.tags].join());
    }
    readFields(input) {
      this.tags = new Set(input.readUTF().split(","));
    }
  }
  expect(isMatch(new Tree(new Set("ab")), new Tree(new Set("ba")))).toBe(true);
});

test("a Writable whose bytes change on every trip is told apart from one that swaps its fields", () => {
  const problemOf = (read) => {
    class Pair {
      a = 1;
      b = 2;
      write(out) {
        out.writeByte(this.a);
        out.writeByte(this.b);
      }
      readFields(input) {
        Object.assign(this, read(input.readByte(), input.readByte()));
      }
    }
    return misuseOf(() => written(["k", new Pair()]));
  };
  expect(problemOf((a, b) => ({ a: b, b: a }))).toMatch(/field a changes .* in the order/);
  expect(problemOf((a, b) => ({ a: a + 1, b }))).toMatch(/field a changes .* a conversion/);
});

test("a Writable with private fields must survive a second trip too", () => {
  class Grows {
    #n = 1;
    write(out) {
      out.writeInt(this.#n);
    }
    readFields(input) {
      this.#n = input.readInt() + 1;
    }
  }
  expect(misuseOf(() => written(["k", new Grows()]))).toMatch(/second round trip its bytes change/);
});

test("a Writable may not write one more double after each trip", () => {
  class Series {
    #length = 1;
    write(out) {
      for (let at = 0; at < this.#length; at++) out.writeDouble(1);
    }
    readFields(input) {
      for (this.#length = 1; input.available() > 0; this.#length++) input.readDouble();
    }
  }
  expect(misuseOf(() => written(["k", new Series()]))).toMatch(/does not survive/);
});

test("a Writable must read all bytes, even if it writes the same again", () => {
  class Lazy {
    write(out) {
      out.writeInt(1);
    }
    readFields() {}
  }
  const context = m.mockContext();
  const expected = () => m.verify(context).never().write("k", new Lazy());
  expect(misuseOf(expected)).toMatch(/read fewer bytes/);
});

test("a literal does not look like a Writable by the fields beside its private ones", () => {
  class Mixed {
    #n = 1;
    name = "a";
    write(out) {
      out.writeInt(this.#n);
    }
    readFields(input) {
      this.#n = input.readInt();
    }
  }
  const never = () =>
    m
      .verify(written(["k", new Mixed()]))
      .never()
      .write("k", { name: "a" });
  expect(never).not.toThrow();
});

test("a literal looks like a Writable by its data: a function or a transient field does not count", () => {
  class Page {
    static transient = ["cache"];
    cache = 1;
    describe = () => this.url;
    url = "a";
    write(out) {
      out.writeUTF(this.url);
    }
    readFields(input) {
      this.url = input.readUTF();
    }
  }
  const never = (value) => () =>
    m
      .verify(written(["k", new Page()]))
      .never()
      .write("k", value);
  expect(never({ url: "a" })).toThrow(m.UsageError);
  never({ url: "b" })();
});

test("{} does not look like a Writable that has no field to see", () => {
  const never = (value) =>
    m
      .verify(written(["k", value]))
      .never()
      .write("k", {});
  expect(() => never(comingBack({}, () => ({})))).not.toThrow();
});

/** A Writable with one field, which `write` and `read` may treat badly. */
function holding(value, write, read) {
  return new (class Holder {
    constructor(public value?) {}
    write(out) {
      write(out, this.value);
    }
    readFields(input) {
      this.value = read(input, this.value);
    }
  })(value);
}

describe("a Writable's round trip", () => {
  test("must read all bytes, even if it then writes them all again", () => {
    const skipsOne = holding(
      1,
      (out) => out.writeShort(1),
      (input) => input.readByte(),
    );
    expect(misuseOf(() => written(["k", skipsOne]))).toMatch(/read fewer bytes/);
  });

  test("must not write more after the same bytes", () => {
    const grows = holding(
      false,
      (out, isCopy) => [0, 1].slice(0, isCopy ? 2 : 1).forEach(() => out.writeByte(1)),
      (input) => input.readByte() > 0,
    );
    expect(misuseOf(() => written(["k", grows]))).toMatch(/does not survive/);
  });

  test("must clear its object, also after a collection in the same value", () => {
    const appends = holding(
      [1],
      (out, list) => (out.writeInt(list.length), list.forEach((n) => out.writeInt(n))),
      (input, list = []) => [
        ...list,
        ...Array.from({ length: input.readInt() }, () => input.readInt()),
      ],
    );
    const collection = new m.ArrayWritable(appends.constructor, [appends]);
    written(["k", collection]);
    expect(misuseOf(() => written(["k", [collection, appends]]))).toMatch(/does not clear/);
  });
});
