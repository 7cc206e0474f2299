import fc from "fast-check";
import sinon from "sinon";
import {
  ArrayWritable,
  BooleanWritable,
  BytesWritable,
  DataInputBuffer,
  DataOutputBuffer,
  DoubleWritable,
  FloatWritable,
  IntWritable,
  LongWritable,
  MapWritable,
  Text,
  VIntWritable,
  VLongWritable,
} from "mrmock/hadoop";
import { serialize } from "../../src/hadoop/io/data-output";
import { Bean } from "../support/helpers";
import * as hadoop from "../../src/hadoop";
import { classByName, isWritable, javaName } from "../../src/hadoop/io/writable";

test.each([NaN, 1.5, 2 ** 31, -(2 ** 31) - 1, Infinity])("an int cannot be %p", (value) => {
  expect(() => new IntWritable(value)).toThrow(RangeError);
  expect(() => new VIntWritable().set(value)).toThrow(RangeError);
  expect(() => new DataOutputBuffer().writeInt(value)).toThrow(RangeError);
});

test.each([NaN, 1.5, 2 ** 53, 2n ** 63n])("a long cannot be %p", (value) => {
  expect(() => new LongWritable(value)).toThrow(RangeError);
  expect(() => new VLongWritable().set(value)).toThrow(RangeError);
});

test.each([Text, IntWritable, LongWritable, FloatWritable, BooleanWritable, BytesWritable])(
  "%p rejects what it cannot hold, by name",
  (type: any) => {
    expect(() => new type(null)).toThrow(`${type.name} takes`);
    expect(() => new type().set(undefined)).toThrow(/but got undefined/);
  },
);

test("Jest's and sinon's own equality tell classes and contents apart", () => {
  const same = (a, b) => sinon.match.same(a).test(b) || sinon.match.array.deepEquals([a]).test([b]);
  const pairs = [
    [new IntWritable(1), new VIntWritable(1)],
    [new IntWritable(1), new DoubleWritable(1)],
    [new Text("a"), new Text("b")],
    [new Text(Uint8Array.of(0xfe)), new Text(Uint8Array.of(0xff))],
  ];
  for (const [a, b] of pairs) {
    expect(a).not.toEqual(b);
    expect(same(a, b)).toBe(false);
    expect(a.equals(b)).toBe(false);
  }
  expect(new Text(Buffer.from("é"))).toEqual(new Text("é"));
  expect(same(new Text(Buffer.from("é")), new Text("é"))).toBe(true);
  expect(new IntWritable(-0)).toEqual(new IntWritable(0));
});

test("bytes are copied on the way in and on the way out", () => {
  for (const type of [Text, BytesWritable]) {
    const source = Uint8Array.of(0xff, 1);
    const value = new type(source);
    source[0] = 0;
    value.getBytes()[1] = 0;
    expect([...value.getBytes()]).toEqual([0xff, 1]);
  }
});

test("Text sorts as its bytes do", () => {
  const text = fc.string({ unit: "binary", maxLength: 3 });
  fc.assert(
    fc.property(text, text, (a, b) => {
      const order = Math.sign(new Text(a).compareTo(new Text(b)));
      expect(order).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
    }),
  );
});

test("a float that lies between two shortest decimals prints the even one, as in Java", () => {
  expect(new FloatWritable(1048576.25).toString()).toBe("1048576.2");
});

test("a MapWritable finds keys by content, and carries classes that have no fixed id", () => {
  const map = new MapWritable();
  expect(map.put(new Bean("a"), new DoubleWritable(1))).toBeNull();
  expect(map.put(new Bean("a"), new DoubleWritable(2))).toEqual(new DoubleWritable(1));
  map.put(new Text("1"), new Bean("b"));
  expect(map.get(new IntWritable(1))).toBeNull();

  const copy = new MapWritable();
  copy.readFields(new DataInputBuffer(serialize(map)));
  expect(copy.equals(map)).toBe(true);
  expect(copy.remove(new Text("1"))).toEqual(new Bean("b"));
  expect([copy.size(), copy.containsKey(new Bean("a")), copy.equals(map)]).toEqual([
    1,
    true,
    false,
  ]);
});

test("an ArrayWritable rejects to write a value of another class", () => {
  const array = new ArrayWritable<any>(Text, [new IntWritable(1)]);
  expect(() => serialize(array)).toThrow("values of class Text, but got IntWritable(1)");
});

test("every Writable that the package exports is marked as built in", () => {
  const classes = Object.values<any>(hadoop).filter((it) => isWritable(it.prototype));
  expect(classes).toContain(hadoop.Text);
  expect(classes.filter((it) => classByName.get(javaName(it)) !== it)).toEqual([]);
});
