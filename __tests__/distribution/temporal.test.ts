import { consumer } from "../support/consumer";

// This polyfill is an ES module, which the other tests cannot load.
test("a Duration of temporal-polyfill is compared by its JSON, and a captured one works", () => {
  const { run } = consumer("temporal", {
    "a.mjs": `
      import { captor, emissions, mockContext, verify } from "mrmock";
      import { Temporal } from "temporal-polyfill";
      const hours = (hours) => Temporal.Duration.from({ hours });
      const [context, durations] = [mockContext(), captor()];
      context.write("k", hours(1));
      verify(context).write("k", durations.capture());
      console.log([1, 9].map((n) => emissions(context).count("k", hours(n))), durations.getValue().hours);`,
  });
  expect(run("node a.mjs")).toMatchObject({ stdout: "[ 1, 0 ] 1\n", status: 0 });
});
