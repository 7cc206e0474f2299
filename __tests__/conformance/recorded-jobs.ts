import { IntWritable, MapReduceBase, MapReduceDriver, NullWritable, Text } from "mrmock";

// The parts from which the recorder builds its jobs, written again from the vectors' descriptions.

export function words(_offset, line, context) {
  const word = new Text();
  for (const token of line.toString().match(/[^ \t]+/g) ?? []) {
    word.set(token);
    context.write(word, new IntWritable(1));
  }
}

export function sum(key, values, context) {
  context.write(key, new IntWritable(Array.from(values, Number).reduce((a, b) => a + b)));
}

export function copyAll(key, values, context) {
  for (const value of values) context.write(key, value);
}

export const list = (items) => `[${items.join(", ")}]`;

export class OldMapper extends MapReduceBase {
  key(name, _number): unknown {
    return new Text(name);
  }

  map(_offset, line, output, reporter) {
    const [name, number] = line.toString().split(" ");
    const value = new IntWritable(Number(number));
    if (value.get() < 0) reporter.incrCounter("numbers", "negative", 1);
    output.collect(this.key(name, value.get()), value);
  }
}

export class OldMax extends MapReduceBase {
  reduce(key, values, output, _reporter) {
    output.collect(key, new IntWritable(Math.max(...Array.from(values, Number))));
  }
}

/** A driver with the vector's input files and its number of reducers. */
export function driverFor(row, save, mapper, reducer?, combiner?): any {
  const driver = new MapReduceDriver(mapper, reducer, combiner).withNumReduceTasks(row.reducers);
  row.input.forEach((content, i) => driver.withInputFile(save(`file${i}`, content)));
  return driver;
}

/**
 * Runs the driver, and returns what the vector records: the text output and the user's counters.
 */
export function outcomeOf(driver) {
  const lines = driver
    .run()
    .map((pair) => pair.filter((side) => side !== null && side !== NullWritable.get()));
  const output = lines.map((sides) => (sides.length > 0 ? `${sides.join("\t")}\n` : "")).join("");
  const counters = JSON.stringify(driver.getCounters(), (_, v) =>
    typeof v === "number" ? String(v) : v,
  );
  return { output, counters: JSON.parse(counters) };
}

export const recordedOutcome = (row) => ({ output: row.output.join(""), counters: row.counters });
