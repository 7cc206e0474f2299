import { checkJob, MultipleOutputs } from "mrmock";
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
  expect(await mapCalls((context) => context.getNumReduceTasks())).toBe(plain + 4 * input.length);
});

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
