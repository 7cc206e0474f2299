import { DoubleWritable, LongWritable, spy, Text, verify } from "mrmock";
import { failureOf, written } from "../../support/helpers";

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
    [`${x(59)}a`, `${x(59)}b`],
  ])("are shown whole where the difference is plain to see: %j and %j", (wanted, actual) => {
    expect(differences(wanted, actual)).toEqual([
      `The value is "${actual}", but "${wanted}" was wanted.`,
    ]);
  });

  test("of more than 60 characters are shown around their first difference", () => {
    expect(differences(`${x(60)}a`, `${x(60)}b`)).toEqual([
      'The value has "b" at index 60, where "a" was wanted.',
      `There it reads "${x(15)}b", not "${x(15)}a".`,
    ]);
  });
});
