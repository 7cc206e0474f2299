import * as m from "mrmock";
import { isMatch, misuseOf, written } from "../../support/helpers";

test.each<[string, any[], RegExp]>([
  ["closeTo", ["1"], /closeTo\(\) takes a number, not "1"/],
  ["closeTo", [NaN], /closeTo\(\) takes a number, not NaN/],
  ["closeTo", [1, "1"], /takes a tolerance of 0 or more/],
  ["closeTo", [1, null], /takes a tolerance of 0 or more/],
  ["greaterThan", ["1"], /greaterThan\(\) takes a number, not "1"/],
  ["lessThan", [undefined], /lessThan\(\) takes a number, not undefined/],
  ["any", [() => {}], /any\(\) takes a class or nothing/],
  ["having", [["a"]], /having\(\) takes a plain object/],
  ["having", [new m.IntWritable(1)], /having\(\) takes a plain object/],
  ["having", [null], /having\(\) takes a plain object/],
])("%s() rejects %p", (name, args, message) => {
  expect(misuseOf(() => m[name](...args))).toMatch(message);
});

test("a tolerance of 0 asks for the very number", () => {
  expect(isMatch(m.closeTo(0.3, 0), 0.3)).toBe(true);
  expect(isMatch(m.closeTo(0.3, 0), 0.1 + 0.2)).toBe(false);
});

test.each(["test and", "test or", "and or", "or"])(
  "an object whose only methods are '%s' is no matcher",
  (names) => {
    const object = Object.fromEntries(names.split(" ").map((name) => [name, () => true]));
    const mock = m.spy({ log(_it) {} });
    mock.log("a");
    expect(() => m.verify(mock).log(object)).toThrow(m.VerificationError);
    mock.log(object);
    m.verify(mock).log(object);
  },
);

describe("the second argument of closeTo()", () => {
  test.each([1, 5, 15])("cannot be %d, which Jest would read as digits", (digits) => {
    expect(misuseOf(() => m.closeTo(0.25, digits))).toContain(
      `For a distance of ${digits}, write closeTo(0.25, { within: ${digits} }).`,
    );
  });

  test("gets the tolerance that those digits mean in Jest", () => {
    expect(misuseOf(() => m.closeTo(0.25, 2))).toContain("2 digits, write closeTo(0.25, 0.005).");
    expect(0.2549).toBeCloseTo(0.25, 2);
    expect(0.2551).not.toBeCloseTo(0.25, 2);
  });

  test.each([0, 0.5, 1.5, 16, 1000])("may be %d", (distance) => {
    const matcher = m.closeTo(100, distance);
    expect([0, 0.01].map((more) => isMatch(matcher, 100 + distance + more))).toEqual([true, false]);
  });

  test.each([0, 0.5, 2, 16])("may be { within: %d }", (within) => {
    const matcher = m.closeTo(100, { within });
    expect([0, 0.01].map((more) => isMatch(matcher, 100 - within - more))).toEqual([true, false]);
  });

  test("prints as it must be written", () => {
    const check = () => m.verify(written(["k", 9])).write("k", m.closeTo(1, { within: 2 }));
    expect(check).toThrow("does not match closeTo(1, { within: 2 }).");
  });

  test.each([{}, { digits: 2 }, { within: -1 }, { within: "2" }, null])("cannot be %j", (odd) => {
    expect(misuseOf(() => m.closeTo(1, odd as any))).toContain("a tolerance of 0 or more");
  });
});
