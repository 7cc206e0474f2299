import { checkJob, MapReduceDriver, type Pair } from "mrmock";
import { faultyMean, soundMean } from "./jobs";

const readings: Pair<string, number>[] = [
  ["Oslo", 0],
  ["Oslo", 20],
  ["Oslo", 10],
  ["Oslo", 25],
  ["Oslo", 15],
];

test("the faulty mean passes a test by example", () => {
  new MapReduceDriver().withJob(faultyMean).withAll(readings).withOutput("Oslo", 14).runTest();
});

test("checkJob blames its combiner", async () => {
  await expect(checkJob(faultyMean, readings)).rejects.toThrow(/^combiner/);
});

test("the mean of sums and counts is sound", async () => {
  await checkJob(soundMean, readings);
});
