import {
  any,
  argThat,
  DoubleWritable,
  greaterThan,
  having,
  IntWritable,
  LongWritable,
  MapWritable,
  mockContext,
  spy,
  Text,
  verify,
  verifyWrites,
} from "mrmock";
import { Bean, failureOf, written } from "../../../support/helpers";
import { mapWords } from "../../../support/sample-mapper";

/** The sentences of the message that say how the value differs. */
function differences(wanted, actual) {
  const { message } = failureOf(() => verify(written(["k", actual])).write("k", wanted));
  return message.match(/(?<=^ {2})(The value|There it reads) .*/gm);
}

class Reader {
  read() {}
}

class Token {
  #id;
  constructor(id) {
    this.#id = id;
  }
  clone() {
    return new Token(this.#id);
  }
  equals(other) {
    return this.#id === other.#id;
  }
}

class Tagged extends Text {
  #tag;
  constructor(text = "", tag = 0) {
    super(text);
    this.#tag = tag;
  }
  write(out) {
    super.write(out);
    out.writeByte(this.#tag);
  }
  readFields(input) {
    super.readFields(input);
    this.#tag = input.readByte();
  }
}

test.each([
  ["a spy was wanted", () => [spy(new Reader()), 1]],
  ["a spy was written", () => [1, spy(new Reader())]],
])("a spy is said to equal only itself when %s", (_, values) => {
  const [wanted, actual] = values();
  expect(differences(wanted, actual)).toEqual([
    expect.stringMatching(/a spy equals only itself\.$/),
  ]);
});

test.each([
  ["symbols with one description", Symbol("a"), Symbol("a")],
  ["objects with private state", new Token(1), new Token(2)],
  [
    "Texts with one long text and other tags",
    new Tagged("x".repeat(61), 1),
    new Tagged("x".repeat(61), 2),
  ],
])("two %s are said to differ in what is not shown", (_, wanted, actual) => {
  expect(differences(wanted, actual)).toEqual([
    "The value prints as the wanted one does, but differs in state that is not shown.",
  ]);
});

test.each([
  [null, 1, "The value is 1, but null was wanted."],
  [{ a: undefined }, { a: 1 }, "The value at a is 1, but undefined was wanted."],
  [{ a: 1 }, { a: undefined }, "The value at a is undefined, but 1 was wanted."],
])("no type is named where %p was wanted and %p was written", (wanted, actual, sentence) => {
  expect(differences(wanted, actual)).toEqual([sentence]);
});

test.each([
  ["was wanted", new Text(Uint8Array.of(0xff)), new Text("a"), 'Text("a"), but Text(bytes ff)'],
  ["was written", new Text("a"), new Text(Uint8Array.of(0xff)), 'Text(bytes ff), but Text("a")'],
])("a Text that is not UTF-8 is shown by its bytes when it %s", (_, wanted, actual, both) => {
  expect(differences(wanted, actual)).toEqual([`The value is ${both} was wanted.`]);
});

describe("closeTo()", () => {
  test.each([
    [1, 1 + 2 ** -52],
    [1 + 2 ** -52, 1],
    [0.3, new DoubleWritable(0.1 + 0.2)],
  ])("is suggested where %p was wanted and %p was written", (wanted, actual) => {
    expect(differences(wanted, actual)).toEqual([expect.stringContaining("use closeTo()")]);
  });

  test.each([
    ["large integers that differ by one", 1e15, 1e15 + 1],
    ["bigints", 10n ** 20n, 10n ** 20n + 1n],
    ["a small long and a huge one", new LongWritable(1), new LongWritable(2n ** 60n)],
    ["a huge long and a small one", new LongWritable(2n ** 60n), new LongWritable(1)],
    ["texts of one number", "1.5", "1.50"],
    ["numbers that differ in the twelfth digit", 1, 1 + 1e-11],
  ])("is not suggested for %s", (_, wanted, actual) => {
    expect(differences(wanted, actual)).toEqual([expect.stringMatching(/, but .* was wanted\.$/)]);
  });
});

describe("two texts", () => {
  const x = (count) => "x".repeat(count);

  test.each([
    ["a b", "ab", "lacks U+0020 (space) at index 1."],
    ["a \t", "a", "lacks U+0020 (space) at index 1, and 1 more after it."],
    ["a b", "a-b", 'has "-" at index 1, where U+0020 (space) was wanted.'],
    ["a-b", "a b", 'has U+0020 (space) at index 1, where "-" was wanted.'],
    ["ab", "a\u202eb", "has an extra U+202E at index 1."],
    ["x", "x\u0301", "has an extra U+0301 at index 1."],
    ["it's", "it\u2019s", `has U+2019 ("\u2019") at index 2, where U+0027 ("'") was wanted.`],
  ])("point at the character that is hard to see: %j and %j", (wanted, actual, problem) => {
    expect(differences(wanted, actual)).toEqual([`The value ${problem}`]);
  });

  test.each([
    ["it's", "it`s"],
    ["a", "a\u2013"],
    ["a\u2013", "a"],
    ["\u201ca", "a"],
    [`${x(20)}a`, `${x(20)}b`],
  ])("are shown whole where the difference is plain to see: %j and %j", (wanted, actual) => {
    expect(differences(wanted, actual)).toEqual([
      `The value is "${actual}", but "${wanted}" was wanted.`,
    ]);
  });

  test("that are long are shown around their first difference", () => {
    expect(differences(`${x(90)}a`, `${x(90)}b`)).toEqual([
      'The value has "b" at index 90, where "a" was wanted.',
      expect.stringMatching(/^There it reads "(x{5,40})b", not "\1a"\.$/),
    ]);
  });
});

function mapped(line) {
  const context = mockContext<any, any>();
  mapWords(null, line, context);
  return context;
}

const messageOf = (action) => failureOf(action).message.replaceAll("__tests__/support/sample-", "");

const stripe = (count) => {
  const map = new MapWritable();
  map.put(new Text("a"), new IntWritable(count));
  return map;
};

test.each([
  ["a b", "a\u00a0b", "has U+00A0 (no-break space) at index 1, where U+0020 (space) was wanted."],
  ["dogs", "dog", 'is "dog", but "dogs" was wanted.'],
  ["a", "\u0430", 'has U+0430 ("\u0430") at index 0, where U+0061 ("a") was wanted.'],
  ["1-2", "1\u20132", 'has U+2013 ("\u2013") at index 1'],
  ["\u00e9", "e\u0301", 'has U+0065 ("e") at index 0, where U+00E9'],
  ["ab", "a b", "has an extra U+0020 (space) at index 1."],
  ["\u00e9", "e", 'is "e", but "\u00e9" was wanted.'],
  ["a", "a\u200b\0", "has an extra U+200B (zero-width space) at index 1, and 1 more after it."],
  ["😀", "😁", 'is "😁", but "😀" was wanted.'],
  [
    `${"x".repeat(500)}a${"y".repeat(500)}`,
    `${"x".repeat(500)}b${"y".repeat(500)}`,
    "at index 500",
  ],
  [new IntWritable(1), new LongWritable(1), "is of class LongWritable, but IntWritable was wanted"],
  ["1", new IntWritable(1), "is of class IntWritable, but string was wanted"],
  [new Bean(), new (class Bean {})(), "another class that is also named Bean"],
  [0, -0, "is -0, but 0 was wanted."],
  [1, null, "is null, but 1 was wanted."],
  [{ a: { b: [0, 1] } }, { a: { b: [0, 2] } }, "at a.b[1] is 2, but 1 was wanted."],
  [{ a: 1 }, { a: 1, "b c": 2 }, 'has an extra ["b c"]: 2.'],
  [1, ["tea", undefined], '[ "tea", undefined ]'],
  [[1, 2], [1], "lacks [1]: 2."],
  [new Map([["k", [1]]]), new Map([["k", [2]]]), 'at get("k")[0] is 2'],
  [new Set([1]), new Set([1, 2]), "has an extra 2."],
  [
    new Bean("a", 1),
    new Bean("a\r", 1),
    "at name has an extra U+000D (carriage return) at index 1.",
  ],
  [stripe(1), stripe(2), "is IntWritable(2), but IntWritable(1) was wanted."],
  [greaterThan(1), new IntWritable(1), "is IntWritable(1), which does not match greaterThan(1)."],
  [argThat(() => false, "is even"), 1, "does not match argThat(is even)."],
  [expect.any(String), 1, "does not match Any(String)."],
  ["a", new Text(Uint8Array.of(0xff)), "Text(bytes ff)"],
])("the difference between %p and %p", (wanted, actual, sentence) => {
  expect(messageOf(() => verify(written(["k", actual])).write("k", wanted))).toContain(sentence);
});

describe("a record with several wrong fields", () => {
  const record = Object.fromEntries(
    [..."abcdefghi"].map((name) => [name, `${name} is a long text`]),
  );
  const failure = (wanted, actual: unknown = record) =>
    failureOf(() => verify(written(["k", actual])).write("k", wanted));

  test("has each of them named, with every string in double quotes", () => {
    const { message } = failure({ ...record, a: "x", e: "y", i: "z" });
    expect(message.match(/The value at \w/g)).toEqual([
      "The value at a",
      "The value at e",
      "The value at i",
    ]);
    expect(message).not.toContain("'");
    expect(failure(new Bean("a", 1), new Bean("b", 2)).message).toMatch(
      /at name is "b"[^]*at weight is 2/,
    );
    expect(failure(having({ a: 1, z: 1 })).message).toMatch(/at a is [^]*lacks z/);
    expect(failure(Array(99).fill(0), Array(99).fill(1)).message).toMatch(/at \[1\][^]*and more/);
  });

  test("has actual and expected, which differ only where the claim is wrong", () => {
    const error = failure(
      { n: greaterThan(0), word: "a", list: [any(), 2n], gone: 1, m: greaterThan(5) },
      { n: new IntWritable(1), word: new Text("b"), list: [1, 3n], m: 5 },
    );
    expect(error.actual).toEqual(["k", { n: 1, word: "b", list: [1, 3n], m: 5 }]);
    expect(error.expected).toEqual([
      "k",
      { n: 1, word: "a", list: [1, 2n], gone: 1, m: "greaterThan(5)" },
    ]);
    expect(Object.keys(error)).toEqual(["kind", "name"]);
    expect(failure(new IntWritable(1), new LongWritable(1)).actual).toEqual([
      "k",
      new LongWritable(1),
    ]);
    expect(failureOf(() => verifyWrites(mapped("a"), [["a", 2]])).expected).toEqual(["a", 2]);
    expect(failureOf(() => verify(written()).write("a", 1))).not.toHaveProperty("actual");
  });
});
