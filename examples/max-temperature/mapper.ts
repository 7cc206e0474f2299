import {
  counterGroup,
  IntWritable,
  MapReduceBase,
  type OutputCollector,
  type Reporter,
  Text,
} from "mrmock/hadoop";

export const Reading = counterGroup("Reading", ["MISSING", "BAD_QUALITY"]);

const MISSING = 9999;

/** Collects (year, tenths of a degree) from a fixed-width NCDC weather record. Old API. */
export class MaxTemperatureMapper extends MapReduceBase {
  map(
    _offset: unknown,
    value: Text,
    output: OutputCollector<Text, IntWritable>,
    reporter: Reporter,
  ): void {
    const line = value.toString();
    const temperature = Number.parseInt(line.slice(87, 92), 10);
    if (temperature === MISSING) reporter.incrCounter(Reading.MISSING, 1);
    else if (!/[01459]/.test(line.charAt(92))) reporter.incrCounter(Reading.BAD_QUALITY, 1);
    else output.collect(new Text(line.slice(15, 19)), new IntWritable(temperature));
  }
}
