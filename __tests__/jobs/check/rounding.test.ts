import fc from "fast-check";
import {
  checkJob,
  DoubleWritable,
  FloatWritable,
  LongWritable,
  Mapper,
  MapWritable,
  Text,
} from "mrmock";
import { failure, reducing, sum, total } from "../../support/checking";
import { seeds } from "../../support/runs";

const float = (n) => new FloatWritable(n);
const floatSum = (all) => all.reduce((a, b) => Math.fround(a + Number(b)), 0);

const keyed = (values) => values.map((value) => ["k", value] as const);

const passes = (job, input, options?) =>
  expect(checkJob(job, input, options)).resolves.toBeUndefined();

describe.each<[string, unknown[]]>([
  ["are short", ["a", "b"]],
  [
    "are long and differ in the middle",
    ["a", "b"].map((it) => "x".repeat(75) + it + "x".repeat(75)),
  ],
  ["have one key in the index", [[0.1], [0.1 + 1e-12]]],
])("two keys that %s", (_, [one, other]) => {
  const pairs = (key, values) => values.map((value) => [key, value]);

  test("do not share an allowance", async () => {
    const drifts = reducing((all) => total(all) + (all.length === 3 ? all[0] / 10 : 0));
    const input = [...pairs(one, [1.5, 2.5, 4]), ...pairs(other, [5e15, -5e15])];
    const job = { mapper: Mapper, reducer: drifts };
    expect((await failure(job, input)).message).toMatch(/^value order[^]*Sort them/);
  });

  test("nor the numbers that the map wrote", async () => {
    const input = [...pairs(one, [0.1, 0.2, 0.3]), ...pairs(other, [0.6, 0.1 + 0.2 + 0.3])];
    await expect(checkJob({ mapper: Mapper, reducer: sum }, input)).resolves.toBeUndefined();
  });
});

describe("a tolerance that a message names", () => {
  const fractions = (length) =>
    Array.from({ length }, (_, i) => ((Math.imul(i + 1, 0x9e3779b1) >>> 8) + 1) / 2 ** 24);
  const named = ({ message }) => Number(/tolerance: (\S+) \}/.exec(message)![1]);
  const variance = (all) =>
    total(all.map((n) => n * n)) / all.length - (total(all) / all.length) ** 2;

  test.each<[string, any, number[]]>([
    [
      "a float sum of log-probabilities",
      reducing((all) => floatSum(all.map(Math.log))),
      fractions(2000),
    ],
    ["a variance", reducing(variance), fractions(150).map((n) => 25_000 + n)],
  ])(
    "is enough for every run of %s, and a smaller one is answered with it",
    async (_, reducer, values) => {
      const job = { mapper: Mapper, reducer };
      const input = values.map((value) => ["k", value] as const);
      const error = await failure(job, input);
      const tolerance = named(error);
      expect(tolerance).toBeLessThan(0.01);
      await checkJob(job, input, { tolerance });
      await checkJob(job, error.input, { tolerance });
      expect((await failure(job, input, { tolerance: 1e-12 })).message).toMatch(/may be rounding/);
    },
  );

  test("is named for a job with a combiner too", async () => {
    const added = (all) => [0, 1, 2].map((at) => total(all.map((sums) => sums[at])));
    const job = {
      mapper: (key, n, context) => context.write(key, [1, n, n * n]),
      combiner: reducing(added),
      reducer: reducing((all) => {
        const [count, sum, squares] = added(all);
        return squares / count - (sum / count) ** 2;
      }),
    };
    const input = fractions(60).map((n) => ["k", 1000 + 10 * n] as const);
    const tolerance = named(await failure(job, input));
    expect(tolerance).toBeLessThan(1e-6);
    await checkJob(job, input, { tolerance });
  });

  test("is left out where none would do, as for a result that should be 0", async () => {
    const reducer = reducing(
      (all) => total(all.map((n) => n * n)) - total(all.toSorted().map((n) => n * n)),
    );
    const input = fractions(20).map((n) => ["k", 1e4 + n / 3]);
    const { message } = await failure({ mapper: Mapper, reducer }, input);
    expect(message).toMatch(/may be rounding.*normalize: no relative tolerance/);
  });
});

test.each<[unknown[], string]>([
  [[3, 4], "0.25"],
  [[1e6, 1e6 + 1].map(float), "1.0e-6"],
  [["a 1 b 0", "a 2 b 0"], "0.5"],
  [["a", "b"], "none"],
  [[[1], [2, 3]], "none"],
])("a failure between %j gives the relative difference %s", async (values, difference) => {
  const reducer = (key, [first], context) => context.write(key, first);
  const { message } = await failure(
    { mapper: Mapper, reducer },
    values.map((value) => ["k", value]),
  );
  expect(/relative difference is (.*)\./.exec(message)?.[1] ?? "none").toBe(difference);
});

test("the length of an array is not a number that the map wrote", async () => {
  // In one order the sum is the first of these, and in another it is 1.
  const terms = [1 - 2 ** -53, 2 ** -55, 2 ** -55, 2 ** -55];
  const reducer = reducing((all) => total(all.flat()));
  for (const values of [terms, terms.map((term) => [term])]) {
    const input = values.map((value) => ["k", value] as const);
    await expect(checkJob({ mapper: Mapper, reducer }, input)).resolves.toBeUndefined();
  }
});

describe("floats beside whole numbers", () => {
  class Sample {
    constructor(
      public at = 0n,
      public level = 0,
    ) {}
    write(out) {
      out.writeLong(this.at);
      out.writeFloat(this.level);
    }
    readFields(input) {
      this.at = input.readLong();
      this.level = input.readFloat();
    }
  }
  const times = [1_700_000_000_000n, 1_700_000_060_000n];
  const firstTime = (key, [first], context) => context.write(key, `at ${Number(first.at) / 1000}`);

  test.each<[string, (at, i) => unknown]>([
    ["in a Writable", (at, i) => new Sample(at, 0.5 + i)],
    ["with a double too", (at, i) => ({ at, level: float(0.5 + i), share: 0.25 })],
  ])("do not excuse the time of the first value, %s", async (_, make) => {
    const input = times.map((at, i) => ["k", make(at, i)]);
    const { message } = await failure({ mapper: Mapper, reducer: firstTime }, input);
    expect(message).toMatch(/^value order/);
  });

  test("do not excuse a time that has a fraction either", async () => {
    const input = times.map((at, i) => ["k", new Sample(at + 123n, 1.5 + i)]);
    const { message } = await failure({ mapper: Mapper, reducer: firstTime }, input);
    expect(message).toMatch(/^value order/);
  });

  test.each([
    ["a hundred times as large, beside a time", times[0], 100.1],
    ["a million times as large, beside a small id", 7n, 1e6 + 0.1],
  ])("do excuse their sum in a unit that is %s", async (_, at, scale) => {
    const reducer = (key, values, context) =>
      context.write(key, scale * floatSum(Array.from(values, ({ level }) => level)));
    const input = [0.1, 9.7, 3.3, 1e3, 0.7].map((level) => ["k", new Sample(at, level)] as const);
    await expect(checkJob({ mapper: Mapper, reducer }, input)).resolves.toBeUndefined();
  });

  test("leave it open whether their sum in whole cents was rounded", async () => {
    const reducer = (key, values, context) =>
      context.write(key, 100 * floatSum(Array.from(values, Number)));
    const input = [2100000.25, 2200000.25, 2300000.25, 0.25].map((n) => ["k", float(n)]);
    const { message } = await failure({ mapper: Mapper, reducer }, input);
    expect(message).toMatch(/may be rounding.*tolerance/);
  });

  const spellings = { "a double": Number, "a text": String, "in thousandths": (n) => 1000 * n };
  const sums = Object.entries(spellings).flatMap(([name, spell]) =>
    (name === "in thousandths" ? [2e7] : [3e6, 6e6, 2e7]).map(
      (size) => [size, name, spell] as const,
    ),
  );

  test.each(sums)("do excuse their own sum of %d, written as %s", async (size, _, spell) => {
    const reducer = (key, values, context) =>
      context.write(key, spell(floatSum(Array.from(values, Number))));
    const input = Array.from(
      { length: 60 },
      (_, i) => ["k", float((size / 30) * ((i * 0.618) % 1))] as const,
    );
    await expect(checkJob({ mapper: Mapper, reducer }, input)).resolves.toBeUndefined();
  });
});

describe("the allowance for rounding", () => {
  test.each<[string, unknown[]]>([
    ["large whole numbers", [1e15, 1e15 + 1]],
    ["timestamps", [1700000000.001, 1700000000.009]],
    ["timestamps in a text", ["at 1700000000.001", "at 1700000000.009"]],
    ["a small field beside a large one", [1e-11, 2e-11].map((p) => ({ p, n: 1000 }))],
    ["neighbouring doubles", [0.3, 0.1 + 0.2]],
    ["large floats", [float(100_000), float(100_001)]],
    ["prices as text", ["1234567.10", "1234567.95"]],
    ["two spellings of a number", ["1.10", "1.1"]],
    ["long ids", ["9007199254740992", "9007199254740993"]],
    ["tiny numbers", [1e-20, 2e-20]],
    ["ratings beside a large float", [1, 2, 3].map((rating) => [float(1e7), float(rating)])],
    ["long buffers", [0, 1].map((last) => Buffer.from([...Array(99).fill(0), last]))],
  ])("does not hide a reducer that takes the first of %s", async (_, values) => {
    const reducer = (key, [first], context) => context.write(key, first);
    const { message } = await failure({ mapper: Mapper, reducer }, keyed(values));
    expect(message).toMatch(/^value order[^]*Sort them/);
  });

  test("of one key does not hide a fault in another", async () => {
    const reducer = (key, values, context) => {
      const all = Array.from(values, Number);
      context.write(key, float(total(all) / all.length));
    };
    const pairs = [...keyed([0, 20, 25].map(float)), ["big", float(5e9)], ["big", float(-5e9)]];
    await expect(checkJob({ mapper: Mapper, reducer, combiner: reducer }, pairs)).rejects.toThrow(
      /^combiner/,
    );
  });

  test("covers stripes, typed arrays, and whole numbers that become fractions", async () => {
    const stripes = (key, values, context) => {
      const sums = new MapWritable<Text, DoubleWritable>();
      for (const [name, n] of values)
        sums.put(new Text(name), new DoubleWritable(n + (sums.get(new Text(name))?.get() ?? 0)));
      context.write(key, sums);
    };
    const run = (reducer, values) =>
      expect(checkJob({ mapper: Mapper, reducer }, keyed(values))).resolves.toBeUndefined();
    await run(stripes, [
      ["a", 0.1],
      ["a", 0.2],
      ["a", 0.3],
      ["q", 0.5],
    ]);
    await run(
      reducing((all) => Float64Array.of(total(all))),
      [0.1, 0.2, 0.3],
    );
    await run(
      reducing((all) => total(all.map((n) => n / 100))),
      [10, 20, -30],
    );
  });
});

describe("rounding", () => {
  const numbers = (seed, length, low, high) =>
    fc
      .sample(fc.noBias(fc.integer({ min: 0, max: 1e6 })), { seed, numRuns: length })
      .map((n) => low + (n / 1e6) * (high - low));

  test.each([0, -40])(
    "does not excuse a float mean as its own combiner, over 5,000 values from %d",
    async (low) => {
      const reducer = (key, values, context) => {
        const all = Array.from(values, Number);
        context.write(key, float(total(all) / all.length));
      };
      const pairs = keyed(numbers(1, 5000, low, 50).map(float));
      const { message } = await failure({ mapper: Mapper, reducer, combiner: reducer }, pairs);
      expect(message).toMatch(/^combiner/);
      // The first 100 records, which are also tried alone, have a smaller allowance.
      expect(message).not.toContain("The whole input does not show this");
    },
  );

  test("in one field does not excuse a fault in another", async () => {
    const reducer = reducing((all) =>
      [0, 1].map((i) => float(total(all.map((it) => Number(it[i]))) / (i ? all.length : 1))),
    );
    const pairs = keyed(
      [
        [5e9, 0],
        [-5e9, 20],
        [0, 25],
      ].map((pair) => pair.map(float)),
    );
    await expect(checkJob({ mapper: Mapper, reducer, combiner: reducer }, pairs)).rejects.toThrow(
      /^combiner/,
    );
  });

  test("in a variance is named as a possible cause, and tolerance settles it", async () => {
    const variance = reducing(
      (all) => total(all.map((n) => n * n)) / all.length - (total(all) / all.length) ** 2,
    );
    const [job, pairs] = [
      { mapper: Mapper, reducer: variance },
      keyed(numbers(1, 200, 24_990, 25_010)),
    ];
    const error = await checkJob(job, pairs).catch((it) => it);
    expect(error.message).toMatch(/Sort them.*\nThis may be rounding[^]*tolerance/);
    await checkJob(job, pairs, { tolerance: 1e-6 });
    await expect(checkJob(job, pairs, { tolerance: 0 })).rejects.toThrow(/^value order/);
    await expect(checkJob(job, pairs, { tolerance: -1 })).rejects.toThrow(/tolerance cannot be -1/);
  });

  const summingInMapper = (round) =>
    class extends Mapper {
      sum = 0;
      map(_key, n) {
        this.sum = round(this.sum + round(n));
      }
      cleanup(context) {
        context.write("k", float(this.sum));
      }
    };
  const floatSum = (key, values, context) =>
    context.write(key, float(total(Array.from(values, Number))));
  const centroid = (wrap) =>
    reducing((all) =>
      wrap([0, 1].map((axis) => total(all.map((point) => point[axis])) / all.length).join()),
    );
  class Labelled {
    constructor(public text = new Text()) {}
    write(out) {
      this.text.write(out);
    }
    readFields(input) {
      this.text.readFields(input);
    }
  }
  const points = (seed) => numbers(seed, 60, -5, 5).map((x, i) => [i % 3, [x, 1000 + x * x]]);
  const pageRank = {
    mapper(page, { rank, links }, context) {
      context.write(page, 0);
      for (const link of links) context.write(link, rank / links.length);
    },
    combiner: sum,
    reducer: reducing((shares) => 0.15 / 30 + 0.85 * total(shares)),
  };
  const graph = (seed) =>
    numbers(seed, 30, 0, 1).map((rank, page) => [
      page,
      { rank: rank / 15, links: numbers(seed + page, 1 + (page % 7), 0, 9).map(Math.floor) },
    ]);

  test.each<[string, any, (seed) => any]>([
    [
      "sums of doubles",
      { mapper: Mapper, reducer: sum, combiner: sum },
      (seed) => keyed(numbers(seed, 200, -1e6, 1e6)),
    ],
    [
      "sums of floats",
      { mapper: Mapper, reducer: floatSum, combiner: floatSum },
      (seed) => keyed(numbers(seed, 200, -100, 100).map(float)),
    ],
    [
      "sums kept in the mapper",
      { mapper: summingInMapper(Number), reducer: floatSum },
      (seed) => keyed(numbers(seed, 100, -100, 100)),
    ],
    [
      "sums kept in the mapper as floats",
      { mapper: summingInMapper(Math.fround), reducer: floatSum },
      (seed) => keyed(numbers(seed, 100, -100, 100)),
    ],
    ["centroids written as text", { mapper: Mapper, reducer: centroid(String) }, points],
    [
      "centroids in a Writable's Text",
      { mapper: Mapper, reducer: centroid((text) => new Labelled(new Text(text))) },
      points,
    ],
    ["PageRank with a combiner", pageRank, graph],
  ])("raises no alarm for %s, over several seeds", async (_, job, inputFor) => {
    for (const seed of seeds)
      await expect(checkJob(job, inputFor(seed), { seed })).resolves.toBeUndefined();
  });

  test("does not explain two whole numbers that were computed from whole numbers", async () => {
    const job = { mapper: Mapper, reducer: reducing(([first]) => 2 * first) };
    expect((await failure(job, keyed([1e15, 1e15 + 1]))).message).toMatch(
      /^value order[^]*Sort them/,
    );
  });

  test("does explain them if they are floats", async () => {
    const reducer = (key, values, context) => {
      const all = Array.from(values, Number);
      context.write(key, new FloatWritable(all.reduce((a, b) => Math.fround(a + b))));
    };
    await passes(
      { mapper: Mapper, reducer },
      keyed([2 ** 24, 1, 1, 1, 1].map((n) => new FloatWritable(n))),
    );
  });

  test("gives each record a partner of its own", async () => {
    // In reverse, the second record is no longer a sum.
    const reducer = (key, values, context) => {
      const all = [...values];
      context.write(key, total(all));
      context.write(key, all[0] === 0.3 ? 7.5 : total(all));
    };
    const { message } = await failure({ mapper: Mapper, reducer }, keyed([0.1, 0.2, 0.3]));
    expect(message).toMatch(/^value order: .* in reverse/);
  });

  test.each<[string, () => any]>([
    ["repetition", () => ((runs) => reducing(() => 1.5 + runs++ * 1e-7))(0)],
    ["reuse", () => reducing((all) => (all[0] === all[1] ? 1.5 : 1.5000001))],
  ])("is not offered for %s, which adds up in the same order", async (cause, make) => {
    const { message } = await failure(
      { mapper: Mapper, reducer: make() },
      keyed([1, 2].map((n) => new DoubleWritable(n / 8))),
    );
    expect([message.split(":")[0], /rounding/.test(message)]).toEqual([cause, false]);
  });
});

describe("an id beside a float", () => {
  class Sale {
    constructor(
      public id = 0,
      public price = 0,
    ) {}
    write(out) {
      out.writeInt(this.id);
      out.writeFloat(this.price);
    }
    readFields(input) {
      this.id = input.readInt();
      this.price = input.readFloat();
    }
  }
  const sales = [0.1, 9.7, 3.3, 1e4].map(
    (price, i) => ["a", new Sale(1_700_000_000 + i, price)] as const,
  );

  test.each([
    ["as a value", (key, [sale], context) => context.write(key, sale.id)],
    ["in a text", (key, [sale], context) => context.write(key, new Text(`id ${sale.id}`))],
    ["as the key", (_key, [sale], context) => context.write(sale.id, 1)],
  ])("is not taken for rounding %s", async (_, reducer) => {
    await expect(checkJob({ mapper: Mapper, reducer }, sales)).rejects.toThrow(/^value order/);
  });

  test("leaves the float its allowance", async () => {
    const reducer = (key, values, context) => {
      let sum = 0;
      for (const { price } of values) sum = Math.fround(sum + price);
      context.write(key, sum);
    };
    await expect(checkJob({ mapper: Mapper, reducer }, sales)).resolves.toBeUndefined();
  });
});

test("a plain change is reported before an earlier one that may be rounding", async () => {
  class Numbering {
    count = 0;
    reduce(key, [first]: any, context) {
      context.write(key, 100 * this.count++ + 1.5 + first * 1e-7);
    }
  }
  const input = [
    [1, 0.25],
    [1, 0.5],
    [2, 0.25],
  ];
  const { message } = await failure({ mapper: Mapper, reducer: Numbering }, input);
  expect(message).toMatch(/^reducers/);
  expect(message).not.toMatch(/may be rounding/);
});

describe("the manual's table", () => {
  const stamps = [1_700_000_000, 1_700_000_001];
  const variance = (all) =>
    total(all.map((n) => n * n)) / all.length - (total(all) / all.length) ** 2;

  test.each<[string, (all) => unknown, number[], boolean[]]>([
    ["a sum", total, [0.1, 0.2, 0.3], [true, true]],
    ["the first value", ([first]) => first, stamps, [false, false]],
    ["that plus 1800", ([first]) => first + 1800, stamps, [false, true]],
    ["that as a LongWritable", ([first]) => new LongWritable(first + 1800), stamps, [false, false]],
    ["a variance", variance, [0.1, 1.2, 2.3, 3.4, 4.5, 9.7].map((n) => 3000 + n), [false, true]],
    [
      "a sum after toFixed(2)",
      (all) => total(all).toFixed(2),
      [0.001, 0.059, 0.555],
      [false, false],
    ],
  ])("holds for %s", async (_, reduce, values, verdicts) => {
    const job = { mapper: Mapper, reducer: reducing(reduce) };
    const input = values.map((value) => ["k", value] as const);
    const passesWith = (tolerance) =>
      checkJob(job, input, { tolerance }).then(
        () => true,
        () => false,
      );
    expect([await passesWith(undefined), await passesWith(1e-6)]).toEqual(verdicts);
  });
});
