import Decimal from "decimal.js";
import fc from "fast-check";
import {
  ArrayWritable,
  captor,
  emissions,
  MapDriver,
  Mapper,
  MapReduceDriver,
  reducerValues,
  Reducer,
  Text,
  verify,
  verifyFrequencies,
} from "mrmock";
import { isMatch, misuseOf, Sealed, written } from "../../support/helpers";

/** A Writable class named Record, with these defaults. Its constructor takes other values. */
function writable(defaults, write, read): any {
  return class Record {
    constructor(fields = {}) {
      Object.assign(this, defaults(), fields);
    }
    write(out) {
      write(this, out);
    }
    readFields(input) {
      read(this, input);
    }
  };
}

describe("a generated Writable", () => {
  const int = fc.integer({ min: 1, max: 1000 });
  const types = {
    int: {
      blank: 0,
      value: int,
      write: (out, v) => out.writeInt(v),
      read: (input) => input.readInt(),
      convert: (v) => 3 * v,
    },
    long: {
      blank: 0,
      value: int,
      write: (out, v) => out.writeLong(v),
      read: (input) => input.readLong(),
      convert: (v) => BigInt(v) + 1n,
    },
    float: {
      blank: 0,
      value: int.map((n) => n / 7),
      write: (out, v) => out.writeFloat(v),
      read: (input) => input.readFloat(),
      convert: (v) => -v,
    },
    double: {
      blank: 0,
      value: int.map((n) => n / 7),
      write: (out, v) => out.writeDouble(v),
      read: (input) => input.readDouble(),
      convert: (v) => 100 * v,
    },
    string: {
      blank: "",
      value: fc.string({ minLength: 1 }),
      write: (out, v) => out.writeUTF(v),
      read: (input) => input.readUTF(),
      convert: (v) => `"${v}"`,
    },
    list: {
      blank: [],
      value: fc.array(int, { minLength: 1, maxLength: 4 }),
      write: (out, v) => [v.length, ...v].forEach((n) => out.writeInt(n)),
      read: (input) => Array.from({ length: input.readInt() }, () => input.readInt()),
      convert: (v) => v.map((n) => n + 1),
    },
  };
  const fieldOf = (name) => types[name].value.map((value) => ({ type: types[name], value }));
  const anyType = fc.constantFrom(...Object.keys(types));
  // The fields f0 and f1 have one type and two values. The last field is a list.
  const layouts = fc
    .tuple(
      anyType.chain((name) =>
        fc.uniqueArray(fieldOf(name), {
          minLength: 2,
          maxLength: 2,
          selector: (it: any) => String(it.value),
        }),
      ),
      fc.array(anyType.chain(fieldOf), { maxLength: 3 }),
      fieldOf("list"),
    )
    .map(([pair, more, list]) =>
      [...pair, ...more, list].map((field: any, i) => ({ ...field, name: `f${i}` })),
    );

  function build(fields, fault?) {
    const [first, second] = fields;
    const kept = fields.filter((field) => fault !== "left out" || field !== second);
    const Type = writable(
      () => Object.fromEntries(fields.map(({ name, type }) => [name, structuredClone(type.blank)])),
      (self, out) => {
        for (const field of kept) {
          const value =
            self[fault === "written twice" && field === second ? first.name : field.name];
          field.type.write(
            out,
            fault === "converted one way" && field === second ? field.type.convert(value) : value,
          );
        }
      },
      (self, input) => {
        for (const { name, type } of fault === "swapped"
          ? [second, first, ...kept.slice(2)]
          : kept) {
          const value = type.read(input);
          if (fault === "not cleared" && name === fields.at(-1).name) self[name].push(...value);
          else self[name] = value;
        }
      },
    );
    return () => new Type(Object.fromEntries(fields.map(({ name, value }) => [name, value])));
  }

  test.each([
    ["swapped", /^Record does not survive .* field f0 .* in the order/],
    ["written twice", /^Record loses its field f1 /],
    ["left out", /^Record loses its field f1 /],
    ["not cleared", /^Record.readFields\(\) does not clear/],
    ["converted one way", /^Record does not survive .* field f1 .* one way only/],
  ])("has its fault named: a field that is %s", (fault, message) => {
    fc.assert(
      fc.property(layouts, (fields) => {
        const make = build(fields, fault);
        expect(misuseOf(() => verify(written(["k", make()])).write("k", make()))).toMatch(message);
      }),
    );
  });

  test("without a fault raises no alarm, and equals its own round trip", () => {
    fc.assert(
      fc.property(layouts, (fields) => {
        const make = build(fields);
        const context = written([make(), 1], [make(), 1]);
        verify(context).times(2).write(make(), 1);
        verifyFrequencies(context, emissions(context).countByKey());
      }),
    );
  });
});

const Edge = writable(
  () => ({ from: 0, to: 0 }),
  (self, out) => [self.from, self.to].forEach((n) => out.writeInt(n)),
  (self, input) => ([self.to, self.from] = [input.readInt(), input.readInt()]),
);

const Leaky = writable(
  () => ({ items: [] }),
  (self, out) => [self.items.length, ...self.items].forEach((n) => out.writeInt(n)),
  (self, input) =>
    self.items.push(...Array.from({ length: input.readInt() }, () => input.readInt())),
);

test.each<[string, (value) => unknown]>([
  ["a mock", (value) => written(["k", { deep: [value] }])],
  ["reducerValues", (value) => reducerValues([value])],
  ["a driver's input", (value) => new MapDriver(Mapper).withInput(0, value)],
  [
    "the shuffle",
    (value) => new MapReduceDriver((k, _, c) => c.write(k, value), Reducer).withInput(0, 0).run(),
  ],
])("%s rejects a faulty Writable", (_, take) => {
  expect(misuseOf(() => take(new Edge({ from: 1, to: 2 })))).toMatch(
    /field from changes from 2 to 1/,
  );
  expect(misuseOf(() => take(new Leaky({ items: [1] })))).toMatch(/does not clear/);
});

test("an optional field that keeps the value before is rejected, and later writes are not", () => {
  const Optional = writable(
    () => ({ note: null }),
    (self, out) => (
      out.writeBoolean(self.note !== null),
      self.note !== null && out.writeUTF(self.note)
    ),
    (self, input) => input.readBoolean() && (self.note = input.readUTF()),
  );
  const context = written(["k", new Optional({ note: "a" })]);
  expect(misuseOf(() => context.write("k", new Optional()))).toMatch(/does not clear/);
  context.write("k", new Optional({ note: "b" }));
});

test("a member of a collection need not clear, as it is read into a new object", () => {
  const items = () => new ArrayWritable(Leaky, [new Leaky({ items: [1] })]);
  verify(written(["k", items()], ["k", items()]))
    .times(2)
    .write("k", items());
});

describe("a lost field is named", () => {
  class Stop {
    constructor(
      public name = "",
      public minutes = 0,
    ) {}
  }
  const Route = writable(
    () => ({ stops: [] }),
    (self, out) => out.writeUTF(self.stops.map((stop) => stop.name).join()),
    (self, input) =>
      (self.stops = input
        .readUTF()
        .split(",")
        .map((name) => new Stop(name))),
  );
  const Discards = writable(
    () => ({ n: 0, flag: false }),
    (self, out) => (out.writeInt(self.n), out.writeBoolean(self.flag)),
    (_self, input) => (input.readInt(), input.readBoolean()),
  );
  const Texts = writable(
    () => ({ a: new Text(), b: new Text() }),
    (self, out) => self.a.write(out),
    (self, input) => self.a.readFields(input),
  );
  class Base extends writable(
    () => ({ id: 0, cache: "" }),
    (self, out) => out.writeInt(self.id),
    (self, input) => (self.id = input.readInt()),
  ) {
    static transient = ["cache"];
  }
  class Extended extends Base {
    static transient = ["unused"];
    extra = 0;
  }
  const numbers = (v, toNumbers, fromNumbers) =>
    new (writable(
      () => ({ v: null, kind: 0 }),
      (self, out) => out.writeUTF(JSON.stringify([self.kind, ...toNumbers(self.v)])),
      (self, input) => {
        const [kind, ...rest] = JSON.parse(input.readUTF());
        Object.assign(self, { kind, v: fromNumbers(rest) });
      },
    ))({ v });
  const extended = (fields) => Object.assign(new Extended(), fields);

  test.each([
    [
      "in an item of a list",
      new Route({ stops: [new Stop("a"), new Stop("b", 5)] }),
      "stops[1].minutes",
    ],
    ["in a subclass", extended({ extra: 1 }), "extra"],
    ["that is written but not read", new Discards({ n: 1 }), "n"],
    ["that is a boolean, written but not read", new Discards({ flag: true }), "flag"],
    [
      "that is the last item of a list",
      numbers(
        [1, 2, 3],
        (v) => v.slice(0, 2),
        (ns) => [...ns, 0],
      ),
      "v",
    ],
    [
      "that is the last item of a typed array",
      numbers(
        Int32Array.of(1, 2, 3),
        (v) => [...v.slice(0, 2)],
        (ns) => Int32Array.of(...ns, 0),
      ),
      "v",
    ],
    [
      "that is in a tuple",
      numbers(
        [[1, 2]],
        ([[a]]) => [a, a],
        (ns) => [ns],
      ),
      "v[0]",
    ],
    [
      "that is the value in a Map",
      numbers(
        new Map([[1, 2]]),
        (v) => [...v.keys()],
        (ns) => new Map(ns.map((n) => [n, 0])),
      ),
      "v",
    ],
    [
      "that is in a member of a Set",
      numbers(
        new Set([new Stop("a", 1), new Stop("b", 2)]),
        (v) => [...v].map((stop) => stop.name),
        (names) => new Set(names.map((name) => new Stop(name))),
      ),
      "v.minutes",
    ],
    [
      "that is a Writable with private fields",
      numbers(
        new Sealed(5),
        () => [],
        () => new Sealed(),
      ),
      "v.bytes",
    ],
    [
      "whose default is the present time",
      numbers(
        new Date(1000),
        () => [],
        () => new Date(),
      ),
      "v",
    ],
    ["that is a Text", new Texts({ b: new Text("b") }), "b"],
  ])("%s", (_, value, path) => {
    expect(misuseOf(() => isMatch(value, value))).toContain(`loses its field ${path} in`);
  });

  test("but not one that a superclass names as transient", () => {
    expect(isMatch(extended({ cache: "x" }), extended({}))).toBe(true);
  });
});

describe("a sound Writable", () => {
  const single = (blank, write, read) =>
    writable(
      () => ({ v: structuredClone(blank) }),
      (self, out) => write(self.v, out),
      (self, input) => (self.v = read(input)),
    );
  const text = (blank, toText, fromText) =>
    single(
      blank,
      (v, out) => out.writeUTF(toText(v)),
      (input) => fromText(input.readUTF()),
    );
  const Angle = single(
    0,
    (v, out) => out.writeDouble((v * Math.PI) / 180),
    (input) => (input.readDouble() * 180) / Math.PI,
  );
  const Roomy = (make) =>
    writable(
      () => ({ buffer: make(4), size: 0 }),
      (self, out) =>
        [self.size, ...Array.from({ length: self.size }, (_, i) => self.buffer[i])].forEach((n) =>
          out.writeByte(n),
        ),
      (self, input) => {
        self.buffer = make((self.size = input.readByte()));
        for (let i = 0; i < self.size; i++) self.buffer[i] = input.readByte();
      },
    );
  const Flagged = (keepsFlag) =>
    writable(
      () => ({ n: 0, wide: false }),
      (self, out) => {
        const wide = self.wide || self.n > 100;
        out.writeBoolean(wide);
        out[wide ? "writeInt" : "writeByte"](self.n);
      },
      (self, input) => {
        const wide = input.readBoolean();
        self.n = wide ? input.readInt() : input.readByte();
        if (keepsFlag) self.wide = wide;
      },
    );

  const COME_BACK_AS_GIVEN = /in reverse|no list|numbers the keys|ascending/;

  test.each<[string, any, object, object]>([
    ["writes lower case", text("", (v) => v.toLowerCase(), String), { v: "Ab" }, { v: "ac" }],
    ["reads lower case", text("", String, (v) => v.toLowerCase()), { v: "Ab" }, { v: "ac" }],
    ["trims to its default", text("", (v) => v.trim(), String), { v: " " }, { v: "a" }],
    [
      "sorts",
      text(
        [],
        (v) => v.toSorted().join(),
        (v) => v.split(","),
      ),
      { v: ["b", "a"] },
      { v: ["a"] },
    ],
    [
      "sorts objects",
      text(
        [],
        (v) =>
          v
            .map((it) => it.n)
            .sort()
            .join(),
        (v) => v.split(",").map((n) => ({ n })),
      ),
      { v: [{ n: "b" }, { n: "a" }] },
      { v: [{ n: "a" }] },
    ],
    ["rounds", text(0, (v) => v.toFixed(2), Number), { v: 1.234 }, { v: 1.24 }],
    ["rounds to its default", text(0, (v) => v.toFixed(2), Number), { v: 0.001 }, { v: 1 }],
    [
      "keeps only the day",
      text(
        new Date(0),
        (v) => v.toISOString().slice(0, 10),
        (v) => new Date(v),
      ),
      { v: new Date(1e12) },
      { v: new Date(0) },
    ],
    [
      "reads a Set in reverse",
      text(
        new Set(),
        (v) => [...v].join(),
        (v) => new Set(v.split(",").reverse()),
      ),
      { v: new Set("abc") },
      { v: new Set("a") },
    ],
    [
      "reads no list as an empty one",
      text(undefined, (v) => JSON.stringify(v ?? []), JSON.parse),
      {},
      { v: [1] },
    ],
    [
      "drops zeros",
      text(
        new Map(),
        (v) => JSON.stringify([...v].filter(([, n]) => n)),
        (v) => new Map(JSON.parse(v)),
      ),
      { v: new Map([[1, 0]]) },
      { v: new Map([[1, 1]]) },
    ],
    [
      "lower-cases to its default",
      text(
        "get",
        (v) => `${v.toLowerCase() === "put"}`,
        (v) => (v === "true" ? "put" : "get"),
      ),
      { v: "GET" },
      { v: "put" },
    ],
    [
      "rounds a Decimal to its default",
      writable(
        () => ({ v: new Decimal(0) }),
        (self, out) => out.writeUTF(self.v.toFixed(2)),
        (self, input) => (self.v = new Decimal(input.readUTF())),
      ),
      { v: new Decimal("0.001") },
      { v: new Decimal(1) },
    ],
    [
      "numbers the keys of a Map by their order",
      text(
        new Map(),
        (v) => [...v.keys()].join(),
        (v) => new Map(v.split(",").map((key, i) => [key, i])),
      ),
      {
        v: new Map([
          ["b", 0],
          ["a", 1],
        ]),
      },
      {
        v: new Map([
          ["a", 0],
          ["b", 1],
        ]),
      },
    ],
    [
      "needs its Set in ascending order",
      text(
        new Set(),
        (v) => [...v].reduce((a, b) => (a < b ? b : JSON.parse("{"))) && [...v].join(),
        (v) => new Set(v.split(",").map(Number)),
      ),
      { v: new Set([2, 10]) },
      { v: new Set([2]) },
    ],
    [
      "has an emptied array with spare room",
      Roomy((n) => Array(n).fill(0)),
      { buffer: [7, 8] },
      { size: 1 },
    ],
    [
      "has a Buffer with spare room",
      Roomy(Buffer.alloc),
      { buffer: Buffer.of(1, 2, 9), size: 2 },
      { size: 1 },
    ],
    ["has an empty Buffer with spare room", Roomy(Buffer.alloc), {}, { size: 1 }],
    [
      "has an array with spare room",
      Roomy((n) => Array(n).fill(0)),
      { buffer: [1, 2, 9], size: 2 },
      { size: 1 },
    ],
    [
      "has a flag that picks the encoding",
      Flagged(false),
      { n: 5, wide: true },
      { n: 6, wide: true },
    ],
    ["has a flag that follows the encoding", Flagged(true), { n: 500 }, { n: 600 }],
  ])("%s, and can be expected as it comes back", (name, Type, fields, other) => {
    const context = written(
      ["k", new Type(other)],
      ["k", new Type(fields)],
      ["k", new Type(fields)],
    );
    const [comesBack, otherComesBack] = [fields, other].map(
      (it) => [...reducerValues([new Type(it)])][0],
    );
    const verdict = () => verify(context).times(2).write("k", new Type(fields));
    if (COME_BACK_AS_GIVEN.test(name)) verdict();
    else
      expect(misuseOf(verdict)).toMatch(/loses its field .* as it comes back.* static transient/);
    verify(context).times(2).write("k", comesBack);
    verify(context).write("k", otherComesBack);
  });

  test("stores degrees and writes radians, and is read after exactly one trip", () => {
    fc.assert(
      fc.property(fc.integer({ min: -3600000, max: 3600000 }), (n) => {
        const v = n / 10007;
        const [context, angles] = [written(["k", new Angle({ v })]), captor<any>()];
        verify(context).write("k", new Angle({ v }));
        verify(context).write("k", angles.capture());
        verify(context).write("k", angles.getValue());
        const once = (((v * Math.PI) / 180) * 180) / Math.PI;
        const [reduced] = reducerValues<any>([new Angle({ v })]);
        expect([angles.getValue().v, reduced.v]).toEqual([once, once]);
      }),
      { numRuns: 1000 },
    );
  });

  test("reads the clock into a transient field", () => {
    jest.useFakeTimers();
    const Stamped = writable(
      () => ({ at: Date.now() }),
      () => {},
      () => {},
    );
    Stamped.transient = ["at"];
    const [context, expected] = [written(["k", new Stamped()]), new Stamped()];
    jest.advanceTimersByTime(5);
    verify(context).write("k", expected);
    jest.useRealTimers();
  });
});
