// Writables as Java programmers write them. Each refusal's remedy must work, and leave failures
// readable.

import * as m from "mrmock";
import { failureOf, isMatch, misuseOf, written } from "../../support/helpers";

const failure = (expected, actual) =>
  failureOf(() => m.verify(written(["k", actual])).write("k", expected));

describe("a Writable that extends a collection", () => {
  const extending = (Base, add) =>
    class Labelled extends Base {
      label = "a";
      static of = (members) => members.reduce((all, it) => (add(all, it), all), new this());
      write(out) {
        out.writeUTF(JSON.stringify([this.label, [...(this as any)]]));
      }
      readFields(input) {
        const [label, members] = JSON.parse(input.readUTF());
        this.label = label;
        if (this.clear) this.clear();
        else this.length = 0;
        for (const member of members) add(this, member);
      }
    };
  const ADD = {
    Array: (list, item) => list.push(item),
    Set: (set, member) => set.add(member),
    Map: (map, entry) => map.set(...entry),
  };
  const [List, Members, Table] = [Array, Set, Map].map((Base) => extending(Base, ADD[Base.name]));

  test.each([
    [List.of([1, 2]), List.of([1, 3]), '[ 1, 2, label: "a" ]', "at [1] is 2, but 3"],
    [Members.of([1, 2]), Members.of([1, 3]), '(2) { 1, 2, label: "a" }', "is 2, but 3"],
    [Table.of([[1, 2]]), Table.of([[1, 3]]), '{ 1 => 2, label: "a" }', "get(1) is 2, but 3"],
  ])("prints its content beside its fields: %#", (actual, expected, shown, difference) => {
    const error = failure(expected, actual);
    expect(error.message).toContain(shown);
    expect(error.message).toContain(shown.replace(/2,/, "3,"));
    expect(error.message).toContain(difference);
    expect([[...(error.actual as any)[1]], [...(error.expected as any)[1]]]).toEqual([
      [...actual],
      [...expected],
    ]);
    expect(isMatch(actual, actual)).toBe(true);
  });

  test.each<[any, any[], any[]]>([
    [Array, [1, 2], [1, 3]],
    [Set, [1, 2], [1, 3]],
    [Map, [[1, 2]], [[1, 3]]],
  ])("looks like a literal of %p with its content", (Base, members, others) => {
    const literalOf = (all) => (Base === Array ? all : new Base(all));
    const Class = Object.assign(extending(Base, ADD[Base.name]), { transient: ["label"] });
    const actual = Class.of(members);
    const never = (all) => () =>
      m
        .verify(written(["k", actual]))
        .never()
        .write("k", literalOf(all));
    expect(misuseOf(never(members))).toContain("would prove nothing");
    expect(never(others)).not.toThrow();
  });

  test("is a list for inAnyOrder() if it extends Array", () => {
    const actual = List.of([1, 2]);
    expect([1, 3].map((n) => isMatch(m.inAnyOrder([2, n]), actual))).toEqual([true, false]);
    expect(isMatch(m.inAnyOrder([2, 1]), Members.of([1, 2]))).toBe(false);
  });

  test("shows both lists in checkJob", async () => {
    const reducer = (key, values, context) => context.write(key, List.of([...values]));
    const records = [1, 2].map((n) => ["k", n] as const);
    await expect(m.checkJob({ mapper: m.Mapper, reducer }, records)).rejects.toThrow(
      /Labelled \[ 1, 2, [^]*Labelled \[ 2, 1, /,
    );
  });
});

describe("a list with spare room", () => {
  class IntList {
    items = new Int32Array(64);
    size = 0;
    static of(...items) {
      const list = new this();
      list.items.set(items);
      return Object.assign(list, { size: items.length });
    }
    write(out) {
      out.writeInt(this.size);
      for (const item of this.items.subarray(0, this.size)) out.writeInt(item);
    }
    readFields(input) {
      this.size = input.readInt();
      this.items = Int32Array.from({ length: this.size }, () => input.readInt());
    }
  }
  class Mended extends IntList {
    static transient = ["items"];
  }

  test("is refused, and passes with the remedy", () => {
    expect(misuseOf(() => isMatch(IntList.of(1), IntList.of(1)))).toMatch(
      /static transient = \["items"\]/,
    );
    expect([2, 3].map((n) => isMatch(Mended.of(1, n), Mended.of(1, 2)))).toEqual([true, false]);
  });

  test("shows both arrays if nothing else differs", () => {
    expect(failure(Mended.of(1, 3), Mended.of(1, 2)).message).toContain(
      "at items is Int32Array(2) [ 1, 2 ], but Int32Array(2) [ 1, 3 ] was wanted",
    );
    expect(failure(Mended.of(1), Mended.of(1, 2)).message).not.toContain("items");
  });

  test("is no look-alike of one with other items", () => {
    m.verify(written(["k", Mended.of(1)]))
      .never()
      .write("k", Mended.of(2));
  });

  test("shows them inside another Writable", () => {
    class Owner {
      constructor(public list = new Mended()) {}
      write = (out) => this.list.write(out);
      readFields = (input) => this.list.readFields(input);
    }
    expect(failure(new Owner(Mended.of(3)), new Owner(Mended.of(2))).message).toContain(
      "at list.items is Int32Array(1) [ 2 ], but",
    );
  });

  test("names the index if the arrays print alike", () => {
    const endingIn = (last) => Mended.of(...Array(30).fill(0), last);
    expect(failure(endingIn(3), endingIn(2)).message).toContain("differs at index 30: 2 is not 3");
  });
});

describe("a look-alike inside a Writable", () => {
  const stripe = (value, map = new m.MapWritable()) => {
    map.put(new m.Text("a"), value);
    return map;
  };
  class Holder {
    constructor(public map = new m.MapWritable()) {}
    write(out) {
      this.map.write(out);
    }
    readFields(input) {
      this.map.readFields(input);
    }
  }
  class Stripe extends m.MapWritable {}
  /** As Hadoop's GenericWritable. */
  class Either {
    constructor(public instance: any = new m.IntWritable()) {}
    write(out) {
      out.writeBoolean(this.instance instanceof m.IntWritable);
      this.instance.write(out);
    }
    readFields(input) {
      this.instance = input.readBoolean() ? new m.IntWritable() : new m.LongWritable();
      this.instance.readFields(input);
    }
  }

  describe.each<[string, (value) => object]>([
    ["that holds a MapWritable", (value) => new Holder(stripe(value))],
    ["that holds one in a map", (value) => stripe(new Holder(stripe(value)))],
    ["that extends MapWritable", (value) => stripe(value, new Stripe())],
    ["that holds one of several classes", (value) => new Either(value)],
  ])("%s", (_, around) => {
    const context = () => written([around(new m.IntWritable(1)), 0]);

    test("proves nothing", () => {
      const alike = around(new m.LongWritable(1));
      for (const claim of [
        () => m.verify(context()).never().write(alike, 0),
        () => m.verify(context()).write(m.not(alike), 0),
        () => m.emissions(context()).count(alike),
      ]) {
        expect(misuseOf(claim)).toMatch(/would prove nothing/);
      }
      expect(failureOf(() => m.verify(context()).write(alike, 0)).message).toContain(
        "is of class IntWritable, but LongWritable was wanted",
      );
    });

    test("is none if the number differs", () => {
      for (const Class of [m.IntWritable, m.LongWritable]) {
        const other = around(new Class(2));
        m.verify(context()).never().write(other, 0);
        m.verify(context()).write(m.not(other), 0);
      }
    });
  });

  test("is none if a double differs by less than the float beside it could", () => {
    class Both {
      float = 1;
      constructor(public double = 0) {}
      write(out) {
        out.writeFloat(this.float);
        out.writeDouble(this.double);
      }
      readFields(input) {
        [this.float, this.double] = [input.readFloat(), input.readDouble()];
      }
    }
    expect(isMatch(m.not(new Both(1)), new Both(1 + 1e-9))).toBe(true);
    expect(isMatch(m.not(new Both(1 + 1e-9)), new Both(1))).toBe(true);
  });
});

describe("a Float64Array that is written as floats", () => {
  class Vector {
    constructor(public values = new Float64Array(0)) {}
    write(out) {
      const values = this.values.slice(0, 2);
      out.writeInt(values.length);
      for (const value of values) out.writeFloat(Math.min(value, 1));
    }
    readFields(input) {
      this.values = Float64Array.from({ length: input.readInt() }, () => input.readFloat());
    }
  }
  const vector = (...values) => new Vector(Float64Array.from(values));

  test("may come back rounded", () => {
    expect([0.2, 0.3].map((n) => isMatch(vector(NaN, n), vector(NaN, 0.2)))).toEqual([true, false]);
  });

  test.each([[[0.2, 1.5]], [[0.2, 0.2, 0]]])("may not lose a number of %j", (values) => {
    const value = vector(...values);
    expect(misuseOf(() => isMatch(value, value))).toContain("loses its field values");
  });
});

describe("a field in which readFields() puts a class", () => {
  class Tagged {
    constructor(
      public n = 0,
      public type: unknown = null,
    ) {}
    write(out) {
      out.writeInt(this.n);
    }
    readFields(input) {
      [this.n, this.type] = [input.readInt(), m.IntWritable];
    }
  }

  test("may be null before", () => {
    expect([1, 2].map((n) => isMatch(new Tagged(n), new Tagged(1)))).toEqual([true, false]);
  });

  test("may not hold data before", () => {
    expect(misuseOf(() => isMatch(new Tagged(1, "a"), new Tagged(1)))).toContain("its field type");
  });
});

describe("a hash table of its own, whose readFields() reverses each bucket", () => {
  class Entry {
    constructor(
      public key: number,
      public count: number,
    ) {}
  }
  class Table {
    buckets: Entry[][] = [[], []];
    static of(counts) {
      const table = new this();
      for (const [key, count] of counts) table.put(key, count);
      return table;
    }
    put(key, count) {
      this.buckets[key % 2].unshift(new Entry(key, count));
    }
    entries() {
      return this.buckets.flat();
    }
    write(out) {
      out.writeInt(this.entries().length);
      for (const { key, count } of this.entries()) [key, count].forEach((n) => out.writeInt(n));
    }
    readFields(input) {
      this.buckets = [[], []];
      for (let left = input.readInt(); left > 0; left--) this.put(input.readInt(), input.readInt());
    }
  }
  class Sorted extends Table {
    override entries() {
      return super.entries().sort((a, b) => a.key - b.key);
    }
  }
  class Mended extends Sorted {
    static transient = ["buckets"];
  }
  const counts = (last) => new Map().set(4, 1).set(2, last);

  test("is told to write its entries sorted, and then which field is transient", () => {
    expect(misuseOf(() => written(["k", Table.of(counts(7))]))).toContain("in sorted order");
    expect(misuseOf(() => isMatch(Sorted.of(counts(7)), Sorted.of(counts(7))))).toMatch(
      /give Entry the line: .*, or Sorted the line: static transient = \["buckets"\]$/,
    );
  });

  test("then passes in any order, and a failure shows the entry", () => {
    expect(isMatch(Mended.of([...counts(7)].reverse()), Mended.of(counts(7)))).toBe(true);
    expect(failure(Mended.of(counts(8)), Mended.of(counts(7))).message).toContain(
      "at buckets[0][1].count is 7, but 8 was wanted",
    );
  });
});

test("a value with a flag for its encoding works with the remedy", () => {
  class Packed {
    isWide = false;
    constructor(public n = 0) {}
    write(out) {
      out.writeBoolean(this.n > 127);
      out[this.n > 127 ? "writeInt" : "writeByte"](this.n);
    }
    readFields(input) {
      this.isWide = input.readBoolean();
      this.n = this.isWide ? input.readInt() : input.readByte();
    }
  }
  class Mended extends Packed {
    static transient = ["isWide"];
  }
  expect(misuseOf(() => isMatch(new Packed(200), new Packed(200)))).toMatch(
    /only says how the value is stored.* static transient = \["isWide"\]$/,
  );
  expect(isMatch(new Mended(200), new Mended(200))).toBe(true);
  expect(failure(new Mended(300), new Mended(200)).message).toContain("at n is 200, but 300");
});

describe("having() on a part that its owner has configured", () => {
  class Fixed {
    v = 0;
    #scale;
    constructor(scale = 1) {
      this.#scale = scale;
    }
    write(out) {
      out.writeInt(this.v * this.#scale);
    }
    readFields(input) {
      this.v = input.readInt() / this.#scale;
    }
  }
  class Pair {
    constructor(
      public first?: any,
      public second?: any,
    ) {}
    write(out) {
      for (const part of [this.first, this.second]) part.write(out);
    }
    readFields(input) {
      for (const part of [this.first, this.second]) part.readFields(input);
    }
  }
  class Box {
    constructor(private readonly inside) {}
    getInside() {
      return this.inside;
    }
  }
  let reads = 0;
  class Sale {
    price = new Fixed(100);
    pair = new Pair(new m.Text(), new m.IntWritable());
    box = new Box(this.price);
    history: Fixed[] = [];
    write(out) {
      out.writeInt(this.history.length);
      for (const part of [this.price, this.pair, ...this.history]) part.write(out);
    }
    readFields(input) {
      reads++;
      this.history = Array.from({ length: input.readInt() }, () => new Fixed(100));
      for (const part of [this.price, this.pair, ...this.history]) part.readFields(input);
    }
  }
  function sold(history: number[] = []) {
    const sale = new Sale();
    sale.price.v = 1.5;
    sale.pair.first.set("a");
    sale.history = history.map((v) => Object.assign(new Fixed(100), { v }));
    return sale;
  }
  const having = (fields) => m.having<any>(fields);

  test.each<[string, (v: number) => object]>([
    ["a field", (v) => ({ price: having({ v }) })],
    ["a predicate", (v) => ({ price: m.argThat<Fixed>((price) => price.v === v) })],
    ["the getter of a field", (v) => ({ box: having({ getInside: having({ v }) }) })],
    ["a list", (v) => ({ history: m.inAnyOrder([having({ v }), having({ v: 2 })]) })],
  ])("sees it as the owner has read it, through %s", (_, fields) => {
    const context = written(["k", sold([2, 1.5])]);
    failureOf(() =>
      m
        .verify(context)
        .never()
        .write("k", having(fields(1.5))),
    );
    m.verify(context)
      .never()
      .write("k", having(fields(150)));
  });

  test("looks into one that cannot be read alone, and prints it", () => {
    expect(isMatch(having({ pair: having({ first: "a", second: 0 }) }), sold())).toBe(true);
    expect(failure(having({ pair: null }), sold()).message).toContain('Pair { first: Text("a")');
    expect(isMatch(having({ pair: new Sale() }), sold())).toBe(false);
  });

  test("hands a captor a new copy each time, and reads the owner once for a whole list", () => {
    const [price, history] = [m.captor<Fixed>(), m.captor<Fixed[]>()];
    m.verify(written(["k", sold([1, 2, 3])])).write(
      "k",
      having({ price: price.capture(), history: history.capture() }),
    );
    price.getValue().v = 7;
    expect(price.getValue().v).toBe(1.5);
    reads = 0;
    expect(history.getValue().map(({ v }) => v)).toEqual([1, 2, 3]);
    expect(reads).toBe(1);
  });
});

test("having() matches the float and the long of a Writable that a getter returns", () => {
  class Point {
    x = 0.1;
    id: number | bigint = 5;
    write(out) {
      out.writeFloat(this.x);
      out.writeLong(this.id);
    }
    readFields(input) {
      [this.x, this.id] = [input.readFloat(), input.readLong()];
    }
  }
  class Holder {
    point = new Point();
    getPoint() {
      return this.point;
    }
  }
  const point = m.having<any>({ x: 0.1, id: 5 });
  expect(isMatch(m.having({ getPoint: point, point }), new Holder())).toBe(true);
  expect(isMatch(m.having({ get: [point] }), new m.ArrayWritable(Point, [new Point()]))).toBe(true);
});
