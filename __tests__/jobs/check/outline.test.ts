import { FloatWritable, Text } from "mrmock";
import { Outline } from "../../../src/jobs/check/outline";
import { snapshot } from "../../support/helpers";

const outline = (value) => new Outline(snapshot(value));
const numbersIn = (value) => outline(value).numbers.map((number) => number.value);

/** A Writable that writes what `write` does, and has no fields to read. */
function writing(write, size) {
  return new (class Raw {
    write(out) {
      write(out);
    }
    readFields(input) {
      for (let i = 0; i < size; i++) input.readByte();
    }
  })();
}

test.each<[string, any, number[]]>([
  ["a string", "a 1.5 b -2e3", [1.5, -2000]],
  ["a Text", new Text("mean=0.25"), [0.25]],
  ["a run of 15 digits", "123456789012345", [123456789012345]],
  ["a run of 16 digits, which is an id", "id 1234567890123456 at 7", [7]],
  ["nested arrays", [1, [2, [3]]], [1, 2, 3]],
  ["an object, by the names of its fields", { b: 1, a: 2 }, [2, 1]],
  ["a Map, by its keys", new Map(Object.entries({ b: 1, a: 2 })), [2, 1]],
  [
    "a Set of arrays",
    new Set([
      ["b", 1],
      ["a", 2],
    ]),
    [2, 1],
  ],
  ["a Float64Array", Float64Array.of(0.5, 2), [0.5, 2]],
  ["a Float32Array", Float32Array.of(0.5, 2), [0.5, 2]],
])("finds the numbers in %s", (_, value, numbers) => {
  expect(numbersIn(value)).toEqual(numbers);
});

test.each<[string, any, boolean]>([
  ["a Float32Array", Float32Array.of(1), true],
  ["a FloatWritable", new FloatWritable(1), true],
  ["a Float64Array", Float64Array.of(1), false],
])("knows whether %s holds floats", (_, value, isFloat) => {
  expect(outline(value).numbers).toEqual([{ value: 1, isFloat }]);
});

test("the order in which a Set was filled does not matter", () => {
  expect(numbersIn(new Set([1.5, 2.5]))).toEqual(numbersIn(new Set([2.5, 1.5])));
});

test("a value that holds itself is entered once", () => {
  const ring: any = { weight: 0.5 };
  ring.next = ring;
  expect(numbersIn(ring)).toEqual([0.5]);
});

test("texts have one shape if they differ only in their numbers, however long those are", () => {
  const shapeOf = (text) => outline(new Text(text)).shape;
  expect(shapeOf("mean 0.3")).toBe(shapeOf("mean 0.30000000000000004"));
  expect(shapeOf("mean 0.3")).not.toBe(shapeOf("mode 0.3"));
  expect(shapeOf("1234567890123456")).not.toBe(shapeOf("1234567890123457"));
});

describe("bytes that a Writable writes", () => {
  const digits = Buffer.from("12");

  test("are a text if their length comes first", () => {
    expect(numbersIn(writing((out) => (out.writeByte(2), out.write(digits)), 3))).toEqual([12]);
  });

  test.each<[string, any, number]>([
    ["without their length", (out) => out.write(digits), 2],
    ["after another number", (out) => (out.writeByte(3), out.write(digits)), 3],
    ["from a part of a buffer", (out) => (out.writeByte(2), out.write(digits, 1, 1)), 2],
    ["that are not UTF-8", (out) => (out.writeByte(2), out.write(Buffer.of(0xff, 0x31))), 3],
  ])("%s hold no numbers", (_, write, size) => {
    expect(numbersIn(writing(write, size))).toEqual([]);
  });
});
