import {
  IntWritable,
  MapReduceBase,
  type OutputCollector,
  type Reporter,
  type Text,
} from "mrmock/hadoop";

export class MaxTemperatureReducer extends MapReduceBase {
  reduce(
    year: Text,
    temperatures: Iterable<IntWritable>,
    output: OutputCollector<Text, IntWritable>,
    _reporter: Reporter,
  ): void {
    let max = -Infinity;
    for (const temperature of temperatures) max = Math.max(max, temperature.get());
    output.collect(year, new IntWritable(max));
  }
}
