import {
  any,
  ArrayWritable,
  BooleanWritable,
  DoubleWritable,
  emissions,
  FloatWritable,
  greaterThan,
  IntWritable,
  LongWritable,
  MapWritable,
  NullWritable,
  Text,
  verify,
  VIntWritable,
} from "mrmock";
import { Bean, misuseOf, written } from "../support/helpers";

const isMatch = (expected, actual) => emissions(written([actual, 0])).count(expected) === 1;

class Key {
  constructor(
    public id,
    public note,
  ) {}
  equals(other) {
    return this.id === other.id;
  }
}

class Sealed {
  #n;
  constructor(n = 0) {
    this.#n = n;
  }
  write(out) {
    out.writeInt(this.#n);
  }
  readFields(input) {
    this.#n = input.readInt();
  }
}

let made = 0;
class Numbered extends Bean {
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
  [0.1, new FloatWritable(0.1)],
  [2 ** 24 + 1, new FloatWritable(2 ** 24)],
  [true, new BooleanWritable(true)],
  [NaN, new DoubleWritable(NaN)],
  [NaN, NaN],
  [null, null],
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
  [new Bean(any(), 0.1), new Bean("a", 0.1)],
  [new Sealed(1), new Sealed(1)],
  [new Numbered("a"), new Numbered("a")],
  [new Tags("a", "b"), new Tags("b", "a")],
  [stripe("a", "q"), stripe("q", "a")],
  [
    new ArrayWritable<any>(Text, ["a", any()]),
    new ArrayWritable(Text, [new Text("a"), new Text("b")]),
  ],
  [ring("a", "b"), ring("a", "b")],
])("case %#: an expected value matches", (expected, actual) => {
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
  [2 ** 53, new LongWritable(2n ** 53n + 1n)],
  [0.1, new DoubleWritable(Math.fround(0.1))],
  ["\ufffd", new Text(Uint8Array.of(0xff))],
  [null, NullWritable.get()],
  [{ id: 1, note: "a" }, new Key(1, "a")],
  [new Key(1, "a"), new Key(1, "b")],
  [{}, { a: undefined }],
  [[], new Array(1)],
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
  [new Bean("a", greaterThan(2)), new Bean("a", 2)],
  [new Sealed(1), new Sealed(2)],
  [new Tags("a"), new Tags("a", "b")],
  [stripe("a"), stripe("b")],
  [new ArrayWritable(Text), new ArrayWritable(IntWritable)],
  [ring("a", "b"), ring("a", "b", "c")],
])("case %#: an expected value does not match", (expected, actual) => {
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

  test("is refused in an expected value, at any depth, and even under never()", () => {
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
    expect(misuseOf(() => isMatch(map, map))).toMatch(/loses its field entries.*extra/);
  });

  test("is allowed if the class's own equals says that nothing was lost", () => {
    class Cached extends Lossy {
      equals(other) {
        return this.name === other.name;
      }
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

test("the other fields of a Writable with a matcher in it make the round trip too", () => {
  class Event {
    forgotten = 0;
    constructor(
      public name: any = "",
      public time: any = 0,
    ) {}
    write(out) {
      out.writeUTF(this.name);
      out.writeLong(this.time);
    }
    readFields(input) {
      [this.name, this.time] = [input.readUTF(), input.readLong()];
    }
  }
  const actual = new Event("a", 1_700_000_000);
  expect(isMatch(new Event(any(), 1_700_000_000), actual)).toBe(true);
  expect(isMatch(new Event(any(), 1_700_000_001), actual)).toBe(false);
  expect(
    misuseOf(() => isMatch(Object.assign(new Event(any()), { forgotten: 1 }), actual)),
  ).toMatch(/forgotten/);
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
});

test.each([(inner) => new Map([["k", inner]]), (inner) => new Set([inner])])(
  "collections nested to the limit are compared: %s",
  (wrap) => {
    const nested = (leaf) => Array.from({ length: 1000 }).reduce(wrap, leaf);
    expect([isMatch(nested(1), nested(1)), isMatch(nested(greaterThan(1)), nested(1))]).toEqual([
      true,
      false,
    ]);
  },
);

test("an ArrayWritable with a value of another class is refused", () => {
  expect(misuseOf(() => written([new ArrayWritable<any>(Text, [new IntWritable(1)]), 0]))).toMatch(
    /class Text/,
  );
});

test("a field that only the constructor sets is ignored where a Writable is compared by its fields", () => {
  class Printing extends Bean {
    print = () => this.name;
  }
  class NumberedTags extends Tags {
    serial = made++;
  }
  for (const Type of [Numbered, Printing]) {
    expect(isMatch(new Type(any(), 1), new Type("a", 1))).toBe(true);
    expect(isMatch(new Type(any(), 2), new Type("a", 1))).toBe(false);
  }
  expect(isMatch(new NumberedTags("a", "b"), new NumberedTags("b", "a"))).toBe(true);
  expect(isMatch(new NumberedTags("a"), new NumberedTags("b"))).toBe(false);
});

test("such a field deep inside a collection does not make the whole collection match", () => {
  class NumberedTags extends Tags {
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
