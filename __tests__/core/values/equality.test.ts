import {
  any,
  ArrayWritable,
  BooleanWritable,
  DoubleWritable,
  BytesWritable,
  emissions,
  FloatWritable,
  greaterThan,
  IntWritable,
  LongWritable,
  Mapper,
  MapReduceDriver,
  MapWritable,
  Reducer,
  verifyFrequencies,
  NullWritable,
  Text,
  verify,
  VIntWritable,
} from "mrmock";
import { Bean, failureOf, isMatch, misuseOf, Sealed, written } from "../../support/helpers";

class Key {
  constructor(
    public id,
    public note,
  ) {}
  equals(other) {
    return this.id === other.id;
  }
}

let made = 0;
class Numbered extends Bean {
  static transient = ["serial"];
  serial = made++;
}

class Tags {
  tags;
  constructor(...tags) {
    this.tags = new Set(tags);
  }
  write(out) {
    out.writeUTF([...this.tags].join());
  }
  readFields(input) {
    this.tags = new Set(input.readUTF().split(","));
  }
}

const stripe = (...words) => {
  const map = new MapWritable();
  for (const word of words) map.put(new Text(word), new IntWritable(1));
  return map;
};

const TAG = Symbol("tag");

const ring = (...names) => {
  const nodes = names.map((name) => ({ name, next: {} }));
  nodes.forEach((node, i) => (node.next = nodes[(i + 1) % nodes.length]));
  return nodes[0];
};

test.each([
  ["a", new Text("a")],
  [1, new IntWritable(1)],
  [1, new LongWritable(1)],
  [1n, new VIntWritable(1)],
  [1n, new DoubleWritable(1)],
  [0.1, new FloatWritable(0.1)],
  [2 ** 24 + 1, new FloatWritable(2 ** 24)],
  [true, new BooleanWritable(true)],
  [NaN, new DoubleWritable(NaN)],
  [NaN, NaN],
  [null, null],
  [null, NullWritable.get()],
  ["a", new (class extends Text {})("a")],
  [Uint8Array.of(1), new BytesWritable(Buffer.of(1))],
  [["a"], new ArrayWritable(Text, [new Text("a")])],
  [new Map([["a", 1]]), stripe("a")],
  [NullWritable.get(), NullWritable.get()],
  [
    ["a", { n: 0.1 }],
    [new Text("a"), { n: new FloatWritable(0.1) }],
  ],
  [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ],
  [{ a: 1 }, Object.assign(Object.create(null), { a: 1 })],
  [new Set([any(), 1]), new Set([1, 2])],
  [
    new Map([
      [[1], "a"],
      [[2], "b"],
    ]),
    new Map([
      [[2], "b"],
      [[1], "a"],
    ]),
  ],
  [new Error("a"), new Error("a")],
  [new Bean("a", 0.1), new Bean("a", 0.1)],
  [new Sealed(1), new Sealed(1)],
  [new Numbered("a"), new Numbered("a")],
  [new Tags("a", "b"), new Tags("b", "a")],
  [stripe("a", "q"), stripe("q", "a")],
  [
    new ArrayWritable<any>(Text, ["a", any()]),
    new ArrayWritable(Text, [new Text("a"), new Text("b")]),
  ],
  [ring("a", "b"), ring("a", "b")],
])("%p matches %p", (expected, actual) => {
  expect(isMatch(expected, actual)).toBe(true);
});

test.each([
  [new Text("a"), "a"],
  [new IntWritable(1), new LongWritable(1)],
  ["1", new IntWritable(1)],
  [1, new Text("1")],
  [1, new BooleanWritable(true)],
  [1, 1n],
  [0, -0],
  [0, new DoubleWritable(-0)],
  [2 ** 53, new LongWritable(2n ** 53n + 1n)],
  [0.1, new DoubleWritable(Math.fround(0.1))],
  ["\ufffd", new Text(Uint8Array.of(0xff))],
  [NullWritable.get(), null],
  [["b"], new ArrayWritable(Text, [new Text("a")])],
  [{ id: 1, note: "a" }, new Key(1, "a")],
  [new Key(1, "a"), new Key(1, "b")],
  [{}, { a: undefined }],
  [[], new Array(1)],
  [[undefined], new Array(1)],
  [Object.assign([1], { [TAG]: 1 }), Object.assign([1], { [TAG]: 2 })],
  [[1], Object.assign([1], { [TAG]: 1 })],
  [[1], Object.assign([1], { more: 1 })],
  [Object.assign([1], { more: 1 }), [1]],
  [[1], { 0: 1 }],
  [new Date(1), new Date(2)],
  [/a/, /a/g],
  [new Error("a"), new Error("b")],
  [new Error("a"), new TypeError("a")],
  [Buffer.of(1), Buffer.of(2)],
  [Int8Array.of(1), Uint8Array.of(1)],
  [new Set([[1], [1], [2]]), new Set([[1], [2], [2]])],
  [new Map([["a", undefined]]), new Map([["b", undefined]])],
  [new Bean("a", 1), new Bean("a", 2)],
  [new Sealed(1), new Sealed(2)],
  [new Tags("a"), new Tags("a", "b")],
  [stripe("a"), stripe("b")],
  [new ArrayWritable(Text), new ArrayWritable(IntWritable)],
  [ring("a", "b"), ring("a", "b", "c")],
])("%p does not match %p", (expected, actual) => {
  expect(isMatch(expected, actual)).toBe(false);
});

test("a value with many shared parts is compared in time", () => {
  const doubled = () => Array.from({ length: 200 }).reduce((inner) => [inner, inner], 0);
  expect(isMatch(doubled(), doubled())).toBe(true);
});

test("a date made under fake timers equals one made without", () => {
  const real = new Date(5);
  jest.useFakeTimers();
  const faked = new Date(5);
  jest.useRealTimers();
  expect([isMatch(real, faked), isMatch(faked, real), isMatch(new Date(6), faked)]).toEqual([
    true,
    true,
    false,
  ]);
});

test("Writables from a second copy of the package equal ours", () => {
  jest.isolateModules(() => {
    const other = require("mrmock/hadoop");
    expect(other.Text).not.toBe(Text);
    expect(new Text(new other.Text("a"))).toEqual(new Text("a"));
    for (const expected of ["a", new Text("a"), any(Text)]) {
      expect(isMatch(expected, new other.Text("a"))).toBe(true);
    }
  });
});

describe("a field that write and readFields leave out", () => {
  class Lossy extends Bean {
    extra: any = 0;
    constructor(extra = 0) {
      super("a");
      this.extra = extra;
    }
  }

  test("is rejected in an expected value, at any depth, and even under never()", () => {
    const context = written(["k", new Lossy(1)]);
    const message = /^Lossy loses its field extra .* 2 came back as 0/;
    expect(misuseOf(() => verify(context).write("k", new Lossy(2)))).toMatch(message);
    expect(
      misuseOf(() =>
        verify(context)
          .never()
          .write("k", [new Lossy(2)]),
      ),
    ).toMatch(message);
  });

  test("is found inside another Writable", () => {
    const map = new MapWritable();
    map.put(new Text("k"), new Lossy(2));
    expect(misuseOf(() => isMatch(map, map))).toMatch(/loses its field extra/);
  });

  test("is allowed if its class names it as transient", () => {
    class Cached extends Lossy {
      static transient = ["extra"];
    }
    class Tagged extends Text {
      tag = "";
    }
    expect(isMatch(new Cached(2), new Cached(1))).toBe(true);
    expect(misuseOf(() => isMatch(Object.assign(new Tagged(), { tag: "x" }), 0))).toMatch(
      /field tag/,
    );
  });
});

test("copies do not share a default that readFields fills in place", () => {
  const EMPTY = new Text();
  class Named {
    constructor(public name = EMPTY) {}
    write(out) {
      this.name.write(out);
    }
    readFields(input) {
      this.name.readFields(input);
    }
  }
  const named = (name) => new Named(new Text(name));
  expect([isMatch(named("a"), named("a")), isMatch(named("b"), named("a"))]).toEqual([true, false]);
  expect(EMPTY.toString()).toBe("");
});

test.each([
  (inner) => new Set([inner, "z"]),
  (inner) => new Map([["k", inner]]),
  (inner) => new Set([inner]),
  (inner) =>
    new Map([
      ["z", 0],
      ["k", inner],
    ]),
  (inner) => ({ inner }),
])("collections nested to the limit are compared: %s", (wrap) => {
  const nested = (leaf) => Array.from({ length: 1000 }).reduce(wrap, leaf);
  expect([isMatch(nested(1), nested(1)), isMatch(nested(greaterThan(1)), nested(1))]).toEqual([
    true,
    false,
  ]);
});

test("Sets nested to the limit are compared in any order, and a difference is explained", () => {
  const nested = (leaf, order) =>
    Array.from({ length: 1000 }).reduce((inner) => new Set(order([inner, "z"])), leaf);
  const context = written(["k", nested(1, (it) => it)]);
  verify(context).write(
    "k",
    nested(1, (it) => it.reverse()),
  );
  verify(context)
    .never()
    .write(
      "k",
      nested(2, (it) => it.reverse()),
    );
  expect(
    failureOf(() =>
      verify(context).write(
        "k",
        nested(2, (it) => it),
      ),
    ).kind,
  ).toBe("WantedButNotInvoked");
});

test("an ArrayWritable with a value of another class is rejected", () => {
  expect(misuseOf(() => written([new ArrayWritable<any>(Text, [new IntWritable(1)]), 0]))).toMatch(
    /class Text/,
  );
});

test("a function and a transient field are ignored", () => {
  class Printing extends Bean {
    print = () => this.name;
  }
  class NumberedTags extends Tags {
    static transient = ["serial"];
    serial = made++;
  }
  for (const Type of [Numbered, Printing]) {
    expect(isMatch(new Type("a", 1), new Type("a", 1))).toBe(true);
    expect(isMatch(new Type("a", 2), new Type("a", 1))).toBe(false);
  }
  expect(isMatch(new NumberedTags("a", "b"), new NumberedTags("b", "a"))).toBe(true);
  expect(isMatch(new NumberedTags("a"), new NumberedTags("b"))).toBe(false);
});

test("such a field deep inside a collection does not make the whole collection match", () => {
  class NumberedTags extends Tags {
    static transient = ["serial"];
    serial = made++;
  }
  const holding = (tag) => {
    const map = new MapWritable();
    map.put(new Text("k"), new NumberedTags(tag));
    return map;
  };
  expect([isMatch(holding("a"), holding("a")), isMatch(holding("a"), holding("b"))]).toEqual([
    true,
    false,
  ]);
});

describe("a Writable that holds a plain object or a collection", () => {
  test.each([
    ["a random id", Math.random],
    ["a serial number", () => made++],
  ])("is one key, though it has %s that is not written", (_, nextId) => {
    class WithOptions extends Bean {
      static transient = ["id"];
      options = {};
      id = nextId();
    }
    const context = written([new WithOptions("a"), 1], [new WithOptions("a"), 1]);
    failureOf(() => verify(context).never().write(new WithOptions("a"), 1));
    expect([...emissions(context).countByKey().values()]).toEqual([2]);
  });

  test("differs by state that is in a closure or a WeakMap", () => {
    class InClosure {
      options = {};
      write;
      readFields;
      constructor(n = 0) {
        this.write = (out) => out.writeInt(n);
        this.readFields = (input) => (n = input.readInt());
      }
    }
    const state = new WeakMap();
    const stateOf = (owner) => state.get(owner) ?? state.set(owner, {}).get(owner);
    class InWeakMap {
      seen = new Set();
      constructor(n = 0) {
        stateOf(this).n = n;
      }
      write(out) {
        out.writeInt(stateOf(this).n);
      }
      readFields(input) {
        stateOf(this).n = input.readInt();
      }
    }
    class Closed extends InClosure {}
    for (const Type of [Closed, InWeakMap]) {
      expect([isMatch(new Type(1), new Type(1)), isMatch(new Type(1), new Type(2))]).toEqual([
        true,
        false,
      ]);
    }
  });

  test("may write a plain object in any order, and may refer to a constant", () => {
    const KINDS = [
      { name: "a", code: 1 },
      { name: "b", code: 2 },
    ];
    class Tally {
      constructor(
        public counts = {},
        public kind = KINDS[0],
      ) {}
      write(out) {
        out.writeUTF(JSON.stringify(this.counts));
        out.writeByte(KINDS.indexOf(this.kind));
      }
      readFields(input) {
        this.counts = JSON.parse(input.readUTF());
        this.kind = KINDS[input.readByte()];
      }
    }
    const actual = new Tally({ a: 1, b: 2 });
    expect(isMatch(new Tally({ b: 2, a: 1 }), actual)).toBe(true);
    expect(isMatch(new Tally({ b: 1, a: 2 }), actual)).toBe(false);
    expect(isMatch(new Tally({ a: 1, b: 2 }, KINDS[1]), actual)).toBe(false);
    expect(Object.keys(KINDS[0])).toEqual(["name", "code"]);
  });
});

describe("the record never changes", () => {
  class Caching {
    declare text;
    constructor(public id) {}
    toString() {
      return (this.text ??= `#${this.id}`);
    }
  }

  test("when a key's toString() caches", () => {
    const key = new Caching(1);
    const context = written([key, 1]);
    verifyFrequencies(context, { "#1": 1 });
    failureOf(() => verify(context).never().write(key, 1));
    verify(context).write(key, 1);
    expect(key.text).toBeUndefined();
  });

  test("when a comparator or a partitioner changes its key, nor does the key that was given", () => {
    const key = new Caching(1);
    new MapReduceDriver<any, any, any, any, any, any>(Mapper, Reducer)
      .withKeyOrderComparator((a, b) => `${a}`.localeCompare(`${b}`))
      .withPartitioner((each) => `${each}`.length % 2)
      .withNumReduceTasks(2)
      .withAll([
        [key, 1],
        [key, 2],
      ])
      .withAllOutput([
        [key, 1],
        [key, 2],
      ])
      .runTest();
    expect(key.text).toBeUndefined();
  });
});
