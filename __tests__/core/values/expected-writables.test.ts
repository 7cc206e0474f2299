import { emissions, having, Text, verify } from "mrmock";
import sinon from "sinon";
import { failureOf, isMatch, misuseOf, written } from "../../support/helpers";

class Visit {
  constructor(
    public page = "",
    public seconds: any = 0,
  ) {}
  write(out) {
    out.writeUTF(this.page);
  }
  readFields(input) {
    this.page = input.readUTF();
  }
}

class Person {
  constructor(
    public name = "",
    public city = "",
  ) {}
  write(out) {
    out.writeUTF(`${this.name},${this.city}`);
  }
  readFields(input) {
    [this.name, this.city] = input.readUTF().split(",");
  }
}

class Short {
  constructor(public n = 0) {}
  write(out) {
    out.writeShort(this.n);
  }
  readFields(input) {
    this.n = input.readShort();
  }
}

class Careless extends Visit {
  equals(other) {
    return this.page === other.page;
  }
}

test.each<[string, object, object, RegExp]>([
  [
    "a separator in a field",
    new Person("Doe, J", "Oslo"),
    new Person("Doe, J", "Rome"),
    /name .* "Doe, J" came back as "Doe"/,
  ],
  [
    "a number that does not fit",
    new Short(40000),
    new Short(40000),
    /n .* 40000 came back as -25536/,
  ],
  [
    "a field that equals() forgets too",
    new Careless("/", 30),
    new Careless("/", 99),
    /seconds .* 99 came back as 0/,
  ],
  [
    "a field that holds white space",
    new Visit("/", "\t"),
    new Visit("/", " "),
    /seconds .* " " came back as 0/,
  ],
])("an expected Writable must come back as it was given: %s", (_, actual, expected, message) => {
  expect(misuseOf(() => verify(written(["k", actual])).write("k", expected))).toMatch(message);
});

test("a lost number is not taken for the time under fake timers", () => {
  const clock = sinon.useFakeTimers();
  const message = misuseOf(() => isMatch(new Visit("/", 99), new Visit("/", 30)));
  clock.restore();
  expect(message).toBe(
    "Visit loses its field seconds in write() and readFields(): 99 came back as 0, as it would on a cluster. " +
      "Fix write() or readFields(); or expect the value as it comes back; " +
      'or, if the field only says how the value is stored, as a cache or spare room does, give Visit the line: static transient = ["seconds"]',
  );
});

test("the value may be expected as it comes back", () => {
  verify(written(["k", new Short(40000)])).write("k", new Short(-25536));
  verify(written(["k", new Person("Doe", "Oslo")])).write("k", new Person("Doe", "Oslo"));
});

describe("static transient", () => {
  test("serves a Writable that parses lazily", () => {
    class Lazy {
      static transient = ["parsed", "raw"];
      raw?: string;
      constructor(public parsed?: object) {}
      write(out) {
        out.writeUTF(this.raw ?? JSON.stringify(this.parsed));
      }
      readFields(input) {
        [this.raw, this.parsed] = [input.readUTF(), undefined];
      }
    }
    expect([1, 2].map((n) => isMatch(new Lazy({ n }), new Lazy({ n: 1 })))).toEqual([true, false]);
  });

  test("serves a slice of a larger buffer", () => {
    class Slice {
      static transient = ["bytes", "offset"];
      constructor(
        public bytes = Buffer.alloc(0),
        public offset = 0,
        public length = 0,
      ) {}
      write(out) {
        out.writeInt(this.length);
        out.write(this.bytes, this.offset, this.length);
      }
      readFields(input) {
        [this.offset, this.length] = [0, input.readInt()];
        input.readFully((this.bytes = Buffer.alloc(this.length)));
      }
    }
    const slice = (text, offset) => new Slice(Buffer.from(text), offset, 2);
    expect([1, 0].map((at) => isMatch(slice("xab", at), slice("abc", 0)))).toEqual([true, false]);
  });

  test("is declared on the class that has the field, which the message names", () => {
    class Stop {
      static transient: string[] = [];
      constructor(
        public name = "",
        public cache = "",
      ) {}
    }
    class Route {
      constructor(public stops = new Set<Stop>()) {}
      write(out) {
        out.writeUTF([...this.stops].map((stop) => stop.name).join());
      }
      readFields(input) {
        this.stops = new Set(
          input
            .readUTF()
            .split(",")
            .map((name) => new Stop(name)),
        );
      }
    }
    const route = () => new Route(new Set([new Stop("a", "x"), new Stop("b", "y")]));
    expect(misuseOf(() => isMatch(route(), route()))).toMatch(/give Stop .* = \["cache"\]/);
    Stop.transient = ["cache"];
    expect(isMatch(route(), route())).toBe(true);
  });

  test("hides nothing from having(), and keeps a field out of a failure", () => {
    class Cached extends Visit {
      static transient = ["seconds"];
    }
    const context = written(["k", new Cached("/", 30)]);
    verify(context).write("k", having({ seconds: 0 }));
    expect(failureOf(() => verify(context).write("k", new Cached("/a"))).message).not.toContain(
      "seconds",
    );
  });
});

test("numbers may come back rounded, also as members and as the keys of a Map", () => {
  class Numbers {
    constructor(
      public floats = new Set<number>(),
      public longs = new Map<any, string>(),
    ) {}
    write(out) {
      out.writeInt(this.floats.size);
      for (const float of [...this.floats].sort()) out.writeFloat(float);
      for (const [long, text] of this.longs) {
        out.writeLong(long);
        Text.writeString(out, text);
      }
    }
    readFields(input) {
      this.floats = new Set(Array.from({ length: input.readInt() }, () => input.readFloat()));
      this.longs = new Map([[input.readLong(), Text.readString(input)]]);
    }
  }
  const numbers = () => new Numbers(new Set([0.3, 0.1]), new Map([[7, "a"]]));
  expect(isMatch(numbers(), numbers())).toBe(true);
});

describe.each<[string, any, (n) => unknown]>([
  ["Map", Map, (n) => [n, 2 * n]],
  ["Set", Set, (n) => n],
])("a Writable that extends %s", (_, Base, member) => {
  class Tally extends Base {
    write(out) {
      out.writeUTF(JSON.stringify([...(this as any)]));
    }
    readFields(input) {
      this.clear();
      for (const it of JSON.parse(input.readUTF())) (this.add ?? this.set).apply(this, [it].flat());
    }
  }
  const tally = (...numbers) => new (Tally as any)(numbers.map(member));

  test("may be filled in any order", () => {
    expect([isMatch(tally(1, 2), tally(2, 1)), isMatch(tally(1, 3), tally(2, 1))]).toEqual([
      true,
      false,
    ]);
    expect(emissions(written([tally(1, 2), 0], [tally(2, 1), 0])).countByKey().size).toBe(1);
  });
});

test("two Writables whose bytes are a permutation of each other's stay unequal", () => {
  class Counts {
    constructor(public counts = new Map<string, string>()) {}
    write(out) {
      out.writeUTF(JSON.stringify([...this.counts]));
    }
    readFields(input) {
      this.counts = new Map(JSON.parse(input.readUTF()));
    }
  }
  const counts = (record) => new Counts(new Map(Object.entries<string>(record)));
  expect(isMatch(counts({ a: "1", b: "2" }), counts({ a: "2", b: "1" }))).toBe(false);
  expect(isMatch(counts({ a: "1", b: "2" }), counts({ b: "2", a: "1" }))).toBe(true);
});

describe("a field that comes back as another class", () => {
  const through = (convert) =>
    class Holder {
      constructor(public content: unknown = null) {}
      write(out) {
        out.writeUTF(JSON.stringify(Array.from((this.content ?? []) as number[])));
      }
      readFields(input) {
        this.content = convert(JSON.parse(input.readUTF()));
      }
    };
  const expecting = (value) => () => verify(written(["k", value])).write("k", value);

  test("is lost", () => {
    class Scores extends Array {}
    const Holder = through((list) => list);
    expect(expecting(new Holder(Scores.of(1)))).toThrow("loses its field content");
  });

  test("is kept if it is bytes, and so are no bytes", () => {
    const Holder = through((list) => Buffer.from(list));
    expect(expecting(new Holder(Uint8Array.of(1)))).not.toThrow();
    expect(expecting(new Holder(null))).not.toThrow();
  });
});
