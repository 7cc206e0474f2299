import {
  any,
  ArrayWritable,
  NullWritable,
  clearInvocations,
  Configuration,
  counterGroup,
  during,
  emissions,
  inOrder,
  IntWritable,
  LongWritable,
  Mapper,
  mockContext,
  mockEmit,
  mockOutputCollector,
  mockReporter,
  MultipleOutputs,
  namedOutput,
  pathOutput,
  reducerValues,
  Text,
  verify,
  verifyCounter,
  verifyNoInteractions,
} from "mrmock";
import { Bean, failureOf, misuseOf, wordsWritten, written } from "../../support/helpers";

const Word = counterGroup("Word", ["A", "B"]);

describe("a context", () => {
  test("answers from its options, whatever its subject", async () => {
    const options = { configuration: { n: 3 }, inputPath: "in.txt", cacheFiles: ["a"] };
    for (const context of [
      mockContext(options),
      mockContext(new Mapper(), options),
      mockContext(Mapper, options),
      mockContext({ reduce() {} }, options),
    ]) {
      expect(context.getConfiguration().getInt("n", 0)).toBe(3);
      expect([context.getInputSplit().getPath(), context.getCacheFiles()]).toEqual([
        "in.txt",
        ["a"],
      ]);
      expect([context.getNumReduceTasks(), context.getStatus()]).toEqual([1, ""]);
      expect(context.getTaskAttemptID()).toMatch(/^attempt_.*_m_000000_0$/);
      expect(await context).toBe(context);
    }
    const configuration = new Configuration();
    expect(mockContext({ configuration }).getConfiguration()).toBe(configuration);
  });

  test.each<[RegExp, () => unknown]>([
    [/inputPath option/, () => mockContext().getInputSplit()],
    [/no option "config"/, () => mockContext({ config: {} } as any)],
    [/maxCalls must be/, () => mockContext({ maxCalls: NaN })],
    [/cacheFiles cannot be "a"/, () => mockContext({ cacheFiles: "a" as any })],
    [/neither a mapper/, () => mockContext(new Configuration() as any)],
  ])("names what is wrong with its options: %s", (message, misuse) => {
    expect(misuseOf(misuse)).toMatch(message);
  });

  test("records nothing of a rejected call, and keeps what it had", () => {
    const context = written(["a", null]);
    expect(misuseOf(() => context.write("b", undefined))).toMatch(
      /value passed to write\(\) is undefined/,
    );
    expect(misuseOf(() => (context.write as any)("b"))).toMatch(/missing its value/);
    expect(misuseOf(() => context.write("b", new WeakMap()))).toMatch(/WeakMap/);
    expect(() => context.setStatus(1 as any)).toThrow(/takes a string/);
    context.write("c", 1);
    verify(context).write("a", null);
    verify(context).write("c", 1);
    expect([context.write.callCount, context.setStatus.callCount]).toEqual([2, 0]);
  });

  test("stops at maxCalls, and stays verifiable", () => {
    const context = mockContext({ maxCalls: 2 });
    const runaway = () => {
      for (;;) context.write("a", 1);
    };
    expect(misuseOf(runaway)).toMatch(/More than 2 calls .* maxCalls/);
    verify(context).atLeast(2).write("a", 1);
    clearInvocations(context);
    context.write("a", 1);
  });

  test("stops at maxBytes, where a text that is written again and again counts once", () => {
    const [context, document] = [mockContext({ maxBytes: 1e6 }), "x".repeat(1e5)];
    for (let i = 0; i < 1000; i++) context.write(new Text(document), { document });
    const runaway = () => {
      for (let i = 0; i < 20; i++) context.write(i, document + i);
    };
    expect(misuseOf(runaway)).toMatch(/more than 1,000,000 bytes .* maxBytes/);
    clearInvocations(context);
    context.write("a", 1);
  });

  test("cannot lose a method to a replacement that records nothing", () => {
    expect(() => Object.assign(mockContext(), { write() {} })).toThrow(TypeError);
  });
});

describe("counters", () => {
  test("count, under either spelling, and are mocks of their own", () => {
    const context = mockContext();
    context.getCounter(Word.A).increment();
    context.getCounter("Word", "A").increment(1n);
    context.getCounter(Word.B).setValue(-5);
    verify(context).times(2).getCounter(Word.A);
    verify(context.getCounter(Word.A)).times(2).increment(1);
    verifyNoInteractions(context);
    clearInvocations(context, context.getCounter(Word.A));
    verifyCounter(context, Word.A, 2);
    verifyCounter(context, "Word", "unknown", 0);
    expect(failureOf(() => verifyCounter(context, Word.B, 5)).kind).toBe("CounterIsDifferent");
    expect(context.getCounters().findCounter(Word.B).getValue()).toBe(-5);
    expect(context.getCounters().toJSON()).toEqual({ Word: { A: 2, B: -5 } });
  });

  test("keep the line of their first 1,000 calls only, also before the first write", () => {
    const context = mockContext();
    const counter = context.getCounter(Word.A);
    const capture = jest.spyOn(Error, "captureStackTrace");
    for (let i = 0; i < 5000; i++) counter.increment();
    const captured = capture.mock.calls.length;
    capture.mockRestore();
    expect(captured).toBe(1000);
  });

  test("count through a reporter, in order with the collector", () => {
    const [output, reporter] = [mockOutputCollector(), mockReporter()];
    reporter.incrCounter(Word.A, 2);
    output.collect("a", 1);
    reporter.getCounter(Word.A).increment(1);
    verifyCounter(reporter, "Word", "A", 3);
    const order = inOrder(output, reporter);
    order.verify(reporter).incrCounter("Word", "A", 2);
    order.verify(output).collect("a", 1);
  });

  test("reject an enum, a fraction, a missing total and a collector", () => {
    const context = mockContext();
    expect(() => context.getCounter(0 as any)).toThrow(/counterGroup/);
    expect(() => context.getCounter(Word.A).increment(0.5)).toThrow(RangeError);
    expect(misuseOf(() => (verifyCounter as any)(context, Word.A))).toMatch(/Usage/);
    expect(misuseOf(() => verifyCounter(mockOutputCollector() as any, Word.A, 0))).toMatch(
      /no counters/,
    );
  });

  test("two counters whose names run together in the same way are two", () => {
    const context = mockContext();
    context.getCounter("a", "bc").increment();
    verifyCounter(context, "ab", "c", 0);
    verifyCounter(context, "a", "bc", 1);
  });
});

test("MultipleOutputs writes to mocks of their own, until it is closed", () => {
  const context = mockContext();
  const outputs = new MultipleOutputs(context);
  outputs.write("x", "a", 1);
  outputs.writeToPath("b", 2, "x");
  verify(namedOutput(context, "x")).only().write("a", 1);
  verify(pathOutput(context, "x")).only().write("b", 2);
  verifyNoInteractions(context, namedOutput(context, "y"));
  outputs.close();
  expect(() => outputs.write("x", "a", 1)).toThrow(/closed/);
});

describe("during", () => {
  test("holds only the calls, counts and side outputs of its action", () => {
    const context = written(["before", 1]);
    const counter = context.getCounter(Word.A);
    counter.increment(5);
    const window = during(context, () => {
      context.write("inside", 1);
      counter.increment(2);
      new MultipleOutputs(context).write("x", "a", 1);
    });
    context.write("after", 1);
    counter.increment(1);
    verify(window).only().write("inside", 1);
    verifyCounter(window, Word.A, 2);
    verify(window.getCounter(Word.A)).only().increment(2);
    verify(namedOutput(window, "x")).write("a", 1);
    expect([window.write.callCount, emissions(context).count(), counter.getValue()]).toEqual([
      1, 3, 8,
    ]);
  });

  test("nests, and ends when its action throws", () => {
    const context = written();
    let inner;
    const outer = during(context, () => {
      context.write("a", 1);
      inner = during(context, () => context.write("b", 1));
    });
    expect(() => during(context, () => JSON.parse("{"))).toThrow(SyntaxError);
    context.write("c", 1);
    expect([emissions(outer).keys(), emissions(inner).keys()]).toEqual([["a", "b"], ["b"]]);
  });

  test("lets nothing read the mock until an async action has settled", async () => {
    const context = written();
    const [counter, earlier] = [context.getCounter(Word.A), emissions(context)];
    const counters = context.getCounters();
    const running = during(context, async () => context.write(await "a", 1));
    for (const read of [
      () => verify(context).never().write("a", 1),
      () => verify(counter).never().increment(1),
      () => earlier.count(),
      () => context.getCounters(),
      () => expect(counters).toEqual({}),
      () => during(context, () => {}),
    ]) {
      expect(misuseOf(read)).toMatch(/await/);
    }
    verify(await running).write("a", 1);
    await expect(during(context, () => Promise.reject(new Error("boom")))).rejects.toThrow("boom");
    verify(context).write("a", 1);
  });
});

describe("emissions", () => {
  test("lists and counts", () => {
    const output = emissions(written(["b", 1], ["a", 2], ["b", 3]));
    expect(output.pairs()).toEqual([
      ["b", 1],
      ["a", 2],
      ["b", 3],
    ]);
    expect([output.keys(), output.values(), output.values("b")]).toEqual([
      ["b", "a", "b"],
      [1, 2, 3],
      [1, 3],
    ]);
    expect([
      output.count(),
      output.count("b"),
      output.count("b", 3),
      output.count(any(), 2),
    ]).toEqual([3, 2, 1, 1]);
    expect(String(output)).toBe('3 writes, 2 distinct keys:\n  "b"  2 ██\n  "a"  1 █');
    expect(misuseOf(() => output.count(undefined))).toMatch(/undefined/);
  });

  test("counts by key in first-seen order, with plain values where they are exact", () => {
    const keys = [
      new Text("b"),
      new LongWritable(1),
      new LongWritable(2n ** 60n),
      new Bean("a"),
      new Bean("a"),
    ];
    expect([...emissions(written(...keys.map((key) => [key, 0]))).countByKey()]).toEqual([
      ["b", 1],
      [1, 1],
      [2n ** 60n, 1],
      [new Bean("a"), 2],
    ]);
  });

  test("has the pairs as plain values, and so has a snapshot of it", () => {
    const output = emissions(
      written(
        [new Text("a"), { n: new LongWritable(1) }],
        [NullWritable.get(), new ArrayWritable(Text, [new Text("b")])],
      ),
    );
    expect(output.plain()).toStrictEqual([
      ["a", { n: 1 }],
      [null, ["b"]],
    ]);
    expect(emissions(wordsWritten("a"))).toMatchInlineSnapshot(`
     [
       [
         "a",
         1,
       ],
     ]
    `);
  });

  test("hands out copies", () => {
    const context = wordsWritten("a");
    const output = emissions(context);
    output.pairs()[0][0].set("x");
    output.keys()[0].set("x");
    output.values().pop().set(9);
    verify(context).write("a", 1);
  });
});

test("reducerValues gives one pass over one reused Writable", () => {
  const first = new IntWritable(1);
  const values = reducerValues([first, new IntWritable(2), new IntWritable(3)]);
  const [head] = values;
  expect(head.get()).toBe(1);
  expect([...values].map(String)).toEqual(["3", "3"]);
  expect([[...values], first.get()]).toEqual([[], 1]);
});

test("equal IntWritables come back as separate copies", () => {
  const context = mockContext<string, IntWritable>();
  for (const n of [1, 1, 2, 1]) context.write("a", new IntWritable(n));

  const [values, pairs] = [emissions(context).values(), emissions(context).pairs()];
  values[0].set(9);
  pairs[0][1].set(9);

  expect([values.join(), pairs.join(" ")]).toEqual(["9,1,2,1", "a,9 a,1 a,2 a,1"]);
  verify(context).times(3).write("a", 1);
});

describe("an async emit", () => {
  test("records at once, and returns a promise from each call", async () => {
    const emit = mockEmit({ async: true });
    const result = emit("a", 1);
    verify(emit).only().emit("a", 1);
    await expect(result).resolves.toBeUndefined();
    expect(mockEmit({ async: false })("a", 1)).toBeUndefined();
  });

  test("returns one from the calls that its stub leaves alone", async () => {
    const emit = mockEmit({ async: true });
    emit.withArgs("bad").rejects(new Error("full"));
    await expect(emit("a", 1)).resolves.toBeUndefined();
    await expect(emit("bad", 1)).rejects.toThrow("full");
    expect(emissions(emit).plain()).toEqual([["a", 1]]);
  });
});
