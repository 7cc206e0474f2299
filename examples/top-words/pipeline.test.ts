import { PipelineMapReduceDriver, Text } from "mrmock";
import { jobs } from "./job";

const [count, top] = jobs;

test("gives the three most frequent words, and of equal ones the first", () => {
  const driver = new PipelineMapReduceDriver()
    .withJob(count)
    .withJob(top)
    .withInput(null, new Text("d b a b"))
    .withInput(null, new Text("c b d"))
    .withOutput("b", 3)
    .withOutput("d", 2)
    .withOutput("a", 1);

  driver.runTest();

  expect(driver.outputOf(0)).toHaveLength(4);
});
