import { Mapper } from "mrmock";
import { RunComparer } from "../../../src/jobs/check/run-comparer";
import {
  combinerRuns,
  moreReducers,
  otherSplits,
  otherValueOrders,
} from "../../../src/jobs/check/variations";
import { Shuffle } from "../../../src/jobs/task/shuffle";
import { perform } from "../../../src/jobs/task/steps";
import { reducing, sum } from "../../support/checking";

const sample = (size, fields = {}): any => ({
  job: { mapper: Mapper, reducer: sum, ...fields },
  paths: ["input"],
  records: Array.from({ length: size }, (_, value) => ({ key: "k", value })),
  keepsOrder: true,
});

test("values are reversed and shuffled, and those of a small input more often", () => {
  const [small, large] = [5, 5000].map((size) => otherValueOrders(sample(size), 1));
  const [reversed, ...shuffles] = large.map(({ reorder }) => reorder!(sample(20).records));
  expect(reversed).toEqual(sample(20).records.reverse());
  expect(new Set(shuffles.map((records) => JSON.stringify(records))).size).toBeGreaterThan(1);
  expect(small.length).toBeGreaterThan(large.length);
});

test("it takes two records to cut an input", () => {
  expect(otherSplits(sample(1), 1)).toEqual([]);
  expect(otherSplits(sample(2), 1)[0].cuts).toEqual([1]);
});

test("other numbers of reducers are tried only if the job sets none", () => {
  const counts = moreReducers(sample(2)).map((it) => it.numReduceTasks!);
  expect(new Set(counts).size).toBeGreaterThan(1);
  expect(Math.min(...counts)).toBeGreaterThan(1);
  expect(moreReducers(sample(2, { numReduceTasks: 1 }))).toEqual([]);
});

describe("runs of the combiner", () => {
  /** The number of values in each call of a combiner that changes nothing. */
  function sizesIn(id, size) {
    const given = sample(size, { combiner: sum });
    const { spill } = combinerRuns(given, 1).find((it) => it.id === id)!;
    const sizes: number[] = [];
    // eslint-disable-next-line require-yield -- there is nothing to wait for
    function* combine(records) {
      sizes.push(records.length);
      return records;
    }
    void perform(spill!(given.records, new Shuffle({}, 1), combine));
    return sizes;
  }

  test("are not made for a job without one", () => {
    expect(combinerRuns(sample(2), 1)).toEqual([]);
  });

  test("include one on the first value apart from the others", () => {
    expect(sizesIn("first apart", 5)).toEqual([1, 4]);
  });

  const tries = combinerRuns(sample(1000, { combiner: sum }), 1)
    .map(({ id }) => id)
    .filter((id) => id.startsWith("parts"));

  test("combine the results again in some random tries, and not in others", () => {
    expect(new Set(tries.map((id) => sizesIn(id, 50).length))).toEqual(new Set([2, 3]));
  });

  test("leave some values as they are in some random tries, and not in others", () => {
    const leavesSome = (id) => {
      const [first, second] = sizesIn(id, 1000);
      return first + second < 1000;
    };
    expect(new Set(tries.map(leavesSome))).toEqual(new Set([true, false]));
  });
});

test("when one variation is asked for, no other is tried", async () => {
  const job = { mapper: Mapper, reducer: reducing(([first]) => first) };
  const records = [1, 2, 3].map((number) => ({ key: "k", value: number, path: "input", number }));
  const sample = { job, paths: ["input"], records };
  const comparer = await RunComparer.of(sample, { seed: 1 });
  expect((await comparer.findFault([["value order"]]))?.variation?.id).toBe("reverse");
  expect(await comparer.findFault([["value order"]], "no such run")).toBeUndefined();
});
