import {
  ArrayWritable,
  BytesWritable,
  greaterThan,
  having,
  IntWritable,
  MapWritable,
  NullWritable,
  Text,
  verify,
} from "mrmock";
import { Bean, failureOf, written } from "../../support/helpers";

/** How a message prints the value. */
function printed(value) {
  const { message } = failureOf(() => verify(written()).write("k", value));
  return /^Wanted write\("k", (.*)\) 1 time/.exec(message)![1];
}

const nested = (depth, leaf) => (depth === 0 ? leaf : [nested(depth - 1, leaf)]);

const stripe = new MapWritable();
stripe.put(new Text("a"), new IntWritable(1));

class Stamped extends IntWritable {
  write(out) {
    super.write(out);
    out.writeByte(0);
  }
  readFields(input) {
    super.readFields(input);
    input.readByte();
  }
}

class Sealed {
  #n = 7;
  write(out) {
    out.writeByte(this.#n);
  }
  readFields(input) {
    this.#n = input.readByte();
  }
}

class Money {
  constructor(public cents) {}
  equals(other) {
    return this.cents === other.cents;
  }
  toJSON() {
    return `${this.cents}c`;
  }
}

class Token {
  #id = 1;
  clone() {
    return new (this.constructor as any)();
  }
  equals(other) {
    return this.#id === other.#id;
  }
}

class NamedToken extends Token {
  toString() {
    return "first";
  }
}

test.each([
  ["greaterThan(1)", greaterThan(1)],
  ["[ greaterThan(1) ]", [greaterThan(1)]],
  ["having({ a: 1 })", having({ a: 1 })],
  ['MapWritable(1) { Text("a") => IntWritable(1) }', stripe],
  [
    "ArrayWritable(IntWritable, [ IntWritable(1) ])",
    new ArrayWritable(IntWritable, [new IntWritable(1)]),
  ],
  ["NullWritable", NullWritable.get()],
  ["BytesWritable(01 ff)", new BytesWritable(Uint8Array.of(1, 255))],
  ["Stamped(3)", new Stamped(3)],
  ['Bean { name: "a", weight: 1 }', new Bean("a", 1)],
  ["Sealed(bytes 07)", new Sealed()],
  ['Money("5c")', new Money(5)],
  ["Money { cents: greaterThan(1) }", new Money(greaterThan(1))],
  ["[Token]", new Token()],
  ["NamedToken(first)", new NamedToken()],
  ["[]", []],
  ["{}", {}],
  ["Set(0) {}", new Set()],
  ['{ a: 1, "b c": 2, Symbol(d): 3 }', { a: 1, "b c": 2, [Symbol("d")]: 3 }],
  ["[ [ [ 1 ] ] ]", nested(3, 1)],
])("a message prints %s", (text, value) => {
  expect(printed(value)).toBe(text);
});

test("what is nested too deep is shown by its class", () => {
  expect(printed(nested(50, 1))).toMatch(/^(\[ )+\[Array\]( \])+$/);
});

test("a long list shows its first items, and the number of the rest", () => {
  const rests = Array.from({ length: 60 }, (_, i) => {
    const [, items, rest = 0] = /^\[ (0(?:, 0)*)(?:, … ([1-9]\d*) more)? \]$/.exec(
      printed(Array(i + 1).fill(0)),
    )!;
    expect(items.split(", ").length + Number(rest)).toBe(i + 1);
    return Number(rest);
  });
  expect(rests[4]).toBe(0);
  expect(rests.at(-1)).toBeGreaterThan(0);
});

test("a list shows no further item once it is too wide", () => {
  expect(printed(["x".repeat(50), 1])).toMatch(/x", 1 ]$/);
  expect(printed(["x".repeat(1000), 1])).toMatch(/x", … 1 more ]$/);
});
