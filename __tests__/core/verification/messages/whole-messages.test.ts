import fc from "fast-check";
import {
  any,
  argThat,
  checkJob,
  inOrder,
  IntWritable,
  Mapper,
  mockContext,
  MultipleOutputs,
  namedOutput,
  Text,
  verify,
  verifyCounter,
  verifyFrequencies,
  verifyNoInteractions,
  verifyNoMoreInteractions,
  verifyWrites,
} from "mrmock";
import { failureOf, written } from "../../../support/helpers";
import { mapWords, setStatus } from "../../../support/sample-mapper";

function mapped(line) {
  const context = mockContext<any, any>();
  mapWords(null, line, context);
  return context;
}

const messageOf = (action) => failureOf(action).message.replaceAll("__tests__/support/sample-", "");
const ones = (line) => line.split(" ").map((word) => [word, 1]);

expect.addSnapshotSerializer({
  test: (value) => typeof value === "string",
  serialize: (text) => text,
});

test("too few", () => {
  const context = mapped("cat dog cat cat dog cat dog\r");
  expect(messageOf(() => verify(context).times(3).write(new Text("dog"), new IntWritable(1))))
    .toMatchInlineSnapshot(`
   Wanted write(Text("dog"), IntWritable(1)) 3 times, but it was called 2 times.

   Closest other call: #7, at mapper.ts:5
     write(Text("dog\\r"), IntWritable(1))
     The key has an extra U+000D (carriage return) at index 3.

   7 writes, 3 distinct keys:
     "cat"    4 ████
     "dog"    2 ██
     "dog\\r"  1 █
  `);
});

test("too many", () => {
  expect(messageOf(() => verify(mapped("a 中文 a")).write("a", 1))).toMatchInlineSnapshot(`
   Wanted write("a", 1) 1 time, but it was called 2 times.

   Matching calls:
     #1 write(Text("a"), IntWritable(1)), at mapper.ts:5
     #3 write(Text("a"), IntWritable(1)), at mapper.ts:5

   Other calls of write():
     #2 write(Text("中文"), IntWritable(1)), at mapper.ts:5

   3 writes, 2 distinct keys:
     "a"     2 ██
     "中文"  1 █
  `);
});

test("never wanted", () => {
  expect(messageOf(() => verify(mapped("a  b")).never().write("", any()))).toMatchInlineSnapshot(`
   Never wanted write("", any()), but it was called 1 time.

   Matching calls:
     #2 write(Text(""), IntWritable(1)), at mapper.ts:5

   Other calls of write():
     #1 write(Text("a"), IntWritable(1)), at mapper.ts:5
     #3 write(Text("b"), IntWritable(1)), at mapper.ts:5

   3 writes, 3 distinct keys:
     "a"  1 █
     ""   1 █
     "b"  1 █
  `);
});

test("other arguments", () => {
  expect(messageOf(() => verify(mapped("word1 word2")).atLeastOnce().write("word2", 2)))
    .toMatchInlineSnapshot(`
   Wanted write("word2", 2) at least 1 time, but write() was only called with other arguments.

   Closest other call: #2, at mapper.ts:5
     write(Text("word2"), IntWritable(1))
     The value is IntWritable(1), but 2 was wanted.

   All calls of write():
     #1 write(Text("word1"), IntWritable(1)), at mapper.ts:5
     #2 write(Text("word2"), IntWritable(1)), at mapper.ts:5

   2 writes, 2 distinct keys:
     "word1"  1 █
     "word2"  1 █
  `);
});

test("never called", () => {
  const context = mockContext();
  setStatus(context, "skipped");
  new MultipleOutputs(context).write("errors", "a", 1);
  expect(messageOf(() => verify(context).write("a", 1))).toMatchInlineSnapshot(`
   Wanted write("a", 1) 1 time, but write() was never called on the context.

   Its other calls:
     setStatus("skipped"), at mapper.ts:13

   Related mocks that were called:
     the named output "errors": 1 call
  `);
  expect(messageOf(() => verify(namedOutput(context, "errors")).write("b", 1))).toMatch(
    /#1, at .*messages.test.ts/,
  );
});

test("wrong order", () => {
  const context = mapped("a b");
  const order = inOrder(context);
  order.verify(context).write("b", 1);
  expect(messageOf(() => order.verify(context).write("a", 1))).toMatchInlineSnapshot(`
   Wrong order. Wanted write("a", 1) 1 time after write(Text("b"), IntWritable(1)), but it was not called after that.

   Previous call in order:
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5

   Matching calls up to that point:
     #1 write(Text("a"), IntWritable(1)), at mapper.ts:5
  `);
});

test("too many in order", () => {
  const context = mapped("a b a a");
  const order = inOrder(context);
  order.verify(context).write("b", 1);
  expect(messageOf(() => order.verify(context).write("a", 1))).toMatchInlineSnapshot(`
   Wrong count in order. Wanted write("a", 1) 1 time after write(Text("b"), IntWritable(1)), but it was called 2 times after that.
   To match only the next call and leave the later ones, use calls(1).

   Previous call in order:
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5

   Matching calls:
     #3 write(Text("a"), IntWritable(1)), at mapper.ts:5
     #4 write(Text("a"), IntWritable(1)), at mapper.ts:5
  `);
  expect(messageOf(() => order.verifyNoMoreInteractions())).toMatchInlineSnapshot(`
   Wanted no more calls in order after write(Text("b"), IntWritable(1)), but 2 calls were left over:
     #3 write(Text("a"), IntWritable(1)), at mapper.ts:5
     #4 write(Text("a"), IntWritable(1)), at mapper.ts:5
  `);
});

test("calls left over", () => {
  const context = mapped("a b");
  setStatus(context, "done");
  verify(context).write("a", 1);
  expect(messageOf(() => verifyNoMoreInteractions(context))).toMatchInlineSnapshot(`
   Wanted no more calls on the context, but 2 calls were not verified:
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5
     setStatus("done"), at mapper.ts:13
  `);
  expect(messageOf(() => verify(context).only().write("a", 1))).toMatchInlineSnapshot(`
   Wanted only write("a", 1), but 2 other calls were made too:
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5
     setStatus("done"), at mapper.ts:13
  `);
  expect(messageOf(() => verifyNoInteractions(mapped("a")))).toMatchInlineSnapshot(`
   Wanted no calls on the context, but 1 call was made:
     #1 write(Text("a"), IntWritable(1)), at mapper.ts:5
  `);
});

test("whole output", () => {
  expect(messageOf(() => verifyWrites(mapped("\ufeffa b c"), ones("a b")))).toMatchInlineSnapshot(`
   Wanted 2 writes on the context and got 3: 1 missing, 2 unexpected.

   Missing:
     write("a", 1)

   Unexpected:
     #1 write(Text("\\uFEFFa"), IntWritable(1)), at mapper.ts:5
     #3 write(Text("c"), IntWritable(1)), at mapper.ts:5

   Closest to the first missing one: #1, at mapper.ts:5
     write(Text("\\uFEFFa"), IntWritable(1))
     The key has an extra U+FEFF (byte order mark, BOM) at index 0.

   Other calls of write():
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5

   3 writes, 3 distinct keys:
     "\\uFEFFa"  1 █
     "b"        1 █
     "c"        1 █
  `);
  expect(messageOf(() => verifyWrites(mapped("a b c"), ones("a c b")))).toMatchInlineSnapshot(`
   Only the order is wrong: the context has the 3 wanted writes, but they differ from #2 on.

   Wanted:
     #2 write("c", 1)
     #3 write("b", 1)

   Written:
     #2 write(Text("b"), IntWritable(1)), at mapper.ts:5
     #3 write(Text("c"), IntWritable(1)), at mapper.ts:5

   If the order does not matter, pass { anyOrder: true }, or call runTest(false) on a driver.
  `);
});

test("frequencies", () => {
  expect(messageOf(() => verifyFrequencies(mapped("a b A a"), { a: 3, b: 1 })))
    .toMatchInlineSnapshot(`
   Wanted other frequencies for 2 keys:
     "a": wanted 3 writes, but got 2
     "A": unexpected, but got 1 write

   Closest to "a": #3, at mapper.ts:5
     write(Text("A"), IntWritable(1))
     The key is Text("A"), but "a" was wanted.

   4 writes, 3 distinct keys:
     "a"  2 ██
     "b"  1 █
     "A"  1 █
  `);
});

test("counters", () => {
  const context = mockContext();
  context.getCounter("Line", "READ").increment(1200);
  context.getCounter("Line", "SKIPPED").increment(2);
  expect(messageOf(() => verifyCounter(context, "Line", "SKIPED", 2))).toMatchInlineSnapshot(`
   Wanted the counter Line.SKIPED to be 2, but it is 0: there is no such counter.

   Closest counter: Line.SKIPPED
     The name is "SKIPPED", but "SKIPED" was wanted.

   Counters:
     Line.SKIPPED = 2
     Line.READ = 1,200
  `);
  expect(messageOf(() => verifyCounter(context, "Line", "SKIPPED", 3))).toMatchInlineSnapshot(`
   Wanted the counter Line.SKIPPED to be 3, but it is 2.

   Counters:
     Line.SKIPPED = 2
     Line.READ = 1,200
  `);
});

test("an unstable job", async () => {
  const count = (key, values, context) => context.write(key, [...values].length);
  const checking = checkJob({ mapper: Mapper, reducer: count, combiner: count }, ones("a a b"));
  expect(await checking.catch((error) => error.message)).toMatchInlineSnapshot(`
   combiner: the output changes when the combiner runs once instead of never (seed 1).

   For the key "a", the plain run wrote
     2
   and this run wrote
     1
   The relative difference is 0.5.

   It shows with 2 records of the input, which error.input has:
     #1 ("a", 1)
     #2 ("a", 1)

   Hadoop may run a combiner any number of times, on any part of a key's values. A sum or a maximum allows that; a mean or a count of the values does not.
  `);
});

test("invisible characters are escaped at any depth, and CJK and emoji are not", () => {
  const context = written(["k", { toJSON: 0, text: ["\ufeff\u00a0\u200b\u202e\x1b 中文 👩‍👩‍👧 ❤️"] }]);
  expect(messageOf(() => verifyNoInteractions(context))).toContain(
    "\\uFEFF\\u00A0\\u200B\\u202E\\u001b 中文 👩‍👩‍👧 ❤️",
  );
});

test("the stack starts at the test's line", () => {
  const { stack } = failureOf(() => verify(written()).progress());
  expect(stack!.match(/^ +at .*/m)![0]).toContain("messages.test.ts");
});

test("every message has at most 30 lines and 4 KB, and nothing invisible", () => {
  const text = fc
    .tuple(fc.string({ unit: "binary" }), fc.constantFrom(1, 500))
    .map(([s, n]) => `${s}中\n`.repeat(n));
  const value = fc.oneof(text, fc.array(text), fc.dictionary(text, text, { maxKeys: 3 }));
  const pairs = fc.array(fc.tuple(value, value), { minLength: 12, maxLength: 24 });
  const property = fc.property(pairs, pairs, text, (actual, wanted, name) => {
    const context = written(...actual);
    for (const [key] of actual) context.getCounter(name, JSON.stringify(key)).increment();
    for (const check of [
      () =>
        verify(context)
          .times(99)
          .write(
            wanted[0][0],
            argThat(() => false, name),
          ),
      () => verify(context).never().write(any(), any()),
      () => verifyNoMoreInteractions(context),
      () => verifyWrites(context, [...wanted, [0, 0]]),
      () =>
        verifyFrequencies(
          context,
          wanted.map(([key]) => [key, 99]),
        ),
      () => verifyCounter(context, name, name, 2),
    ]) {
      const { message } = failureOf(check);
      expect(message.split("\n").length).toBeLessThanOrEqual(30);
      expect(Buffer.byteLength(message)).toBeLessThanOrEqual(4096);
      expect(message.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\ufeff\u200b\u00a0]/u);
    }
  });
  fc.assert(property, { numRuns: 15 });
});
