import * as m from "mrmock";
import { isMatch, misuseOf, written } from "../../support/helpers";

// The nearest cases on each side of the rules for equality and for Writables.

test.each<[string, unknown, unknown, boolean]>([
  ["an array, and one with a further field", [1], Object.assign([1], { more: 1 }), false],
  ["the same, the other way round", Object.assign([1], { more: 1 }), [1], false],
  ["a bigint, and that double", 1n, new m.DoubleWritable(1), true],
  ["0, and the double -0", 0, new m.DoubleWritable(-0), false],
])("%s", (_, expected, actual, matches) => {
  expect(isMatch(expected, actual)).toBe(matches);
});

/** A Writable with one field, which `write` and `read` may treat badly. */
function holding(value, write, read) {
  return new (class Holder {
    constructor(public value?) {}
    write(out) {
      write(out, this.value);
    }
    readFields(input) {
      this.value = read(input, this.value);
    }
  })(value);
}

const expecting = (value) => () => m.verify(written(["k", value])).write("k", value);

describe("a Writable's round trip", () => {
  const bytes = (back) =>
    holding(
      Uint8Array.of(1),
      () => {},
      () => Buffer.of(back),
    );

  test("may turn a Uint8Array into a Buffer, but not into other bytes", () => {
    expecting(bytes(1))();
    expect(misuseOf(expecting(bytes(2)))).toMatch(/loses its field value/);
  });

  test("may not turn a number into NaN, or NaN into a number", () => {
    expect(
      misuseOf(
        expecting(
          holding(
            1.5,
            () => {},
            () => NaN,
          ),
        ),
      ),
    ).toMatch(/loses its field/);
    expect(
      misuseOf(
        expecting(
          holding(
            NaN,
            () => {},
            () => 1.5,
          ),
        ),
      ),
    ).toMatch(/loses its field/);
  });

  test("must read all bytes, even if it then writes them all again", () => {
    const skipsOne = holding(
      1,
      (out) => out.writeShort(1),
      (input) => input.readByte(),
    );
    expect(misuseOf(() => written(["k", skipsOne]))).toMatch(/read fewer bytes/);
  });

  test("must not write more after the same bytes", () => {
    const grows = holding(
      false,
      (out, isCopy) => [0, 1].slice(0, isCopy ? 2 : 1).forEach(() => out.writeByte(1)),
      (input) => input.readByte() > 0,
    );
    expect(misuseOf(() => written(["k", grows]))).toMatch(/does not survive/);
  });

  test("must clear its object, also after a collection in the same value", () => {
    const appends = holding(
      [1],
      (out, list) => (out.writeInt(list.length), list.forEach((n) => out.writeInt(n))),
      (input, list = []) => [
        ...list,
        ...Array.from({ length: input.readInt() }, () => input.readInt()),
      ],
    );
    const collection = new m.ArrayWritable(appends.constructor, [appends]);
    written(["k", collection]);
    expect(misuseOf(() => written(["k", [collection, appends]]))).toMatch(/does not clear/);
  });
});
