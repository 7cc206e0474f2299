import { IntWritable, MapDriver, MapReduceDriver, ReduceDriver, Text } from "mrmock";
import { MaxTemperatureMapper, Reading } from "./mapper";
import { RECORD, recordWith } from "./records";
import { MaxTemperatureReducer } from "./reducer";

// The old API needs no drivers of its own.

const mapRecord = () => new MapDriver(MaxTemperatureMapper).withInput(null, new Text(RECORD));

test("the mapper collects the year and the temperature", () => {
  mapRecord().withOutput("1950", -128).runTest();
});

test("a wrong expectation fails, and shows both numbers", () => {
  expect(() => mapRecord().withOutput("1950", -118).runTest()).toThrow(
    /-128\), but -118 was wanted/,
  );
});

test("the reducer collects the largest value", () => {
  new ReduceDriver(MaxTemperatureReducer)
    .withInput(new Text("1950"), [new IntWritable(10), new IntWritable(5)])
    .withOutput("1950", 10)
    .runTest();
});

test("a missing reading is not the maximum", () => {
  new MapReduceDriver(MaxTemperatureMapper, MaxTemperatureReducer)
    .withAll(["-0011", "+9999", "+0022"].map((temperature) => [null, recordWith(temperature)]))
    .withOutput("1950", 22)
    .withCounter(Reading.MISSING, 1)
    .runTest();
});
