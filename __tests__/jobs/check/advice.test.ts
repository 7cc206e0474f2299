import { checkJob, FloatWritable, LongWritable, Mapper, Reducer, Text, UsageError } from "mrmock";
import { failure, reducing, total } from "../../support/checking";

const count = reducing((all) => all.length);

const withKeys = (keys) => keys.map((key) => [key, 1]);

describe("advice", () => {
  class SumsInCleanup extends Mapper {
    sum = 0;
    map() {
      this.sum++;
    }
    cleanup(context) {
      context.write("k", this.sum);
    }
  }
  const input = [1, 2].map((n) => ["k", n]);

  test("for splits names the reducer too, if there is one", async () => {
    const { message } = await failure({ mapper: SumsInCleanup, reducer: count }, input);
    expect(message).toMatch(/^splits[^]*mapper[^]*reducer/);
    expect((await failure({ mapper: SumsInCleanup }, input)).message).not.toMatch(/reducer/);
  });

  test.each<[string, (word, other) => unknown, boolean]>([
    ["arrays", (word, other) => [word, other], true],
    ["texts with a separator", (word, other) => new Text(`${word} ${other}`), true],
    ["words", (word, other) => new Text(word + other), false],
  ])(
    "for reducers names the partitioner if the keys are composite: %s",
    async (_, keyOf, isNamed) => {
      const mapper = (word, other, context) =>
        ["0", other].forEach((it) => context.write(keyOf(word, it), 1));
      class Shares extends Reducer {
        all;
        reduce(key, ones, context) {
          if (String(key).endsWith("0")) this.all = [...ones];
          else context.write(key, [...ones].length / this.all.length);
        }
      }
      const { message } = await failure({ mapper, reducer: Shares }, [
        ["a", "b"],
        ["a", "c"],
      ]);
      expect([message.slice(0, 8), /partitioner/.test(message)]).toEqual(["reducers", isNamed]);
    },
  );

  test("says that a reducer returned its result", async () => {
    const reducer = (_key, values) => total([...values]);
    expect((await failure({ mapper: Mapper, reducer }, input)).message).toMatch(/returned/);
  });

  test("for an instance shows the class to pass", async () => {
    const error = await failure({ mapper: new SumsInCleanup() }, input);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain("class extends SumsInCleanup { constructor()");
  });
});

describe("the advice for a reducer that needs all keys", () => {
  class Numbering {
    count = 0;
    reduce(key, _values, context) {
      context.write(key, this.count++);
    }
  }

  test.each([
    ["plain keys", {}, false],
    ["a partitioner", { partitioner: (key, _value, count) => key % count }, true],
    ["a grouping comparator", { keyGroupingComparator: (a, b) => a - b }, true],
  ])("with %s speaks of a partitioner or not", async (_, fields, doesSpeak) => {
    const job = { mapper: Mapper, reducer: Numbering, ...fields };
    const { message } = await failure(job, withKeys([1, 2]));
    expect(message).toMatch(/^reducers/);
    expect(message.includes("need a partitioner")).toBe(doesSpeak);
  });
});

describe("the hint on rounding", () => {
  const sales = [1, 2].map((id) => ["shop", { id, at: 1.7e12, price: 9.99 }]);
  const firstOf = (pick) => ({ mapper: Mapper, reducer: reducing(([first]) => pick(first)) });

  test("is left out for two ids beside a timestamp and a price", async () => {
    const { message } = await failure(
      firstOf(({ id }) => 10 * id),
      sales,
    );
    expect(message).toContain("Sort them in the reducer");
    expect(message).not.toContain("rounding");
  });

  test("follows the advice for two whole numbers within a thousandth", async () => {
    const { message } = await failure(
      firstOf(({ id }) => 2000 + id),
      sales,
    );
    expect(message).toMatch(/Sort them in the reducer.*\nThis may be rounding/);
  });
});

test("two keys that compareTo() ties and hashCode() parts are named", async () => {
  class Reading {
    constructor(
      readonly year: number,
      readonly station: number,
    ) {}
    compareTo(other) {
      return this.year - other.year;
    }
    hashCode() {
      return 31 * this.year + this.station;
    }
  }
  const reducer = (key, ones, context) => context.write(key.year, [...ones].length);
  const input = withKeys([1, 3].map((station) => new Reading(1950, station)));
  const { message } = await failure({ mapper: Mapper, reducer }, input);
  expect(message).toMatch(/^reducers[^]*station: 1 } and Reading .* station: 3 } compare as 0/);
});

test("a combiner that gets no work is told how to be left out", async () => {
  const job = { mapper: Mapper, combiner: Reducer, reducer: Reducer };
  const input = withKeys(["a", "b"]);
  expect((await failure(job, input)).message).toContain("{ ...job, combiner: undefined }");
  await checkJob({ ...job, combiner: undefined }, input);
});

test("closeTo(), which checkJob cannot take, is not advised", async () => {
  const job = { mapper: Mapper, reducer: reducing((all) => ({ sum: total(all) })) };
  const input = [0.1, 0.2, 0.3].map((n) => ["k", n]);
  const { message } = await failure(job, input, { tolerance: 0 });
  expect(message).toContain("The value at sum is 0.6");
  expect(message).not.toContain("closeTo");
});

describe("an integer in a Writable is exact", () => {
  const EXACT = /tolerance does not apply.* normalize/;

  test("which a failure says if a tolerance was given, and normalize then helps", async () => {
    const floatSum = (values) =>
      new FloatWritable(total(Array.from(values, (it: any) => it.get())));
    const job = {
      mapper: Mapper,
      combiner: (key, values, context) => context.write(key, floatSum(values)),
      reducer: (key, values, context) => {
        const sum = total(Array.from(values, (it: any) => it.get()));
        context.write(key, new LongWritable(Math.round(100 * sum)));
      },
    };
    const input = [400_000.11, 300_000.23, 0.37].map((n) => ["k", new FloatWritable(n)] as const);
    expect((await failure(job, input, { tolerance: 0.01 })).message).toMatch(EXACT);
    expect((await failure(job, input)).message).not.toMatch(EXACT);
    await checkJob(job, input, { tolerance: 0.01, normalize: (cents: any) => Number(cents.get()) });
  });

  const stamps = [1.7e9, 1.7e9 + 1].map((at) => ["k", at]);
  const long = (at) => new LongWritable(at + 1800);
  class Stamp {
    constructor(public at = 0) {}
    write = (out) => out.writeInt(this.at);
    readFields = (input) => void (this.at = input.readInt());
  }

  test.each([0, 1])("which is not said of a pair that only run %d writes", async (parity) => {
    const reducer = (key, [first], context) => {
      context.write(key, long(0));
      if (first % 2 === parity) context.write(key, long(first));
    };
    const { message } = await failure({ mapper: Mapper, reducer }, stamps, { tolerance: 1e-6 });
    expect(message).toMatch(/^value order/);
    expect(message).not.toMatch(EXACT);
  });

  test.each<[string, (at: number) => unknown, boolean]>([
    ["a timestamp", long, true],
    ["a field", (at) => new Stamp(at), true],
    ["one beside a number within the tolerance", (at) => [long(at), at + 0.5], true],
    ["one beside a number beyond it", (at) => [long(at), at % 2], false],
    ["one beside a text", (at) => [long(at), at % 2 ? "a" : "b"], false],
    ["one in place of a null", (at) => (at % 2 ? null : long(at)), false],
    ["a null in place of one", (at) => (at % 2 ? long(at) : null), false],
    ["a plain number", (at) => at % 2, false],
  ])("so %s fails with a tolerance", async (_, make, isSaid) => {
    const job = { mapper: Mapper, reducer: reducing((all) => make(all.at(-1))) };
    const { message } = await failure(job, stamps, { tolerance: 1e-6 });
    expect(message).toContain("Sort them in the reducer");
    expect(EXACT.test(message)).toBe(isSaid);
  });
});
