import {
  checkJob,
  IntWritable,
  MapReduceDriver,
  mockContext,
  ReduceDriver,
  Text,
  verifyCounter,
  verifyWrites,
} from "mrmock";
import { job } from "./job";
import { Sale, SalesMapper } from "./mapper";
import { TopReducer } from "./reducer";

const sales = Array.from({ length: 200 }, (_, i) => [i, new Text(`p${i % 5},${i % 7}`)] as const);

test("the mapper counts the lines that it cannot use", () => {
  const mapper = new SalesMapper();
  const context = mockContext(mapper, { cacheFiles: job.cacheFiles });

  mapper.setup(context);
  for (const line of ["p1,2", "p1", "", "p9,1"]) mapper.map(null, new Text(line), context);
  mapper.cleanup(context);

  verifyWrites(context, [["tea", 2]]);
  verifyCounter(context, Sale.MALFORMED, 2);
  verifyCounter(context, Sale.UNKNOWN_PRODUCT, 1);
});

test("the reducer writes the best sellers, the best first", () => {
  const quantities = (...all: number[]) => all.map((n) => new IntWritable(n));

  new ReduceDriver(TopReducer)
    .withConfiguration({ "sellers.top": 2 })
    .withInput(new Text("ink"), quantities(4))
    .withInput(new Text("jam"), quantities(1))
    .withInput(new Text("tea"), quantities(2, 3))
    .withOutput("tea", 5)
    .withOutput("ink", 4)
    .runTest();
});

test("the job gives two products, however a cluster runs it", async () => {
  expect(new MapReduceDriver().withJob(job).withAll(sales).run()).toHaveLength(2);
  await checkJob(job, sales);
});
