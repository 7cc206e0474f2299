import {
  any,
  during,
  emissions,
  inOrder,
  IntWritable,
  mockContext,
  reducerValues,
  Text,
  times,
  VerificationError,
  verify,
  verifyFrequencies,
  verifyNoInteractions,
  verifyNoMoreInteractions,
} from "mrmock";
import { TokenizerMapper } from "./mapper";
import { IntSumReducer } from "./reducer";

describe("TokenizerMapper", () => {
  const mapper = new TokenizerMapper();

  function mapLine(line: string) {
    const context = mockContext(mapper);
    mapper.map(null, new Text(line), context);
    return context;
  }

  test("writes (word, 1) for each word", () => {
    const context = mapLine("a b c b a a");

    verify(context).times(3).write(new Text("a"), new IntWritable(1));
    verify(context, times(2)).write("b", 1);
    verify(context).write("c", 1);
    verify(context).never().write("cc", any());
    verifyNoMoreInteractions(context);
  });

  test("a verification without a count wants exactly one write", () => {
    const context = mapLine("a b c b a a");

    expect(() => verify(context).write("a", 1)).toThrow(VerificationError);
  });

  test("writes each word as often as it occurs", () => {
    const context = mapLine("a b c b a a");

    verifyFrequencies(context, { a: 3, b: 2, c: 1 });
    expect(emissions(context).countByKey().get("a")).toBe(3);
  });

  test("keeps the order of the words", () => {
    const context = mapLine("dog dog cat");

    const order = inOrder(context);
    order.verify(context).times(2).write("dog", 1);
    order.verify(context).write("cat", 1);
  });

  test("writes nothing for a blank line", () => {
    verifyNoInteractions(mapLine(" \t "));
  });

  test("carries nothing over from one line to the next", () => {
    const context = mapLine("a b");

    const second = during(context, () => mapper.map(null, new Text("d"), context));

    verify(second).only().write("d", 1);
  });
});

describe("IntSumReducer", () => {
  const reducer = new IntSumReducer();

  test("sums the counts", () => {
    const context = mockContext(reducer);

    reducer.reduce(new Text("a"), [new IntWritable(1), new IntWritable(1)], context);

    verify(context).only().write("a", 2);
  });

  test("copes with values that come once, in one reused object", () => {
    const context = mockContext(reducer);

    reducer.reduce(new Text("a"), reducerValues([new IntWritable(1), new IntWritable(4)]), context);

    verify(context).only().write("a", 5);
  });
});
