import { checkJob, IntWritable, Mapper, MapWritable, MultipleOutputs, Text } from "mrmock";
import { MapOutputCache } from "../../../src/jobs/check/map-output-cache";
import { Cluster } from "../../../src/jobs/drivers/cluster";
import { failure, sum } from "../../support/checking";

// A run that the mappers cannot tell from the plain one takes over their output.

const input = [1, 2, 3].map((n) => ["k", n] as const);

/** How often a passing check calls a mapper that also does `more`. */
async function mapCalls(more = (_context) => {}, job = {}) {
  let calls = 0;
  const mapper = (key, value, context) => {
    calls++;
    more(context);
    context.write(key, value);
  };
  await checkJob({ mapper, reducer: sum, ...job }, input);
  return calls;
}

test("the mappers run again for other reducers only if they ask for their number", async () => {
  const plain = await mapCalls();
  expect(await mapCalls(undefined, { numReduceTasks: 1 })).toBe(plain);
  const asks = (context) => context.getNumReduceTasks();
  expect(await mapCalls(asks, { numReduceTasks: 1 })).toBe(plain);
  expect(await mapCalls(asks)).toBeGreaterThan(plain);
});

test("the mappers do not run again for the combiner", async () => {
  expect(await mapCalls(undefined, { combiner: sum })).toBe(await mapCalls());
});

test.each([{ needsMappers: false, numReduceTasks: 2 }, { needsMappers: true }])(
  "the output of a run with %j is not kept",
  (way) => {
    const cache = new MapOutputCache();
    const { journal } = new Cluster();
    cache.keep(way, [[]], journal);
    expect(cache.kept({ needsMappers: false })).toBeUndefined();
  },
);

test("the mappers run in every run if they have a side output", async () => {
  const writeAside = (context) => {
    const outputs = new MultipleOutputs(context);
    outputs.write("aside", "k", 1);
    outputs.close();
  };
  expect(await mapCalls(writeAside)).toBeGreaterThan(2 * (await mapCalls()));
});

test("a mapper whose output depends on the number of reducers is found", async () => {
  const mapper = (key, value, context) => context.write(key, value * context.getNumReduceTasks());
  expect((await failure({ mapper, reducer: sum }, input)).message).toMatch(/^reducers/);
});

test("stripes run the mapper only where the splits or the objects change", async () => {
  let calls = 0;
  const mapper = (_key, word, context) => {
    calls++;
    const stripe = new MapWritable();
    stripe.put(new Text(word), new IntWritable(1));
    context.write("k", stripe);
  };
  const reducer = (key, [stripe], context) => context.write(key, stripe);
  const callsFor = async (job) => {
    calls = 0;
    await checkJob({ mapper, reducer, ...job }, Array(50).fill([0, "a"]));
    return calls;
  };
  expect(await callsFor({ combiner: reducer })).toBe(await callsFor({ numReduceTasks: 1 }));
});

test("a map-only job has none to take over, also where two runs cut its input alike", async () => {
  await expect(checkJob({ mapper: Mapper }, input)).resolves.toBeUndefined();
});
