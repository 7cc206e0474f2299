import { IntWritable, NullWritable, Text } from "mrmock";
import { Bean, temporaryFiles } from "../support/helpers";
import {
  copyAll,
  driverFor,
  list,
  OldMapper,
  OldMax,
  outcomeOf,
  recordedOutcome,
  sum,
  words,
} from "./recorded-jobs";
import { vectors } from "./vectors";

const save = temporaryFiles();
const rows = vectors("behaviours");
const rowNamed = (name) => rows.find((row) => row.name === name);
const [K, ONE] = [new Text("k"), new IntWritable(1)];

function boom() {
  throw new Error("boom");
}

function holds(row, driver, error?) {
  if (row.throws) expect(() => driver.run()).toThrow(error ?? row.throws.message);
  else expect(outcomeOf(driver)).toEqual(recordedOutcome(row));
}

describe("the lifecycle", () => {
  let calls;
  beforeEach(() => (calls = []));

  /** Logs each call as the recorder does, and then runs the given method of that name. */
  const traced = (role, methods) =>
    Object.fromEntries(
      ["setup", "cleanup", role === "mapper" ? "map" : "reduce"].map((name) => [
        name,
        (...args) => (
          calls.push(name === "map" ? name : `${role}.${name}`),
          methods[name]?.(...args)
        ),
      ]),
    );
  const tracedOld = (role, name, instance) => ({
    configure: () => calls.push(`${role}.configure`),
    close: () => calls.push(`${role}.close`),
    [name](key, value, output, reporter) {
      calls.push(name === "map" ? name : `${role}.${name}`);
      instance[name](key, value, output, reporter);
    },
  });

  test.each<[string, object?, object?]>([
    ["lifecycle"],
    ["combiner, 3 reducers"],
    ["combiner, no reducers"],
    ["empty file"],
    ["setup throws", { setup: boom }],
    ["cleanup writes", { cleanup: (context) => context.write(K, ONE) }],
    ["map throws", { map: boom }],
    ["reduce throws", {}, { reduce: boom }],
  ])("%s", (name, mapper = {}, reducer = {}) => {
    const row = rowNamed(name);
    const combiner = row.description.includes("combiner")
      ? traced("combiner", { reduce: sum })
      : undefined;
    const stages = [
      traced("mapper", { map: words, ...mapper }),
      traced("reducer", { reduce: sum, ...reducer }),
    ];
    holds(row, driverFor(row, save, stages[0], stages[1], combiner));
    expect(calls).toEqual(row.calls);
  });

  test.each(rows.filter((row) => row.name.startsWith("old api")))("$name", (row) => {
    const mapper = tracedOld("mapper", "map", new OldMapper());
    holds(row, driverFor(row, save, mapper, tracedOld("reducer", "reduce", new OldMax())), "NaN");
    expect(calls).toEqual(row.calls);
  });
});

test.each(rows.filter((row) => row.name.startsWith("partition out of range")))("$name", (row) => {
  const driver = driverFor(row, save, words, sum).withPartitioner((_key, _value, n) => n);
  holds(row, driver, 'Illegal partition for Text("a") (2)');
});

describe.each([
  ["null key", null, ONE],
  ["null value", K, null],
  ["both null", null, null],
  ["NullWritable key", NullWritable.get(), ONE],
  ["NullWritable value", K, NullWritable.get()],
  ["IntWritable key", ONE, ONE],
  ["Text value", K, K],
  ["subclass of Text key", new (class Subtext extends Text {})(), ONE],
])("writing %s", (what, key, value) => {
  const write = (_key, _value, context) => context.write(key, value);
  const writeDeclared = (_key, _value, context) => context.write(K, ONE);

  test("is rejected from a mapper, once a first write has fixed the classes", () => {
    const row = rowNamed(`mapper writes ${what}`);
    const mapper = (k, v, context) => [writeDeclared, write].forEach((each) => each(k, v, context));
    const error = /^Type mismatch in \w+ from map/.exec(row.throws.message)?.[0] ?? "is null";
    holds(row, driverFor(row, save, mapper, copyAll), error);
  });

  test("is taken from a map-only job and from a reducer", () => {
    const [mapOnly, reduced] = [
      rowNamed(`map-only job writes ${what}`),
      rowNamed(`reducer writes ${what}`),
    ];
    holds(mapOnly, driverFor(mapOnly, save, write));
    holds(reduced, driverFor(reduced, save, writeDeclared, write));
  });
});

describe("broken types", () => {
  class ReadsMore extends IntWritable {
    readFields(input) {
      super.readFields(input);
      input.readInt();
    }
  }
  class Needy extends IntWritable {
    constructor(value) {
      super(value.valueOf());
    }
  }
  class Accumulates extends Text {
    readFields(input) {
      this.set(this + Text.readString(input));
    }
  }

  test.each([
    ["value reads more bytes", (line) => [line, new ReadsMore(1)], "read more bytes"],
    ["key reads more bytes", (line) => [new ReadsMore(1), line], "read more bytes"],
    ["value has no default constructor", (line) => [line, new Needy(1)], "without arguments"],
    ["key has no default constructor", (line) => [new Needy(1), line], "without arguments"],
    ["key is not comparable", (line) => [new Bean("a"), line], "class Bean cannot be sorted"],
  ])("%s", (name, pairFor, error) => {
    const mapper = (_offset, line, context) => context.write(...pairFor(line));
    holds(rowNamed(name), driverFor(rowNamed(name), save, mapper, copyAll), error);
  });

  test("readFields does not clear: Hadoop lets the data leak, and we reject the write", () => {
    const row = rowNamed("readFields does not clear");
    const mapper = (_offset, line, context) => context.write(line, new Accumulates("x"));
    expect(row.output.join()).toContain("xx");
    expect(() => driverFor(row, save, mapper, copyAll).run()).toThrow("does not clear");
  });

  test("combiner writes Text value", () => {
    const row = rowNamed("combiner writes Text value");
    const wrong = (key, _values, context) => context.write(key, K);
    holds(
      row,
      driverFor(row, save, words, wrong, wrong),
      /Type mismatch in value[^]*in the combiner/,
    );
  });
});

test("mapper input is reused", () => {
  const row = rowNamed("mapper input is reused");
  const kept: unknown[] = [];
  const mapper = (offset, line, context) => (
    kept.push(offset, line),
    context.write(list(kept), null)
  );
  // The value is left out: our getBytes() has no stale tail.
  expect(outcomeOf(driverFor(row, save, mapper)).output).toBe(row.output[0].replace(/\t.*/g, ""));
});

test("reducer key is reused", () => {
  const row = rowNamed("reducer key is reused");
  const kept: unknown[] = [];
  const reducer = (key, _values, context) => (kept.push(key), context.write(key, list(kept)));
  holds(row, driverFor(row, save, words, reducer));
});
