import { join } from "node:path";
import { checkJob, MapDriver, MapReduceDriver, readRecords, Text, verifyCounter } from "mrmock";
import { job } from "./job";
import { FriendCountMapper, Line } from "./mapper";

// It has a byte order mark, CRLF line ends, an empty line and a user without friends.
const FILE = join(__dirname, "saved-on-windows.txt");

test("one line gives twelve pairs", () => {
  const pairs = new MapDriver(FriendCountMapper).withInput(null, new Text("0\t1,2,3")).run();

  expect(pairs).toHaveLength(12);
});

test("a file can be run with no expectations, to see what it does", () => {
  const driver = new MapDriver(FriendCountMapper).withInputFile(FILE);

  expect(driver.run()).toHaveLength(18);
  verifyCounter(driver.getContext(), Line.SKIPPED, 2);
});

test("the job suggests friends of friends", () => {
  new MapReduceDriver()
    .withJob(job)
    .withInputFile(FILE)
    .withOutput("1", "2:1,3:1")
    .withOutput("2", "3:2,1:1")
    .withOutput("3", "2:2,1:1")
    .runTest();
});

test("the job gives the same output however a cluster runs it", async () => {
  await checkJob(job, readRecords(FILE));
});
