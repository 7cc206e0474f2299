import {
  inOrder,
  IntWritable,
  LongWritable,
  mockContext,
  mockEmit,
  MultipleOutputs,
  namedOutput,
  spy,
  verify,
  verifyCounter,
  verifyNoMoreInteractions,
  verifyWrites,
} from "mrmock";
import { failureOf, thrownBy, written } from "../../../support/helpers";

const messageOf = (action) => failureOf(action).message;

function emitted(...args) {
  const emit: any = mockEmit();
  emit(...args);
  return emit;
}

describe("the sentences about the closest call", () => {
  const count = (has, wanted) => `The call has ${has}, and the verification has ${wanted}.`;

  test.each([
    ["one argument", ["a"], ["b"], ['The argument is "a", but "b" was wanted.']],
    [
      "three arguments",
      ["a", 1, 2],
      ["b", 3, 4],
      [
        'The key is "a", but "b" was wanted.',
        "The value is 1, but 3 was wanted.",
        "The argument 3 is 2, but 4 was wanted.",
      ],
    ],
    [
      "a record where a pair was wanted",
      [{ key: "a", value: 1 }],
      ["b", 1],
      [count("1 argument", 2)],
    ],
    [
      "a pair where a record was wanted",
      ["a", 1],
      [{ key: "b", value: 1 }],
      [count("2 arguments", 1)],
    ],
    [
      "a pair where a key was wanted",
      ["a", 1],
      ["b"],
      [count("2 arguments", 1), 'The key is "a", but "b" was wanted.'],
    ],
    [
      "a key where a pair was wanted",
      ["a"],
      ["b", 1],
      [count("1 argument", 2), 'The argument is "a", but "b" was wanted.'],
    ],
    [
      "a pair with a callback",
      ["a", 1, () => {}],
      ["b", 1],
      [count("3 arguments", 2), 'The key is "a", but "b" was wanted.'],
    ],
  ])("fit a call with %s", (_, args, wanted, sentences) => {
    const message = messageOf(() => (verify(emitted(...args)) as any).emit(...wanted));
    expect(message.match(/(?<=^ {2})The .*/gm)).toEqual(sentences);
  });

  test("use the name of a parameter, and come without a table if the method is no output", () => {
    const context = mockContext();
    context.setStatus("a");
    expect(messageOf(() => verify(context).setStatus("b"))).toMatch(
      /The status is "a", but "b" was wanted\.$/,
    );
  });

  test("come without a table if a call has no key and value", () => {
    expect(messageOf(() => (verify(emitted()) as any).emit("a", 1))).toMatch(
      /The call has 0 arguments, and the verification has 2\.$/,
    );
  });

  test("do not count arguments when a whole output is compared", () => {
    const message = messageOf(() => verifyWrites(emitted({ key: "a", value: 1 }), [["a", 2]]));
    expect(message).toContain("is 1, but 2 was wanted.");
    expect(message).not.toContain("The call has");
  });
});

test("an upper limit is worded as one", () => {
  const context = written(["a", 1], ["a", 1], ["a", 1]);
  expect(messageOf(() => verify(context).atMost(2).write("a", 1))).toContain(
    'Wanted write("a", 1) at most 2 times, but it was called 3 times.',
  );
});

describe("in order", () => {
  test("a call that was never wanted gets no advice to use calls()", () => {
    const context = written(["a", 1]);
    const message = messageOf(() => inOrder(context).verify(context).never().write("a", 1));
    expect(message).toContain("Matching calls:");
    expect(message).not.toContain("calls(");
  });

  test("too few calls are a wrong count, with the closest other call", () => {
    const context = written(["a", 1], ["a", 2]);
    const message = messageOf(() => inOrder(context).verify(context).times(2).write("a", 1));
    expect(message).toMatch(/^Wrong count in order\./);
    expect(message).toContain("Closest other call: #2");
  });
});

describe("a method that was never called", () => {
  test("has no empty lists in its message", () => {
    expect(messageOf(() => verify(written()).write("a", 1))).toBe(
      'Wanted write("a", 1) 1 time, but write() was never called on the context.',
    );
  });

  test("has only those related mocks listed that were called", () => {
    const context = mockContext();
    context.getCounter("Line", "UNUSED");
    new MultipleOutputs(context).write("errors", "a", 1);
    expect(messageOf(() => verify(context).write("a", 1))).toMatch(
      /Related mocks that were called:\n {2}the named output "errors": 1 call$/,
    );
  });

  test("does not have its own mock listed as a related one", () => {
    const counter = mockContext().getCounter("Line", "READ");
    counter.increment(1);
    const message = messageOf(() => verify(counter).setValue(1));
    expect(message).toContain("Its other calls:\n  increment(1)");
    expect(message).not.toContain("Related mocks");
  });
});

test("an empty output is followed by the writes that went elsewhere", () => {
  const context = mockContext();
  new MultipleOutputs(context).write("errors", "a", 1);
  expect(messageOf(() => verifyWrites(namedOutput(context, "other"), [["a", 1]]))).toContain(
    'Related mocks that were called:\n  the named output "errors": 1 call',
  );
});

test("a wanted counter where there is none at all", () => {
  expect(messageOf(() => verifyCounter(mockContext(), "Line", "READ", 1))).toBe(
    "Wanted the counter Line.READ to be 1, but it is 0: there is no such counter.\n\nNo counter was used.",
  );
});

describe("a look-alike of a call that is never wanted", () => {
  const adviceFor = (args, wanted) =>
    thrownBy(() => (verify(emitted(...args)) as any).never().emit(...wanted)).message;

  test("with more arguments gets the advice to list them all", () => {
    expect(adviceFor(["a", 1, 2], ["a", 1])).toContain("List every argument of the call");
  });

  test.each([
    ["another Writable", ["a", new LongWritable(1)], ["a", new IntWritable(1)]],
    ["a record for a pair", [{ key: "a", value: 1 }], ["a", 1]],
  ])("with %s does not get that advice", (_, args, wanted) => {
    expect(adviceFor(args, wanted)).toContain("would prove nothing");
    expect(adviceFor(args, wanted)).not.toContain("List every argument");
  });
});

describe("the other calls", () => {
  const ofOneKey = (...values) => written(...values.map((value) => ["ip", value]));

  test.each([
    (context) => verify(context).write("ip", 5),
    (context) => verify(context).times(2).write("ip", 1),
    (context) => verify(context).never().write("ip", 1),
    (context) => inOrder(context).verify(context).write("ip", 5),
    (context) => verifyWrites(context, [["ip", 1]]),
  ])("are all listed if they are few, with no bar for their one key: %s", (check) => {
    const message = messageOf(() => check(ofOneKey(1, 4, 7)));
    for (const value of [1, 4, 7]) expect(message).toMatch(RegExp(`#\\d write\\("ip", ${value}`));
    expect(message).not.toContain("█");
  });

  test("are not listed twice", () => {
    expect(messageOf(() => verify(ofOneKey(1)).write("ip", 5))).not.toContain("All calls");
    expect(messageOf(() => verify(ofOneKey(1, 1)).write("ip", 1))).not.toContain("calls of");
  });

  test("have a table if they are many, or of several keys", () => {
    const ofMany = messageOf(() => verify(ofOneKey(...Array(50).keys())).write("ip", -1));
    expect(ofMany).toContain("50 writes, 1 distinct key");
    expect(ofMany).not.toContain("All calls");
    expect(messageOf(() => verify(written(["a", 1], ["b", 1])).write("c", 1))).toContain("█");
  });

  test("the closest is marked if it is already verified", () => {
    const context = ofOneKey(2);
    expect(messageOf(() => verify(context).write("ip", 1))).not.toContain("verified");
    verify(context).write("ip", 2);
    const error = failureOf(() => verify(context).write("ip", 1));
    expect(error.message).toMatch(/but 1 was wanted.\n.*already verified/);
    expect(error.actual).toEqual(["ip", 2]);
  });

  test("of a spy may be queries", () => {
    const context: any = spy({ write() {}, lookup: () => "Oslo" });
    context.write(context.lookup(), 1);
    const hint = 'queries: ["lookup"]';
    expect(messageOf(() => verify<any>(context).only().write("Oslo", 1))).toContain(hint);
    expect(messageOf(() => verifyNoMoreInteractions(context))).toContain(hint);

    verify<any>(context).lookup();
    expect(messageOf(() => verifyNoMoreInteractions(context))).not.toContain("queries");
    const real = mockContext();
    real.progress();
    expect(messageOf(() => verifyNoMoreInteractions(real))).not.toContain("queries");
  });
});
