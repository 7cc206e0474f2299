import {
  BytesWritable,
  Configuration,
  DataInputBuffer,
  DataOutputBuffer,
  MapWritable,
  Text,
} from "mrmock";

const BYTES = Buffer.from("abcd");

describe.each<[string, (...range: any[]) => Uint8Array]>([
  ["Text.set", (...range) => ((it) => (it.set(BYTES, ...range), it.getBytes()))(new Text())],
  ["new Text", (...range) => new Text(BYTES, ...range).getBytes()],
  [
    "BytesWritable.set",
    (...range) => ((it) => (it.set(BYTES, ...range), it.getBytes()))(new BytesWritable()),
  ],
  [
    "DataOutput.write",
    (...range) => ((it) => (it.write(BYTES, ...range), it.toBytes()))(new DataOutputBuffer()),
  ],
])("%s", (_, take) => {
  test("takes an offset and a length, and rejects a range that is not whole or not there", () => {
    expect([take(), take(1, 2), take(4, 0)].map(String)).toEqual(["abcd", "bc", ""]);
    expect(() => take(1)).toThrow(TypeError);
    for (const range of [
      [-1, 1],
      [3, 2],
      [1, -1],
    ])
      expect(() => take(...range)).toThrow(RangeError);
  });
});

test("readFully fills a part of its target", () => {
  const [target, input] = [Buffer.from("...."), new DataInputBuffer(BYTES)];
  input.readFully(target, 1, 2);
  expect([String(target), input.available()]).toEqual([".ab.", 2]);
});

test("Java's other overloads work, or name what to do", () => {
  const configuration = new Configuration({ set: "x" });
  expect(new BytesWritable(BYTES, 2).getLength()).toBe(2);
  expect([
    configuration.getStrings("unset", "a"),
    configuration.getTrimmedStrings("unset", "a"),
    configuration.getStrings("set", "a"),
  ]).toEqual([["a"], ["a"], ["x"]]);
  expect(() => new (MapWritable as any)(new MapWritable())).toThrow(/put\(\)/);
  expect(() => (Text as any).readString(new DataInputBuffer(BYTES), 9)).toThrow(
    /too many arguments/,
  );
});
