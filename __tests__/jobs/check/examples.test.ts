import fc from "fast-check";
import { checkJob, Text } from "mrmock";
import { job as bestSellers } from "../../../examples/best-sellers/job";
import { job as friendCount } from "../../../examples/friend-count/job";
import { MaxTemperatureMapper } from "../../../examples/max-temperature/mapper";
import { recordWith } from "../../../examples/max-temperature/records";
import { MaxTemperatureReducer } from "../../../examples/max-temperature/reducer";
import { soundMean } from "../../../examples/mean/jobs";
import { CountingMapper } from "../../../examples/word-count/counting-mapper";
import { job as wordCount } from "../../../examples/word-count/job";

// check-job.test.ts has word count and the secondary sort.

const line = (pattern) => fc.stringMatching(pattern).map((text) => [0, new Text(text)]);
const reducer = MaxTemperatureReducer;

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
  await fc.assert(property, { numRuns: 25 });
});
