import {
  type Context,
  type DataInput,
  type DataOutput,
  IntWritable,
  NullWritable,
  Text,
  type WritableComparable,
} from "mrmock/hadoop";
import { type Job, runStreaming } from "mrmock/streaming";

/** Sorts by year, and within a year from the warmest reading down. */
export class YearTemperature implements WritableComparable<YearTemperature> {
  constructor(
    public year = 0,
    public temperature = 0,
  ) {}

  write(out: DataOutput): void {
    out.writeInt(this.year);
    out.writeInt(this.temperature);
  }

  readFields(input: DataInput): void {
    this.year = input.readInt();
    this.temperature = input.readInt();
  }

  compareTo(other: YearTemperature): number {
    return this.year - other.year || other.temperature - this.temperature;
  }
}

/** From `year temperature`. The temperature goes into the key, so that the shuffle sorts by it. */
export function mapper(
  _offset: unknown,
  line: Text,
  context: Context<YearTemperature, NullWritable>,
): void {
  const [year, temperature] = line.toString().split(" ").map(Number);
  context.write(new YearTemperature(year, temperature), NullWritable.get());
}

/** Lists a year's readings. The key changes as the loop moves through the values. */
export function reducer(
  key: YearTemperature,
  values: Iterable<NullWritable>,
  context: Context<IntWritable, Text>,
): void {
  const readings = Array.from(values, () => key.temperature);
  context.write(new IntWritable(key.year), new Text(readings.join(" ")));
}

export function byYear(a: YearTemperature, b: YearTemperature): number {
  return a.year - b.year;
}

export function partitionByYear(key: YearTemperature, _value: unknown, partitions: number): number {
  return key.year % partitions;
}

export const job = {
  mapper,
  reducer,
  mapOutputKey: YearTemperature,
  mapOutputValue: NullWritable,
  keyGroupingComparator: byYear,
  partitioner: partitionByYear,
} satisfies Job<YearTemperature, NullWritable>;

if (require.main === module) void runStreaming(job);
