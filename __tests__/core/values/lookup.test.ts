import fc from "fast-check";
import {
  any,
  captor,
  emissions,
  FloatWritable,
  having,
  inAnyOrder,
  IntWritable,
  LongWritable,
  Text,
  verify,
} from "mrmock";
import { isMatch, misuseOf, written } from "../../support/helpers";
import { percentOfRuns } from "../../support/runs";

test("a having() is not answered with the fields of an earlier one", () => {
  const context = written(["k", { a: 1, b: 2 }]);
  verify(context).write("k", having({ a: 1 }));
  verify(context).write("k", having({ b: 2 }));
  expect(() =>
    verify(context)
      .never()
      .write("k", having({ b: 2 })),
  ).toThrow("Never wanted");
});

test("a count does not depend on the other writes, or on earlier searches", () => {
  const name = fc.constantFrom("a", "b", "0", "a.b");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.nat(1),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(name, tie("value"), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  /** An expectation that matches the value, with matchers in some places. */
  function loosened(it, choose: () => number) {
    if (choose() === 0) return any();
    if (typeof it === "number") return it;
    if (Array.isArray(it)) {
      const items = it.map((item) => loosened(item, choose));
      return choose() === 1 ? inAnyOrder(items) : items;
    }
    const fields = Object.entries(it).map(([key, part]) => [key, loosened(part, choose)]);
    return choose() > 2 ? Object.fromEntries(fields) : having(Object.fromEntries(fields.slice(-1)));
  }
  const values = fc.array(value, { minLength: 5, maxLength: 25 });
  const property = fc.property(values, fc.infiniteStream(fc.nat(5)), (all, choices) => {
    const output = emissions(written(...all.map((it) => [it, 0])));
    for (const expected of all.map((it) => loosened(it, () => choices.next().value))) {
      const count = all.filter((it) => isMatch(expected, it)).length;
      expect([output.count(expected), count > 0]).toEqual([count, true]);
    }
  });
  fc.assert(property, percentOfRuns(50));
});

test.each<[string, unknown, unknown]>([
  ["a number and its text", 1, "1"],
  ["two numbers that round to one float", 0.1, 0.1 + 1e-12],
  ["two words with one hash", "liquid", "costarring"],
  ["two wrappers", new IntWritable(1), new LongWritable(1)],
])("%s share a key, and the first does not answer for the other", (_, one, other) => {
  const output = emissions(written([one, 0], [other, 0], [other, 0]));
  expect([output.count(one), output.count(other), output.countByKey().size]).toEqual([1, 2, 2]);
});

test("a large float and the numbers beside it are each judged, in the order of their calls", () => {
  const big = 2 ** 30 + 1;
  const context = written(
    [new FloatWritable(big), 1],
    [big, 2],
    [new FloatWritable(big), 3],
    [big + 1, 4],
  );
  const values = captor();
  verify(context).times(3).write(big, values.capture());
  expect(values.getAllValues()).toEqual([1, 2, 3]);
  const mixed = emissions(written([2 ** 30, 0], [new FloatWritable(big), 0]));
  expect(mixed.count(new FloatWritable(big))).toBe(1);
});

test("a look-alike is seen among the members of a large Set", () => {
  const words = Array.from({ length: 40 }, (_, i) => new Text(`w${i}`));
  const context = written(["k", new Set([...words, "error"])]);
  const claim = () =>
    verify(context)
      .never()
      .write("k", new Set([...words, /error/]));
  expect(misuseOf(claim)).toMatch(/looks like/);
});

test("a search works on after more kinds of search than there are lookups", () => {
  const names = Array.from({ length: 40 }, (_, i) => `f${i}`);
  const row = (n) => Object.fromEntries(names.map((name) => [name, n]));
  const output = emissions(written([row(1), 0], [row(2), 0], [row(2), 0]));
  expect(names.map((name) => output.count(having({ [name]: 2 })))).toEqual(names.map(() => 2));
});
