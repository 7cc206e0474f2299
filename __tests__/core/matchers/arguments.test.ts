import * as m from "mrmock";
import { isMatch, misuseOf } from "../../support/helpers";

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
