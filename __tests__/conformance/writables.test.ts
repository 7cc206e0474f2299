import { isUtf8 } from "node:buffer";
import * as io from "mrmock/hadoop";
import { serialize } from "../../src/hadoop/io/data-output";
import { bytes, double, float, hex, vectors } from "./vectors";

const make = {
  Text: (value) => new io.Text(value),
  TextFromBytes: (value) => new io.Text(bytes(value)),
  BytesWritable: (value) => new io.BytesWritable(bytes(value)),
  IntWritable: (value) => new io.IntWritable(value),
  VIntWritable: (value) => new io.VIntWritable(value),
  LongWritable: (value) => new io.LongWritable(BigInt(value)),
  VLongWritable: (value) => new io.VLongWritable(BigInt(value)),
  FloatWritable: (value) => new io.FloatWritable(float(value)),
  DoubleWritable: (value) => new io.DoubleWritable(double(value)),
  BooleanWritable: (value) => new io.BooleanWritable(value),
  NullWritable: () => io.NullWritable.get(),
  "ArrayWritable<Text>": (items) => new io.ArrayWritable(io.Text, items.map(make.Text)),
  "ArrayWritable<IntWritable>": (items) =>
    new io.ArrayWritable(io.IntWritable, items.map(make.IntWritable)),
  "MapWritable<Text,IntWritable>": (puts) => {
    const map = new io.MapWritable();
    for (const [key, value] of puts) map.put(new io.Text(key), new io.IntWritable(value));
    return map;
  },
};

test.each(Object.keys(make))("%s has Hadoop's bytes, text, hash and equality", (type) => {
  const cases = vectors("writables").filter((row) => row.type === type);
  expect(cases).not.toHaveLength(0);
  for (const row of cases) {
    const value = make[type](row.value);
    expect(hex(serialize(value))).toBe(row.hex);
    if (type === "TextFromBytes" && !isUtf8(bytes(row.value))) {
      expect(value.toString()).toBe(bytes(row.value).toString());
    } else if (!row.jdkDependent) expect(value.toString()).toBe(row.toString);
    if ("hashCode" in row) expect(value.hashCode()).toBe(row.hashCode);
    expect(value.equals(make[type](row.value))).toBe(row.equalsItself ?? true);

    const other = make[type](cases.at(-1).value);
    other.readFields(new io.DataInputBuffer(bytes(row.hex)));
    expect(other).toStrictEqual(value);
  }
});

test("keys sort and group as in Hadoop's shuffle", () => {
  for (const { type, keys, groups } of vectors("ordering")) {
    const values = keys.map(make[type]);
    const rank = (index) => groups.findIndex((group) => group.includes(index));
    const signs = (compare) => keys.map((_, a) => keys.map((_, b) => Math.sign(compare(a, b)) + 0));
    expect(signs((a, b) => values[a].compareTo(values[b]))).toEqual(
      signs((a, b) => rank(a) - rank(b)),
    );
  }
});

test("DataOutput and DataInput agree with Java's", () => {
  const decode = (op, value) =>
    /Long/.test(op)
      ? BigInt(value)
      : /Float/.test(op)
        ? float(value)
        : /Double/.test(op)
          ? double(value)
          : value;
  const call = (op, stream, ...args) => {
    const [owner, name] = op.split(".");
    return name ? io[owner][name](stream, ...args) : stream[op](...args);
  };
  for (const row of vectors("dataoutput")) {
    const read = () =>
      call(row.op.replace("write", "read"), new io.DataInputBuffer(bytes(row.hex)));
    const write = () => {
      const out = new io.DataOutputBuffer();
      call(row.op, out, row.repeat ? row.value.repeat(row.repeat) : decode(row.op, row.value));
      return out.toBytes();
    };
    if (row.throws) expect("value" in row ? write : read).toThrow(RangeError);
    else if (row.repeat) expect(write()).toHaveLength(row.length);
    else {
      if ("value" in row) expect(hex(write())).toBe(row.hex);
      expect(read()).toBe(decode(row.op, row.readBack));
    }
  }
});
