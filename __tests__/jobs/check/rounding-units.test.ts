import { FloatWritable } from "mrmock";
import { MapNumbersByKey } from "../../../src/jobs/check/map-numbers";
import { Outline } from "../../../src/jobs/check/outline";
import { areClose } from "../../../src/jobs/check/rounding";
import { snapshot } from "../../support/helpers";

const numbersOf = (values, key = "k") =>
  new MapNumbersByKey(values.map((value) => ({ key, value: snapshot(value) })));
const float = (value) => new FloatWritable(value);

/** Whether two results for the key "k" count as the same, after the map wrote `terms` for it. */
function close(a, b, terms, { allowance = "sum", finest = terms, others = [], at = 0 }: any = {}) {
  const [plain, varied] = [a, b].map((value) => new Outline(snapshot(value)));
  const byKey = (values) =>
    new MapNumbersByKey([
      ...values.map((value) => ({ key: "k", value: snapshot(value) })),
      ...others.map((value) => ({ key: "other", value })),
    ]);
  const place = { shape: plain.shape, at };
  const pair = { key: "k", plain: plain.numbers[at], varied: varied.numbers[at], place };
  return areClose(pair, { plain: byKey(terms), finest: byKey(finest) }, allowance);
}

const NEXT = 1 + Number.EPSILON;
const LARGE_X = [
  [1e12, 0.25],
  [-1e12, 0.5],
];
const loose = (others) => ({ allowance: 0.5, others });

test.each<[string, any, any, any[], any?]>([
  ["zeros of either sign", 0, -0, [1, -1]],
  ["zeros of either sign in a text", "0.0", "-0.0", [0.5]],
  ["a gap of exactly the tolerance", 3, 4, [1], { allowance: 0.25 }],
  ["whole results of fractions", 2 ** 52, 2 ** 52 + 1, [0.5, 0.25]],
  ["a whole result of whole numbers and a fraction", 1, NEXT, [2, 3]],
  ["a fraction and a whole result of whole numbers", NEXT, 1, [2, 3]],
  ["a whole number and a fraction of another key", 2, 2.5, [0.5], loose([2, 2.5])],
  ["a fraction and a whole number of another key", 2.5, 2, [0.5], loose([2, 2.5])],
  ["whole numbers of which the map wrote only one", 2, 3, [0.5], loose([2])],
  ["a gap of exactly a thousandth, for any formula", 999, 1000, [0.5], { allowance: "generous" }],
  ["neighbouring floats from doubles", float(1), float(1 + 2 ** -23), [0.25, 0.75]],
  ["doubles from floats, a float's step apart", 1, 1 + 2 ** -23, [float(0.25), float(0.75)]],
  ["small results of large terms that cancel out", 0.1, 0.1 + 1e-5, [1e9, 0.125, -1e9]],
  ["results of another shape than large terms", 0.75, 0.7501, LARGE_X],
  [
    "terms that only a task for each record shows",
    0.1,
    0.10001,
    [0.1],
    { finest: [1e9, 0.1, -1e9] },
  ],
  [
    "results of terms that the plain run shows as fully",
    0.1,
    0.10001,
    [1e9, -1e9],
    { finest: [0.5, 0.25] },
  ],
])("the same: %s", (_, a, b, terms, options = undefined) => {
  expect(close(a, b, terms, options)).toBe(true);
});

test.each<[string, any, any, any[], any?]>([
  ["zero and another number", 0, 0.5, [0.25]],
  ["another number and zero", 0.5, 0, [0.25]],
  ["a gap just over the tolerance", 3, 4, [1], { allowance: 0.2499 }],
  ["a number and Infinity, with a tolerance", 1, Infinity, [0.5], { allowance: 0.1 }],
  ["a number and Infinity", 1, Infinity, [0.5]],
  ["whole results of whole numbers", 2 ** 52, 2 ** 52 + 1, [2, 3]],
  ["whole numbers that the map wrote for another key", 2, 3, [0.5], loose([2, 3])],
  ["doubles from doubles, a float's step apart", 1, 1 + 2 ** -23, [0.25, 0.75]],
  ["a y beside a large x", [0, 0.75], [0, 0.7501], LARGE_X, { at: 1 }],
])("not the same: %s", (_, a, b, terms, options = undefined) => {
  expect(close(a, b, terms, options)).toBe(false);
});

test("a result of 0 from terms that add up to 0 may be off by a rounding error", () => {
  expect(close(0, 1e-17, [0.1, -0.1])).toBe(true);
  expect(
    close(
      0,
      1e-17,
      [0, 0.5, -0.5].map((n) => [0, n]),
    ),
  ).toBe(true);
});

describe("the numbers that the map wrote for a key", () => {
  test("have a shape only if all values have the same", () => {
    const shapeOf = (...values) => numbersOf(values).of("k")!.shape;
    expect(shapeOf([1, 2], [3, 4])).toBe(new Outline(snapshot([5, 6])).shape);
    expect(shapeOf([1, 2], 3)).toBeUndefined();
    expect(shapeOf([1, 2], 3, 4)).toBeUndefined();
  });

  test("leave out NaN and Infinity", () => {
    expect(numbersOf([5, NaN, -3, Infinity]).of("k")).toMatchObject({
      count: 4,
      areWhole: true,
      largest: 5,
      sums: [{ total: 2, size: 8 }],
    });
  });

  test("include the whole numbers in a Writable's fields", () => {
    class Id {
      constructor(public id = 0) {}
      write(out) {
        out.writeInt(this.id);
      }
      readFields(input) {
        this.id = input.readInt();
      }
    }
    expect([...numbersOf([new Id(7)]).of("k")!.written]).toContain(7);
  });
});
