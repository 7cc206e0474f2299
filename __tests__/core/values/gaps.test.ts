import Decimal from "decimal.js";
import sinon from "sinon";
import * as m from "mrmock";
import { expectation } from "../../../src/core/matchers/expected";
import { differences, isMatch, looksAlike, same } from "../../../src/core/values/compare";
import { keyOf } from "../../../src/core/values/lookup/key";
import { printPath } from "../../../src/core/values/print";
import { Bean, Sealed, snapshot, written } from "../../support/helpers";

// A mock's index leaves out most values that differ, before they are compared. Here each pair is
// compared.

function gapOf(expected, actual) {
  const both = [expectation(expected), snapshot(actual)] as const;
  if (same(...both)) return "same";
  if (isMatch(...both)) return "match";
  return looksAlike(...both) ? "alike" : "different";
}

class Point {
  constructor(public x?) {}
}

class Other extends Point {}

class Reading {
  constructor(
    public value: any = 0,
    public flags = 0,
  ) {}
  write(out) {
    out.writeDouble(this.value);
    out.writeByte(this.flags);
  }
  readFields(input) {
    this.value = input.readDouble();
    this.flags = input.readUnsignedByte();
  }
}

/** Its byte has a sign bit that its one field leaves out. */
class Signed {
  static transient = ["sign"];
  size;
  sign;
  constructor(byte = 0) {
    this.size = byte & 127;
    this.sign = byte & 128;
  }
  write(out) {
    out.writeByte(this.size | this.sign);
  }
  readFields(input) {
    Object.assign(this, new Signed(input.readUnsignedByte()));
  }
}

/** Each call makes another class of the same name. */
const secretClass = () =>
  class Secret {
    #text;
    constructor(text) {
      this.#text = text;
    }
    toJSON() {
      return this.#text;
    }
  };
const Secret = secretClass();

const boxClass = () =>
  class Box {
    #n;
    constructor(n) {
      this.#n = n;
    }
    clone() {
      return new Box(this.#n);
    }
    equals(other) {
      return this.#n === other.#n;
    }
    toString() {
      return `box ${this.#n}`;
    }
  };
const Box = boxClass();

/** Its JSON leaves out the currency, and its equals() ignores the amount. */
class Money {
  constructor(
    public amount,
    public currency = "EUR",
    public cache?,
  ) {}
  toJSON() {
    return this.amount;
  }
  equals(other) {
    return this.currency === other.currency;
  }
}

const clicksClass = () => class Clicks extends m.IntWritable {};
const Clicks = clicksClass();
const withField = (array) => Object.assign(array, { more: 1 });
const texts = (...words) =>
  new m.ArrayWritable(
    m.Text,
    words.map((word) => new m.Text(word)),
  );
const nine = (last) => new Set([1, 2, 3, 4, 5, 6, 7, 8, last]);

const PAIRS: [string, unknown, unknown, string][] = [
  ["two equal tuples", [1, "a"], [1, "a"], "same"],
  ["a shorter tuple", [1], [1, 2], "different"],
  ["a longer tuple", [1, 2], [1], "different"],
  ["a tuple that ends in undefined", [1], [1, undefined], "different"],
  ["an array with a field, expected", withField([1]), [1], "different"],
  ["an array with a field, recorded", [1], withField([1]), "different"],
  ["[] and {}", [], {}, "different"],
  ["{} and an empty Set", {}, new Set(), "different"],
  ["{} and a Date", {}, new Date(0), "different"],
  ["an empty Set and an empty Map", new Set(), new Map(), "different"],
  ["a smaller Set", new Set([1]), new Set([1, undefined]), "different"],
  ["a hole and undefined", new Array(1), [undefined], "different"],
  ["a field that is undefined", { a: 1 }, { a: 1, b: undefined }, "alike"],
  ["a field that is missing", { a: 1, b: undefined }, { a: 1 }, "different"],
  ["fields in another order", { a: 1, b: 2 }, { b: 2, a: 1 }, "same"],
  ["a literal and an instance", { x: 1 }, new Point(1), "alike"],
  ["two classes", new Point(1), new Other(1), "different"],
  ["two Dates", new Date(0), new Date(1), "different"],
  ["an ArrayBuffer", Uint8Array.of(1).buffer, Uint8Array.of(1).buffer, "same"],
  ["two ArrayBuffers", Uint8Array.of(1).buffer, Uint8Array.of(2).buffer, "different"],
  ["a Uint8Array and a Buffer", Uint8Array.of(1), Buffer.of(1), "alike"],

  ["a class and its instance", m.Text, new m.Text("a"), "alike"],
  ["a class and null", m.Text, null, "different"],
  ["a pattern and a text that has it", /a/, "cat", "alike"],
  ["a pattern and a number", /undefined|1/, 1, "different"],
  ["a matcher and what it accepts", m.lessThan(0), -5, "match"],
  ["a matcher and what it resembles", m.lessThan(0), "-5", "alike"],

  ["a string and its Text", "a", new m.Text("a"), "match"],
  ["a Text and its string", new m.Text("a"), "a", "alike"],
  ["an int and a long", new m.IntWritable(1), new m.LongWritable(1), "alike"],
  ["an int and a double", new m.IntWritable(1), new m.DoubleWritable(1), "alike"],
  ["a number and its box", 1, Object(1), "alike"],
  ["a box and its number", Object(1), 1, "alike"],
  ["two boxes", Object(1), Object(2), "different"],
  ["bytes and a Text that is not UTF-8", Buffer.of(255), new m.Text(Buffer.of(255)), "alike"],
  ["an array and its ArrayWritable", ["a"], texts("a"), "match"],
  ["an ArrayWritable and its array", texts("a"), [new m.Text("a")], "alike"],
  ["an ArrayWritable and another array", texts("a"), [new m.Text("b")], "different"],
  ["an array and a Text", ["a"], new m.Text("a"), "different"],
  ["a string and an ArrayWritable", "a", texts("a"), "different"],
  ["a number and its float", 0.1, new m.FloatWritable(0.1), "match"],
  ["a float and its number", new m.FloatWritable(0.1), 0.1, "alike"],
  ["a number and the double of its float", 0.1, Math.fround(0.1), "different"],
  ["two large numbers with one float", 2 ** 30, 2 ** 30 + 1, "different"],
  ["a bigint and a number", 1n, 1, "alike"],
  ["a bigint and its double", 1n, new m.DoubleWritable(1), "match"],
  ["0 and -0", 0, -0, "alike"],
  ["-0 and 0", -0, 0, "different"],

  ["two equal Writables", new Bean("a", 1), new Bean("a", 1), "same"],
  ["two unequal Writables", new Bean("a", 1), new Bean("b", 1), "different"],
  ["Writables of two classes, with the same bytes", new Sealed(1), new Clicks(1), "different"],
  ["a Writable's class, loaded twice", new Clicks(1), new (clicksClass())(1), "alike"],
  ["a literal and a Writable", { name: "a", weight: 0.1 }, new Bean("a", 0.1), "alike"],
  ["{} and a Writable with private fields", {}, new Sealed(), "different"],
  ["a Writable with private fields and {}", new Sealed(), {}, "different"],
  [
    "Writables that differ by a sign that no field shows",
    new Signed(1),
    new Signed(129),
    "different",
  ],
  ["a Writable with 0, and one with -0", new Reading(0), new Reading(-0), "alike"],
  ["the same, with another field that differs", new Reading(0), new Reading(-0, 1), "different"],
  ["the same, by the sign bit of a byte", new Reading(0), new Reading(-0, 128), "different"],
  ["Writables that differ by a sign", new Reading(1), new Reading(-1), "different"],

  ["two equal decimals", new Decimal("1.0"), new Decimal(1), "same"],
  ["two unequal decimals", new Decimal(1), new Decimal(2), "different"],
  ["values that differ in a cache", new Money(1, "EUR", 1), new Money(1, "EUR", 2), "same"],
  ["values that differ in their JSON", new Money(1), new Money(2), "different"],
  ["values that differ for equals()", new Money(1), new Money(1, "USD"), "different"],
  ["a literal and a value", { amount: 1, currency: "EUR" }, new Money(1), "alike"],
  ["a value and a literal", new Money(1), { ...new Money(1) }, "alike"],
  ["a value with a matcher in it", new Money(m.any()), new Money(1), "match"],
  ["two equal values with private state", new Secret("a"), new Secret("a"), "same"],
  ["two unequal values with private state", new Secret("a"), new Secret("b"), "different"],
  ["{} and a value with private state", {}, new Secret("a"), "different"],
  ["a value's class, loaded twice", new Secret("a"), new (secretClass())("a"), "alike"],
  ["two equal clones", new Box(1), new Box(1), "same"],
  ["two unequal clones", new Box(1), new Box(2), "different"],
  ["a clone's class, loaded twice", new Box(1), new (boxClass())(1), "alike"],
  ["the same, with another text", new Box(1), new (boxClass())(2), "different"],

  ["[] and a Set", [], new Set([1]), "different"],
  ["a value with private state and {}", new Secret("a"), {}, "different"],
  ["inAnyOrder([]) and a number", m.inAnyOrder([]), 1, "different"],
  ["inAnyOrder([]) and an empty Set", m.inAnyOrder([]), new Set(), "different"],
  ["falsy and a Writable that holds 0", sinon.match.falsy, new m.IntWritable(0), "match"],
  [
    "a large float and a number with that float",
    new m.FloatWritable(2 ** 30),
    2 ** 30 + 1,
    "alike",
  ],
  ["a number and the least large float", 2 ** 24 + 1, new m.FloatWritable(2 ** 24), "match"],

  ["large Sets", nine("a"), nine(new m.Text("a")), "match"],
  ["large Sets with a look-alike", nine(m.Text), nine(new m.Text("a")), "alike"],
  ["Maps with another key", new Map([["a", 1]]), new Map([["b", 1]]), "different"],
  ["Maps with a key that looks alike", new Map([[[1], 1]]), new Map([[[1n], 1]]), "alike"],
  ["Maps with another tuple as key", new Map([[[1], 1]]), new Map([[[2], 1]]), "different"],
];

test.each(PAIRS)("%s", (_, expected, actual, gap) => {
  expect(gapOf(expected, actual)).toBe(gap);
});

test.each(PAIRS)("a mock finds the same: %s", (_, expected, actual, gap) => {
  const neverWritten = () =>
    m
      .verify(written(["k", [actual]]))
      .never()
      .write("k", [expected]);
  if (gap === "different") neverWritten();
  else expect(neverWritten).toThrow(gap === "alike" ? m.UsageError : m.VerificationError);
});

test.each<[string, object, unknown, string]>([
  ["a literal with some of the fields", { user: { a: 1 } }, { a: 1, b: 2 }, "alike"],
  ["a literal with another value", { user: { a: 2 } }, { a: 1, b: 2 }, "different"],
  ["an empty literal", { user: {} }, { a: 1 }, "different"],
  ["an instance with some of the fields", { user: new Point(1) }, { x: 1, y: 2 }, "different"],
  ["a literal in anyOf()", { user: m.anyOf({ a: 1 }) }, { a: 1, b: 2 }, "alike"],
  ["a literal in not()", { user: m.not({ a: 1 }) }, { a: 1 }, "different"],
])("inside having(), %s", (_, fields, user, gap) => {
  expect(gapOf(m.having(fields), { user })).toBe(gap);
});

test("a matcher is the same as one like it, and a captor only as itself", () => {
  const areSame = (a, b) => same(expectation(a), expectation(b));
  const capture = m.captor().capture();
  expect(areSame(m.matches("a"), m.matches("a"))).toBe(true);
  expect(areSame(m.matches("a"), m.matches("b"))).toBe(false);
  expect(areSame(m.any(), null)).toBe(false);
  expect(areSame([[capture]], [[capture]])).toBe(true);
  expect(areSame(capture, m.captor().capture())).toBe(false);
});

describe("where two values differ", () => {
  const placesOf = (expected, actual) =>
    Array.from(
      differences([{ expected: expectation(expected), actual: snapshot(actual) }]),
      printPath,
    );
  const cycle = (n) => {
    const node: any = { n };
    node.next = node;
    return node;
  };
  const nested = (depth, leaf) => (depth === 0 ? leaf : [nested(depth - 1, leaf)]);

  test.each<[string, unknown, unknown, string[]]>([
    ["once in a cycle", cycle(1), cycle(2), ["n"]],
    [
      "in a cycle that is expected",
      cycle(1),
      { n: 1, next: { n: 2, next: 0 } },
      ["next.n", "next.next"],
    ],
    [
      "in a cycle that is recorded",
      { n: 1, next: { n: 2, next: 0 } },
      cycle(1),
      ["next.n", "next.next"],
    ],
    ["nowhere in a part that fits", [1, [2]], [0, [2]], ["[0]"]],
    ["at the top, if only the class does", { x: 1 }, new Point(1), [""]],
    ["at the top, if the class does too", new Point(1), new Other(2), [""]],
    ["at the top, if a Writable's class does too", new Bean("a"), new Reading(1), [""]],
    ["at the top, if the wrapper does too", texts("a"), [new m.Text("b")], [""]],
    ["in the field of a Writable", new Bean("a"), new Bean("b"), ["name"]],
    ["in the JSON of a value", new Secret({ a: 1 }), new Secret({ a: 2 }), ["a"]],
    ["in what having() reads", m.having({ x: 1 }), new Point(2), ["x"]],
    ["at the top, if having() has nothing to read", m.having({ x: 1 }), 1, [""]],
    ["no deeper than 30 levels", nested(40, 1), nested(40, 2), ["[0]".repeat(29)]],
  ])("%s", (_, expected, actual, places) => {
    expect(placesOf(expected, actual)).toEqual(places);
  });

  test("at the entry of a Map that is missing, or extra", () => {
    const [missing] = placesOf(new Map([["a", 1]]), new Map());
    expect(missing).toContain('"a"');
    expect(placesOf(new Map([["a", 1]]), new Map())).toEqual([missing]);
    expect(placesOf(new Map(), new Map([["a", 1]]))).toEqual([missing]);
  });
});

test("a captor in a cycle gets its value once", () => {
  const captor = m.captor();
  const expected: any = { n: captor.capture() };
  const actual: any = { n: 1 };
  expected.next = expected;
  actual.next = actual;
  m.verify(written(["k", actual])).write("k", expected);
  expect(captor.getAllValues()).toEqual([1]);
});

// Values with one key are compared each with each, so a coarse key makes a verification slow.
test.each<[string, unknown, unknown]>([
  ["the order of a tuple", [1, 2], [2, 1]],
  ["tuples with another item", [1, 2], [1, 3]],
  ["another field", { a: 1 }, { a: 2 }],
  ["Writables", new Bean("a"), new Bean("b")],
  ["Dates", new Date(0), new Date(1)],
  ["nearby timestamps", 2 ** 24, 2 ** 24 + 1],
  ["matchers", m.matches("a"), m.matches("b")],
  ["nested tuples", [[1]], [[2]]],
])("the key of the index tells apart %s", (_, one, other) => {
  expect(keyOf(expectation(one))).not.toBe(keyOf(expectation(other)));
});

test("equal cycles of different lengths have one key, which tells them from another", () => {
  const ring = (...numbers) => {
    const nodes: any[] = numbers.map((n) => ({ n }));
    nodes.forEach((node, at) => (node.next = nodes[(at + 1) % nodes.length]));
    return keyOf(snapshot(nodes[0]));
  };
  expect(ring(1)).toBe(ring(1, 1));
  expect(ring(1)).not.toBe(ring(2));
});
