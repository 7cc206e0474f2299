import { MapReduceDriver, PipelineMapReduceDriver } from "mrmock";

describe.each([
  ["counters", 120, "mapreduce.job.counters.max", (n) => ["g", `n${n}`]],
  ["counter groups", 50, "mapreduce.job.counters.groups.max", (n) => [`g${n}`, "n"]],
])("a job's %s", (noun, limit, setting, idOf) => {
  const counting = (from, to) => (key, _value, context) => {
    context.write(key, 0);
    for (let n = from; n < to; n++) {
      try {
        context.getCounter(...idOf(n)).increment();
      } catch {
        // Catching it does not help.
      }
    }
  };
  const driver = (count) =>
    new MapReduceDriver(counting(0, 30), counting(20, count)).withInput(0, 0);

  test("are limited as on Hadoop, over all its tasks, unless the limit is raised", () => {
    driver(limit).run();
    expect(() => driver(limit + 1).run()).toThrow(
      new RegExp(`more than ${limit} ${noun}.*${setting}`),
    );
    driver(limit + 1)
      .withConfiguration({ [setting]: limit + 1 })
      .run();
  });

  test("are counted for each job of a pipeline", () => {
    const jobs = new PipelineMapReduceDriver()
      .withJob({ mapper: counting(0, limit) })
      .withJob({ mapper: counting(limit, 2 * limit) });
    expect(jobs.withInput(0, 0).run()).toEqual([[0, 0]]);
  });
});
