import { greaterThan, mockContext, mockEmit, Text, verify, verifyFrequencies } from "mrmock";
import { failureOf, written } from "../../../support/helpers";
import { write } from "../../../support/sample-mapper";

const numberIn = (action) =>
  Number(/Closest other call: #(\d+)/.exec(failureOf(action).message)?.[1]);

/** The number of the write that the message names, when each of the values was written. */
function closestTo(wanted, ...values) {
  const context = written(...values.map((value) => ["k", value]));
  return numberIn(() => verify(context).write("k", wanted));
}

const nested = (depth, leaf) => (depth === 0 ? leaf : { a: nested(depth - 1, leaf) });

const messageOf = (action) => failureOf(action).message.replaceAll("__tests__/support/sample-", "");

describe("the closest call", () => {
  test.each([
    ["a near number before a far one", 10, 11, 1000],
    ["any number before NaN", 10, 1000, NaN],
    ["any number before Infinity", 10, 1000, Infinity],
    ["the number that a text spells before a similar text", "1", 1, "12"],
    ["the text that spells a number before a near number", 1, "1", 2],
    ["a far number before the text of a near one", 10, 1000, "11"],
    ["a far text before a number that is near to what it spells", "10", "xy0", 11],
    ["a record with a near field before one with a far field", { a: 10 }, { a: 11 }, { a: 1000 }],
    ["a similar text before an object", "[object Object]", "[object Object]s", {}],
    ["a similar object before a text", { a: 1 }, { a: 2 }, "[object Object]"],
    ["a value of the wanted type before one of another", true, false, "x"],
    ["a date before a text", new Date(0), new Date(1), "x"],
    ["a record with every field wrong before a text", { a: 10, b: 10 }, { a: 90, b: 90 }, "x"],
    ["a field in another case before a wrong field", { a: "cat" }, { a: "CAT" }, { a: "car" }],
    [
      "a near number four levels down before a far one",
      nested(4, 10),
      nested(4, 11),
      nested(4, 99),
    ],
    [
      "a field that fails a matcher before a field with a very different text",
      { n: greaterThan(5), word: "xxxx" },
      { n: 1, word: "xxxx" },
      { n: 9, word: "xyyy" },
    ],
    [
      "10,000 characters in another case before one wrong character",
      "a".repeat(10_000),
      "A".repeat(10_000),
      `${"a".repeat(9_999)}b`,
    ],
    [
      "one wrong character before 10,001 in another case",
      "a".repeat(10_001),
      `${"a".repeat(10_000)}b`,
      "A".repeat(10_001),
    ],
  ])("is %s", (_, wanted, nearer, farther) => {
    expect(closestTo(wanted, nearer, farther)).toBe(1);
    expect(closestTo(wanted, farther, nearer)).toBe(2);
  });

  test.each([
    ["two texts with another letter", "cat", "car", "cab"],
    ["two longer texts, one of which repeats its last letter", "ab", "abc", "abb"],
    ["two values that differ five levels down", nested(5, 10), nested(5, 11), nested(5, 99)],
  ])("is the earlier of %s", (_, wanted, one, other) => {
    expect(closestTo(wanted, one, other)).toBe(1);
    expect(closestTo(wanted, other, one)).toBe(1);
  });

  test.each([
    ["NaN for a number", 10, NaN],
    ["an empty string for an empty Text", new Text(""), ""],
    ["a list that differs only after 20 items", Array(21).fill(0), [...Array(20).fill(0), 1]],
  ])("is named when the only call has %s", (_, wanted, value) => {
    expect(closestTo(wanted, value)).toBe(1);
  });

  test.each([
    ["lacks an argument", ["a", 1, 2], ["a", 1], ["a", 1, 3]],
    ["has an extra argument", ["a", 1], ["a", 1, 2], ["a", 2]],
  ])("is one that %s before one with a wrong argument", (_, wanted, nearer, farther) => {
    const emit: any = mockEmit();
    emit(...farther);
    emit(...nearer);
    expect(numberIn(() => (verify(emit) as any).emit(...wanted))).toBe(2);
  });
});

describe("wrong frequencies", () => {
  const messageOf = (keys, frequencies) =>
    failureOf(() => verifyFrequencies(written(...keys.map((key) => [key, 1])), frequencies))
      .message;

  test.each([
    ["a count", 1],
    ["a matcher", greaterThan(0)],
  ])("show the write that is closest to a key that falls short of %s", (_, count) => {
    expect(messageOf(["dog", "Cat"], { cat: count })).toContain('Closest to "cat": #2');
  });

  test("show the first unexpected write when a key that fails a matcher was written", () => {
    const message = messageOf(["cat", "dog", "Cat"], { cat: greaterThan(1) });
    expect(message).toContain("First unexpected write: #2");
    expect(message).not.toContain("Closest to");
  });

  test("compare composite keys field by field when they are given as entries", () => {
    const message = messageOf([["oslo", 3]], [[["oslo", 1], 1]]);
    expect(message).toContain('Closest to [ "oslo", 1 ]: #1');
    expect(message).toContain("The key at [1] is 3, but 1 was wanted.");
  });

  test("frequencies by name show the text of a composite key, and do not blame its class", () => {
    const context = mockContext();
    context.write(["oslo", 3], 1);

    const { message } = failureOf(() => verifyFrequencies(context, { "oslo,1": 1 }));

    expect(message).toContain('"oslo,3": unexpected, but got 1 write');
    expect(message).not.toContain("of class");
  });
});

test("the nearest miss is found when it is the last of 100,000 writes", () => {
  const context = mockContext<any, any>();
  for (let i = 1; i < 100_000; i++) write(context, new Text(`word${i}`), 1);
  write(context, new Text("word0\r"), 1);
  expect(messageOf(() => verify(context).write("word0", 1))).toMatch(/call: #100000\n.*word0\\r/);
});
