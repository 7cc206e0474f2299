import { checkJob, IntWritable, MapDriver, MapReduceDriver, ReduceDriver, Text } from "mrmock";
import { job } from "./job";
import { TokenizerMapper } from "./mapper";
import { IntSumReducer } from "./reducer";

const LINE = "dog dog cat owl dog cow cat owl dog";

test("the mapper writes nine pairs, in the order of the line", () => {
  new MapDriver(TokenizerMapper)
    .withInput(null, new Text(LINE))
    .withAllOutput(LINE.split(" ").map((word) => [word, 1]))
    .runTest();
});

test("the reducer alone takes its keys in the order given", () => {
  const ones = (count: number) => Array.from({ length: count }, () => new IntWritable(1));

  new ReduceDriver(IntSumReducer)
    .withInput(new Text("dog"), ones(4))
    .withInput(new Text("cat"), ones(2))
    .withInput(new Text("owl"), ones(2))
    .withInput(new Text("cow"), ones(1))
    .withOutput("dog", 4)
    .withOutput("cat", 2)
    .withOutput("owl", 2)
    .withOutput("cow", 1)
    .runTest();
});

test("the whole job sorts its keys", () => {
  new MapReduceDriver()
    .withJob(job)
    .withInput(null, new Text(LINE))
    .withOutput("cat", 2)
    .withOutput("cow", 1)
    .withOutput("dog", 4)
    .withOutput("owl", 2)
    .runTest();
});

test("the right pairs in another order pass only with runTest(false)", () => {
  const driver = () =>
    new MapReduceDriver()
      .withJob(job)
      .withInput(null, new Text(LINE))
      .withOutput("dog", 4)
      .withOutput("cat", 2)
      .withOutput("owl", 2)
      .withOutput("cow", 1);

  expect(() => driver().runTest()).toThrow("Only the order is wrong");
  driver().runTest(false);
});

test("an input key may be any value", () => {
  new MapReduceDriver()
    .withJob(job)
    .withAll(["bar", "foo", "bar", "bar"].map((line) => [{}, new Text(line)]))
    .withOutput("bar", 3)
    .withOutput("foo", 1)
    .runTest();
});

test("the job gives the same output however a cluster runs it", async () => {
  await checkJob(job, [
    [null, new Text(LINE)],
    [null, new Text("cat cow")],
  ]);
});
