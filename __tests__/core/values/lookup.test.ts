import fc from "fast-check";
import { any, emissions, having, inAnyOrder, verify } from "mrmock";
import { isMatch, written } from "../../support/helpers";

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
  fc.assert(property);
});
