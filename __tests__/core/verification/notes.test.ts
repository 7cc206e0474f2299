import { IntWritable, mockContext, reducerValues, Text, verify } from "mrmock";
import { failureOf, written } from "../../support/helpers";

const messageFor = (context) => failureOf(() => verify(context).write("missing", 1)).message;

test.each([
  [0, true],
  ["", true],
  [true, true],
  [["a", 1], true],
  [false, false],
  [null, false],
  [undefined, false],
])("whether a failure notes that map() returned %p: %s", (returned, isNoted) => {
  const mapper = { map: (_key, _value, _context) => returned };
  const context = mockContext(mapper as any);
  mapper.map(0, "a", context);
  expect(/Note: map\(\) returned .* and wrote nothing/.test(messageFor(context))).toBe(isNoted);
});

test("a note on a reducer's second pass is not put on a mock that was made later", () => {
  const values = reducerValues([1, 2]);
  expect([[...values], [...values]]).toEqual([[1, 2], []]);
  const later = mockContext();
  later.write("a", 1);
  expect(messageFor(later)).not.toMatch("Note:");
});

describe.each<[string, (result: unknown) => unknown]>([
  ["a mapper", (result) => result],
  ["an async mapper", (result) => Promise.resolve(result)],
])("%s that returns a result", (_, wrap) => {
  test.each<[string, boolean, (context: any) => unknown]>([
    ["calls nothing", true, () => {}],
    ["only reports progress", true, (context) => context.progress()],
    ["writes too", false, (context) => context.write("b", 1)],
  ])("and %s gets a note: %s", async (_, isNoted, act) => {
    const mapper = {
      map(_key, _value, context) {
        act(context);
        return wrap(7);
      },
    };
    const context = mockContext<any, any>(mapper as any);
    verify(context).never().write("a", 1);
    expect(await mapper.map(null, "", context)).toBe(7);
    const { message } = failureOf(() => verify(context).write("a", 1));
    expect(message.includes("map() returned 7 and wrote nothing")).toBe(isNoted);
  });
});

describe("a failure after a reducer misused reducerValues", () => {
  function failureAfter(reduce) {
    const context = written();
    context.write("k", reduce(reducerValues([3, 9, 1].map((n) => new IntWritable(n)))));
    return failureOf(() => verify(context).write("k", 99)).message;
  }

  test("says so", () => {
    expect(failureAfter((values) => [...values].length + [...values].length)).toMatch(
      /looped over its values twice/,
    );
    expect(
      failureAfter((values) => [...values].reduce((a, b) => (a.get() > b.get() ? a : b))),
    ).toMatch(/one reused object/);
  });

  test.each<[string, (values, context) => unknown]>([
    ["after", (values, context) => context.write([...values], [...values])],
    ["between", (values, context) => [context.write([...values], 0), [...values]]],
  ])("but not on another mock, if it writes %s its loops", (_, reduce) => {
    const [older, context, newer] = [written(["a", 1]), written(), written()];
    reduce(reducerValues([1, 2]), context);
    older.write("a", 1);
    const hasNote = (mock) => /twice/.test(failureOf(() => verify(mock).write("k", 99)).message);
    expect([older, context, newer].map(hasNote)).toEqual([false, true, false]);
  });

  test("on the newest mock, if it writes nothing", () => {
    const [older, context, values] = [written(), written(), reducerValues([1, 2])];
    expect([[...values], [...values]]).toEqual([[1, 2], []]);
    const hasNote = (mock) => /twice/.test(failureOf(() => verify(mock).write("k", 99)).message);
    expect([older, context, written()].map(hasNote)).toEqual([false, true, false]);
  });

  test("and a failure after a sound reducer, on a later mock, does not", () => {
    failureAfter((values) => [[...values], [...values]]);
    expect(
      failureAfter((values) => Math.max(...Array.from(values, (it: IntWritable) => it.get()))),
    ).not.toMatch(/Note/);
  });
});

describe("the notes on a reducer's values", () => {
  function failureAfter(reduce, values) {
    const context = mockContext();
    reduce(reducerValues(values), context);
    return failureOf(() => verify(context).write("missing", 0)).message;
  }
  const keepAll = (values, context) =>
    [...values].forEach((value) => context.write("k", String(value)));
  const loopTwice = (values, context) =>
    context.write("k", [...values].length + [...values].length);

  test.each<[string, boolean, any[]]>([
    ["Writables that differ", true, [new IntWritable(1), new IntWritable(2)]],
    ["equal Writables", false, [new IntWritable(1), new IntWritable(1)]],
    ["Writables of two classes", false, [new IntWritable(1), new Text("a")]],
    ["arrays, which are not reused", false, [[1], [2]]],
    ["numbers", false, [1, 2, 2]],
  ])("keeping %s is noted: %s", (_, isNoted, values) => {
    expect(failureAfter(keepAll, values).includes("after the loop had moved on")).toBe(isNoted);
  });

  test("a second loop is noted only if there were values to miss", () => {
    expect(failureAfter(loopTwice, [1])).toContain("looped over its values twice");
    const context = mockContext();
    loopTwice(reducerValues([1]), context);
    expect(failureAfter(loopTwice, [])).not.toContain("twice");
    expect(failureOf(() => verify(context).write("missing", 0)).message).toContain("twice");
  });
});
