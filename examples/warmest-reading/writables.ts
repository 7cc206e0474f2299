import {
  type DataInput,
  type DataOutput,
  IntWritable,
  LongWritable,
  Text,
  type Writable,
  type WritableComparable,
} from "mrmock/hadoop";

/** A key made of built-in Writables, to which it leaves its bytes, its order and its hash. */
export class StationYear implements WritableComparable<StationYear> {
  readonly station: Text;
  readonly year: IntWritable;

  constructor(station = "", year = 0) {
    this.station = new Text(station);
    this.year = new IntWritable(year);
  }

  write(out: DataOutput): void {
    this.station.write(out);
    this.year.write(out);
  }

  readFields(input: DataInput): void {
    this.station.readFields(input);
    this.year.readFields(input);
  }

  compareTo(other: StationYear): number {
    return this.station.compareTo(other.station) || this.year.compareTo(other.year);
  }

  hashCode(): number {
    return (163 * this.station.hashCode() + this.year.hashCode()) | 0;
  }
}

/** A temperature in tenths of a degree, and its day as "MMDD". */
export class Reading implements Writable {
  readonly tenths: LongWritable;
  readonly day: Text;

  constructor(tenths: number | bigint = 0, day = "") {
    this.tenths = new LongWritable(tenths);
    this.day = new Text(day);
  }

  write(out: DataOutput): void {
    this.tenths.write(out);
    this.day.write(out);
  }

  readFields(input: DataInput): void {
    this.tenths.readFields(input);
    this.day.readFields(input);
  }
}
