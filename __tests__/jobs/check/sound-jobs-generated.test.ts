import fc from "fast-check";
import { checkJob, DoubleWritable, FloatWritable, IntWritable, Mapper, Text } from "mrmock";
import { job as bestSellers } from "../../../examples/best-sellers/job";
import { job as friendCount } from "../../../examples/friend-count/job";
import { MaxTemperatureMapper } from "../../../examples/max-temperature/mapper";
import { recordWith } from "../../../examples/max-temperature/records";
import { MaxTemperatureReducer } from "../../../examples/max-temperature/reducer";
import { soundMean } from "../../../examples/mean/jobs";
import * as secondarySort from "../../../examples/secondary-sort/job";
import { CountingMapper } from "../../../examples/word-count/counting-mapper";
import { job as wordCount } from "../../../examples/word-count/job";
import { reducing, total } from "../../support/checking";
import { Bean } from "../../support/helpers";
import { percentOfRuns } from "../../support/runs";

const line = (pattern) => fc.stringMatching(pattern).map((text) => [0, new Text(text)]);
const reducer = MaxTemperatureReducer;

const mean = reducing((all) => total(all) / all.length);

test.each<[string, any, fc.Arbitrary<any>]>([
  ["best sellers", bestSellers, line(/^p[1-4],\d$/)],
  ["friend count", friendCount, line(/^[1-5]\t[1-2],[3-4],[5-7]$/)],
  ["word count with counters", { ...wordCount, mapper: CountingMapper }, line(/^[ab]!? [abc]$/)],
  [
    "the mean",
    soundMean,
    fc.tuple(
      fc.constantFrom("a", "b"),
      fc.nat().map((n) => n / 10),
    ),
  ],
  [
    "maximum temperature",
    { mapper: MaxTemperatureMapper, reducer, combiner: reducer },
    fc.stringMatching(/^[+-]0\d{3}$/).map((degrees) => [0, recordWith(degrees)]),
  ],
])("the example %s raises no alarm", async (_, job, record) => {
  const inputs = fc.array(record, { minLength: 1, maxLength: 30 });
  const property = fc.asyncProperty(inputs, fc.integer(), (pairs, seed) =>
    checkJob(job, [...pairs, pairs[0]], { seed }),
  );
  await fc.assert(property, percentOfRuns(4));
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
    await fc.assert(property, percentOfRuns(6));
  });
});
