import {
  checkJob,
  MapReduceDriver,
  mockContext,
  reducerValues,
  verify,
  verifyCounter,
  verifyWrites,
} from "mrmock";
import { finish, keepShortest, offer, Paths, start, step } from "./job";

const readPages = () =>
  new MapReduceDriver().withJob(start).withInputFile(`${__dirname}/links.txt`).run();

test("a page that has been reached offers one more to each of its links", () => {
  const context = mockContext(offer);
  const page = { distance: 1, links: ["cart", "pay"] };

  offer("shop", page, context);

  verifyWrites(context, [
    ["shop", page],
    ["cart", 2],
    ["pay", 2],
  ]);
});

test("a shorter offer is taken and counted", () => {
  const context = mockContext(keepShortest);

  keepShortest("pay", reducerValues([4, { distance: 5, links: ["thanks"] }, 3]), context);

  verify(context).write("pay", { distance: 3, links: ["thanks"] });
  verifyCounter(context, Paths.SHORTENED, 1);
});

test("the step repeats until no path gets shorter", () => {
  let pages = readPages();
  const shortened: number[] = [];
  do {
    const round = new MapReduceDriver().withJob(step).withAll(pages);
    pages = round.run();
    shortened.push(round.getCounters().findCounter(Paths.SHORTENED).getValue());
  } while (shortened.at(-1) !== 0);

  expect(shortened).toEqual([2, 2, 1, 1, 0]);
  const distances = new MapReduceDriver().withJob(finish).withAll(pages).run();
  expect(Object.fromEntries(distances)).toEqual({
    home: 0,
    news: 1,
    shop: 1,
    story: 2,
    cart: 2,
    pay: 3,
    thanks: 4,
    draft: Infinity,
  });
});

test("the step does not depend on splits, reducers or the order of values", async () => {
  const afterOneRound = new MapReduceDriver().withJob(step).withAll(readPages()).run();

  await checkJob(step, afterOneRound);
});
