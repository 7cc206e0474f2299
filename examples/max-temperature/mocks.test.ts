import {
  IntWritable,
  mockOutputCollector,
  mockReporter,
  Text,
  verify,
  verifyCounter,
  verifyNoInteractions,
} from "mrmock";
import { MaxTemperatureMapper, Reading } from "./mapper";
import { RECORD, recordWith } from "./records";
import { MaxTemperatureReducer } from "./reducer";

describe("MaxTemperatureMapper", () => {
  function mapRecord(record: Text) {
    const mapper = new MaxTemperatureMapper();
    const output = mockOutputCollector(mapper);
    const reporter = mockReporter();
    mapper.map(null, record, output, reporter);
    return { output, reporter };
  }

  test("collects the year and the temperature", () => {
    const { output } = mapRecord(new Text(RECORD));

    verify(output).only().collect("1950", -128);
  });

  test("a wrong expectation fails, and shows both numbers", () => {
    const { output } = mapRecord(new Text(RECORD));

    expect(() => verify(output).collect("1950", -118)).toThrow(
      "The value is IntWritable(-128), but -118 was wanted.",
    );
  });

  test("skips and counts a missing temperature", () => {
    const { output, reporter } = mapRecord(recordWith("+9999"));

    verifyNoInteractions(output);
    verify(reporter).incrCounter(Reading.MISSING, 1);
  });

  test("skips and counts a reading of bad quality", () => {
    const { output, reporter } = mapRecord(recordWith("+0123", "2"));

    verifyNoInteractions(output);
    verifyCounter(reporter, Reading.BAD_QUALITY, 1);
  });
});

test("MaxTemperatureReducer collects the largest value", () => {
  const reducer = new MaxTemperatureReducer();
  const output = mockOutputCollector(reducer);

  reducer.reduce(
    new Text("1950"),
    [new IntWritable(10), new IntWritable(5)],
    output,
    mockReporter(),
  );

  verify(output).only().collect("1950", 10);
});
