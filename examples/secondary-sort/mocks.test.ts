import { mockContext, NullWritable, reducerGroup, Text, verify } from "mrmock";
import { mapper, reducer, YearTemperature } from "./job";

test("the mapper puts the temperature into the key", () => {
  const context = mockContext(mapper);

  mapper(null, new Text("1950 22"), context);

  verify(context).only().write(new YearTemperature(1950, 22), null);
});

test("the reducer reads each temperature from the key, which changes with the values", () => {
  const context = mockContext(reducer);
  const { key, values } = reducerGroup(
    [22, 0, -11].map((temperature) => [new YearTemperature(1950, temperature), NullWritable.get()]),
  );

  reducer(key, values, context);

  verify(context).only().write(1950, "22 0 -11");
});
