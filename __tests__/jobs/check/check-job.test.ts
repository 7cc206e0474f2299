import fc from "fast-check";
import {
  checkJob,
  DoubleWritable,
  FloatWritable,
  IntWritable,
  Mapper,
  MapWritable,
  Reducer,
  Text,
  UsageError,
  validateUsage,
} from "mrmock";
import * as secondarySort from "../../../examples/secondary-sort/job";
import { job as wordCount } from "../../../examples/word-count/job";
import { Bean, misuseOf } from "../../support/helpers";

const seeds = [...Array(25).keys()];
const input: [string, number][] = [
  ["a", 1],
  ["b", 5],
  ["a", 2],
  ["c", 4],
  ["a", 9],
  ["b", 7],
];
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const reducing = (reduce) => (key, values, context) => context.write(key, reduce([...values]));
const [sum, count, first] = [
  reducing(total),
  reducing((all) => all.length),
  reducing(([one]) => one),
];
const mean = reducing((all) => total(all) / all.length);

class SkipsHeader extends Mapper {
  isFirst = true;
  map(key, value, context) {
    if (!this.isFirst) context.write(key, value);
    this.isFirst = false;
  }
}

class Ranks extends Reducer {
  rank = 0;
  reduce(key, _values, context) {
    context.write(key, ++this.rank);
  }
}

test.each([
  ["a mean as its own combiner", "combiner", { mapper: Mapper, reducer: mean, combiner: mean }],
  ["a count as its own combiner", "combiner", { mapper: Mapper, reducer: count, combiner: count }],
  [
    "a combiner that is slightly off",
    "combiner",
    { mapper: Mapper, reducer: sum, combiner: reducing((all) => total(all) + 1e-6) },
  ],
  ["a reducer that takes the first value", "value order", { mapper: Mapper, reducer: first }],
  [
    "a combiner that takes the first value",
    "value order",
    { mapper: Mapper, reducer: reducing(String), combiner: first },
  ],
  ["a header skipped in each task", "splits", { mapper: SkipsHeader, reducer: sum, combiner: sum }],
  ["the same in a map-only job", "splits", { mapper: SkipsHeader }],
  ["a rank kept in the reducer", "reducers", { mapper: Mapper, reducer: Ranks, combiner: sum }],
])("%s: the cause is %s, with a key and the seed", async (_, cause, job) => {
  for (const seed of seeds) {
    await expect(checkJob(job, input, { seed })).rejects.toMatchObject({
      kind: "OutputIsUnstable",
      message: expect.stringMatching(`^${cause}: .*\\(seed ${seed}\\)\\.\n\nFor the key "[abc]"`),
    });
  }
});

test("an error that only a variation causes is blamed on it", async () => {
  const job = { mapper: Mapper, reducer: sum, combiner: reducing(() => new Text()) };
  await expect(checkJob(job, input)).rejects.toThrow(/^combiner: the job throws[^]*Type mismatch/);
});

test("state that outlives a run is named as such", async () => {
  let rank = 0;
  await expect(
    checkJob({ mapper: Mapper, reducer: reducing(() => rank++) }, input),
  ).rejects.toThrow(/^repetition/);
});

test("a job that asks for one reducer may keep a rank", async () => {
  await expect(
    checkJob({ mapper: Mapper, reducer: Ranks, numReduceTasks: 1 }, input),
  ).resolves.toBeUndefined();
});

test("whole numbers must be exact, however large", async () => {
  const pairs = [
    ["k", 1e15],
    ["k", 1e15 + 1],
  ] as const;
  await expect(checkJob({ mapper: Mapper, reducer: first }, pairs)).rejects.toThrow(/^value order/);
});

describe("a sound job raises no alarm, over many inputs and seeds", () => {
  const decimal = fc.oneof(
    fc.constantFrom(0.1, 0.2, -0.3, 1e9 + 0.1, -1e9),
    fc.integer({ min: -9999, max: 9999 }).map((n) => n / 100),
  );
  const readings = fc.array(fc.tuple(fc.constantFrom("a", "b"), decimal), {
    minLength: 1,
    maxLength: 30,
  });
  const lines = (part) =>
    fc.array(
      part.map((line) => [null, new Text(line)]),
      { minLength: 1 },
    );
  const summing = (wrap, read: any = Number) => {
    const reducer = (key, values, context) =>
      context.write(key, wrap(total(Array.from(values, read))));
    return { mapper: (key, n, context) => context.write(key, wrap(n)), reducer, combiner: reducer };
  };
  const max = reducing((all) => Math.max(...all));
  const { mapper, reducer, byYear, partitionByYear } = secondarySort;

  test.each<[string, any, fc.Arbitrary<any>]>([
    ["word count", wordCount, lines(fc.stringMatching(/^[abc][abc ]*$/))],
    ["a sum of numbers", summing(Number), readings],
    ["a sum of doubles", summing((n) => new DoubleWritable(n)), readings],
    ["a sum of floats", summing((n) => new FloatWritable(n)), readings],
    ["a sum in a text", summing((n) => new Text(String(n))), readings],
    [
      "a sum in a Writable",
      summing(
        (n) => new Bean("a", n),
        (bean) => bean.weight,
      ),
      readings,
    ],
    [
      "a sum in an object",
      summing(
        (n) => ({ n }),
        ({ n }) => n,
      ),
      readings,
    ],
    ["a mean without a combiner", { mapper: Mapper, reducer: mean }, readings],
    ["a maximum", { mapper: Mapper, reducer: max, combiner: max }, readings],
    [
      "an async count",
      { mapper: Mapper, reducer: async (k, v, c) => c.write(k, new IntWritable([...v].length)) },
      readings,
    ],
    [
      "a secondary sort",
      { mapper, reducer, keyGroupingComparator: byYear, partitioner: partitionByYear },
      lines(fc.tuple(fc.nat(3), fc.nat(9)).map((pair) => pair.join(" "))),
    ],
  ])("%s", async (_, job, inputs) => {
    // One record comes twice, so that a combiner has work.
    const property = fc.asyncProperty(inputs, fc.integer(), (pairs, seed) =>
      checkJob(job, [...pairs, pairs[0]], { seed }),
    );
    await fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns! / 2 });
  });
});

test("a mistyped field, no input and a missing await are rejected", async () => {
  await expect(checkJob({ mapper: Mapper, combinor: sum } as any, input)).rejects.toThrow(
    /no field "combinor"/,
  );
  await expect(checkJob({ mapper: Mapper }, [])).rejects.toThrow(UsageError);
  void checkJob({ mapper: Mapper }, input);
  expect(misuseOf(validateUsage)).toMatch(/checkJob\(\) at .* await/);
});

test("input may be given for each path, and the order of values varies across paths", async () => {
  const mapper = (key, value, context) =>
    context.write(key, [context.getInputSplit().getPath(), value]);
  const files = {
    users: [[1, "ann"]],
    orders: [
      [1, "pen"],
      [2, "ink"],
    ],
  } as const;
  await expect(checkJob({ mapper, reducer: first }, files)).rejects.toThrow(
    /^value order[^]*users[^]*orders/,
  );
  await checkJob({ mapper, reducer: reducing((all) => all.sort()) }, files);
  await expect(checkJob({ mapper }, files, { sead: 1 } as any)).rejects.toThrow(/no option "sead"/);
});

describe("the allowance for rounding", () => {
  const float = (n) => new FloatWritable(n);
  const keyed = (values) => values.map((value) => ["k", value] as const);

  test.each([
    ["large floats", [float(100_000), float(100_001)]],
    ["prices as text", ["1234567.10", "1234567.95"]],
    ["two spellings of a number", ["1.10", "1.1"]],
    ["long ids", ["9007199254740992", "9007199254740993"]],
    ["tiny numbers", [1e-20, 2e-20]],
    ["ratings beside a large float", [1, 2, 3].map((rating) => [float(1e7), float(rating)])],
    ["long buffers", [0, 1].map((last) => Buffer.from([...Array(99).fill(0), last]))],
  ])("does not hide a reducer that takes the first of %s", async (_, values) => {
    await expect(
      checkJob({ mapper: Mapper, reducer: (k, [v], c) => c.write(k, v) }, keyed(values)),
    ).rejects.toThrow(/^value order/);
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

test("a job that writes nothing does not pass, and the message says where the records end", async () => {
  const returns = (_key, values) => total([...values]);
  await expect(checkJob({ mapper: Mapper, reducer: returns }, input)).rejects.toThrow(
    /wrote nothing.*The map wrote 6 records. Look at the reducer/,
  );
  await expect(checkJob({ mapper() {}, reducer: sum }, input)).rejects.toThrow(
    /wrote nothing.*The map wrote 0 records. Give it input that it keeps/,
  );
});

describe("rounding", () => {
  const keyed = (values) => values.map((value) => ["k", value] as const);
  const numbers = (seed, length, low, high) =>
    fc
      .sample(fc.noBias(fc.integer({ min: 0, max: 1e6 })), { seed, numRuns: length })
      .map((n) => low + (n / 1e6) * (high - low));
  const float = (n) => new FloatWritable(n);

  test.each([
    ["timestamps", [1700000000.001, 1700000000.009]],
    ["timestamps in a text", ["at 1700000000.001", "at 1700000000.009"]],
    ["a small field beside a large one", [1e-11, 2e-11].map((p) => ({ p, n: 1000 }))],
    ["neighbouring doubles", [0.3, 0.1 + 0.2]],
  ])("does not excuse a reducer that takes the first of two %s", async (_, values) => {
    const error = await checkJob({ mapper: Mapper, reducer: first }, keyed(values)).catch(
      (it) => it,
    );
    expect(error.message).toMatch(/^value order[^]*Sort them/);
  });

  test.each([0, -40])(
    "does not excuse a float mean as its own combiner, over 30,000 values from %d",
    async (low) => {
      const reducer = (key, values, context) => {
        const all = Array.from(values, Number);
        context.write(key, float(total(all) / all.length));
      };
      const pairs = keyed(numbers(1, 30_000, low, 50).map(float));
      await expect(checkJob({ mapper: Mapper, reducer, combiner: reducer }, pairs)).rejects.toThrow(
        /^combiner/,
      );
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
    expect(error.message).toMatch(/may be rounding[^]*tolerance/);
    expect(error.message).not.toMatch(/Sort them/);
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
  ])("raises no alarm for %s, over many seeds", async (_, job, inputFor) => {
    for (const seed of seeds)
      await expect(checkJob(job, inputFor(seed), { seed })).resolves.toBeUndefined();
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

test("a group that is split among the job's own number of reducers is found", async () => {
  const job = {
    mapper: (key, value, context) => context.write([key, value], value),
    reducer: ([key], values, context) => context.write(key, [...values].join()),
    keyGroupingComparator: (a, b) => a[0].localeCompare(b[0]),
    numReduceTasks: 3,
  };

  await expect(checkJob(job, input)).rejects.toThrow(/^reducers: the group of the key/);
  await checkJob({ ...job, partitioner: ([key], _value, n) => key.charCodeAt(0) % n }, input);
  await checkJob({ ...job, numReduceTasks: 1 }, input);
});

test("a job may make one group of each of its own partitions", async () => {
  const job = {
    mapper: Mapper,
    reducer: (_key, values, context) => context.write("part", total([...values])),
    keyGroupingComparator: () => 0,
    partitioner: (key, _value, n) => key.charCodeAt(0) % n,
    numReduceTasks: 2,
  };

  await expect(checkJob(job, input)).resolves.toBeUndefined();
});
