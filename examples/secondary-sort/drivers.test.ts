import { checkJob, MapReduceDriver, type Pair, Text } from "mrmock";
import { job } from "./job";

const input = ["1950 0", "1949 78", "1950 22", "1949 111", "1950 -11"].map(
  (line): Pair<null, Text> => [null, new Text(line)],
);

test("each year's readings reach the reducer together, the warmest first", () => {
  new MapReduceDriver()
    .withJob(job)
    .withAll(input)
    .withOutput(1949, "111 78")
    .withOutput(1950, "22 0 -11")
    .runTest();
});

test("with several reducers the job needs its partitioner", async () => {
  await expect(checkJob({ ...job, partitioner: undefined }, input)).rejects.toThrow(/^reducers/);
  await checkJob(job, input);
});
