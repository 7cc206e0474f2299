import { mockContext, reducerGroup, spy, verify } from "mrmock";
import { misuseOf } from "../../support/helpers";

/** What `read` finds in the key of a group as each value is read. */
function keysSeen(keys, read: any = (key) => structuredClone(key)) {
  const { key, values } = reducerGroup(keys.map((each) => [each, 0]));
  return Array.from(values, () => read(key));
}

const tagged = (items, tag) => Object.assign(items, { tag });

class Year {
  #year;
  constructor(year = 0) {
    this.#year = year;
  }
  get() {
    return this.#year;
  }
  write(out) {
    out.writeInt(this.#year);
  }
  readFields(input) {
    this.#year = input.readInt();
  }
}

class Amount {
  constructor(public cents) {}
  toJSON() {
    return this.cents;
  }
  equals(other) {
    return this.cents === other.cents;
  }
}

/** Its function keeps it from being copied. */
class Formatted extends Amount {
  format = () => `${this.cents} cents`;
}

describe("the key of a group", () => {
  test.each<[string, any[]]>([
    ["a tuple that grows", [["a"], ["a", 1], ["a", 1, 2]]],
    ["a tuple that shrinks", [["a", 1, 2], ["a", 3], []]],
    ["an array that gains a property", [["a", 1], tagged(["a"], "x")]],
    ["an array that loses a property", [tagged(["a", 1], "x"), ["a"]]],
    ["an array whose property changes", [tagged(["a"], "x"), tagged(["a"], "y")]],
    ["an object that loses a field", [{ year: 1, day: 2 }, { year: 3 }]],
    ["a primitive", ["a", "a"]],
  ])("shows each pair's key if it is %s", (_, keys) => {
    const entries = (key) => [key.length, Object.entries(key)];
    expect(keysSeen(keys, entries)).toEqual(keys.map(entries));
  });

  test("stays the first one if it is a primitive, which cannot change", () => {
    expect(keysSeen(["a", "A"])).toEqual(["a", "a"]);
  });

  test("is read into a Writable, and so reaches its private fields", () => {
    expect(keysSeen([new Year(1950), new Year(1951)], (key) => key.get())).toEqual([1950, 1951]);
  });

  test("changes if it is a value type that can be copied, and the test's own objects do not", () => {
    const keys = [new Amount(1), new Amount(2)];
    expect(keysSeen(keys, (key) => key.cents)).toEqual([1, 2]);
    expect(keys.map((key) => key.cents)).toEqual([1, 2]);
  });

  test.each<[string, () => any[]]>([
    ["values that cannot be copied", () => [new Formatted(1), new Formatted(2)]],
    ["such a value and then one that can", () => [new Formatted(1), new Amount(2)]],
    [
      "a value that can be copied and then one that cannot",
      () => [new Amount(1), new Formatted(2)],
    ],
    ["spies", () => [spy({ cents: 1 }), spy({ cents: 2 })]],
  ])("stays the first one for %s", (_, make) => {
    const keys = make();
    expect(keysSeen(keys, (key) => key.cents)).toEqual([1, 1]);
    expect(keys.map((key) => key.cents)).toEqual([1, 2]);
  });

  test("keeps what the reducer did to it before the first value", () => {
    const { key, values } = reducerGroup([[{ year: 1 }, 0]]);
    key.year = 2;
    expect([[...values], key]).toEqual([[0], { year: 2 }]);
  });
});

test.each<[any, RegExp]>([
  [undefined, /undefined is not a list of pairs\. Usage: reducerGroup/],
  ["ab", /"ab" is not a list of pairs/],
  [{ a: 1 }, /is not a list of pairs/],
  [["ab"], /"ab" is not a \[key, value\] pair/],
  [[["a"]], /is not a \[key, value\] pair/],
  [[["a", 1, 2]], /is not a \[key, value\] pair/],
])("reducerGroup(%j) is rejected", (pairs, message) => {
  expect(misuseOf(() => reducerGroup(pairs))).toMatch(message);
});

test("reducerGroup() takes a Map as its pairs", () => {
  const { key, values } = reducerGroup(new Map([["a", 1]]));
  expect([key, ...values]).toEqual(["a", 1]);
});

test("reducerGroup changes a plain key in place, and not the one that it was given", () => {
  const [first, context] = [["a", 1], mockContext()];
  const { key, values } = reducerGroup([
    [first, "x"],
    [["a", 2], "y"],
  ]);
  for (const value of values) context.write(key, value);
  verify(context).write(["a", 1], "x");
  verify(context).write(["a", 2], "y");
  expect([first, [...values]]).toEqual([["a", 1], []]);
  expect(misuseOf(() => reducerGroup([]))).toMatch(/at least one pair/);
});
