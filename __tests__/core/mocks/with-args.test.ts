import * as m from "mrmock";
import sinon from "sinon";
import { misuseOf } from "../../support/helpers";

const isShort = (text: string) => text.length < 3;

test("two equal matchers share one stub, which counts its calls", () => {
  const table = m.spy({ lookup: (_name: string) => "real" });
  table.lookup.withArgs(m.matches("a")).onFirstCall().returns("first");
  table.lookup.withArgs(m.matches("a")).onSecondCall().returns("second");
  expect(["a", "b", "ab"].map((name) => table.lookup(name))).toEqual(["first", "real", "second"]);
});

test.each<[string, () => unknown, () => unknown]>([
  ["a pattern", () => m.matches(/a/), () => m.matches(/a/i)],
  ["a bound", () => m.lessThan(1), () => m.greaterThan(1)],
  ["a tolerance", () => m.closeTo(1, 0.5), () => m.closeTo(1)],
  ["a predicate", () => m.argThat(isShort, "it"), () => m.argThat(() => true, "it")],
  ["an assertion", () => m.assertArg(isShort), () => m.assertArg(() => {})],
  ["a class", () => m.any(m.Text), () => m.any(class Text {})],
  ["matchers", () => [m.having({ a: m.not(1) })], () => [m.having({ a: m.not(2) })]],
  ["Jest's", () => expect.stringContaining("a"), () => expect.not.stringContaining("a")],
  ["sinon's", () => sinon.match.string, () => sinon.match.number],
])("matchers that hold %s are the same only if that is", (_, make, makeOther) => {
  const { withArgs } = m.mockEmit<any, any>();
  const stub = withArgs(make());
  expect(withArgs(make())).toBe(stub);
  expect(withArgs(makeOther())).not.toBe(stub);
});

test("a captor is rejected, at any depth", () => {
  const captured = m.captor().capture();
  for (const expected of [captured, [captured], m.having({ a: m.anyOf(captured, 1) })]) {
    expect(misuseOf(() => m.mockEmit().withArgs("k", expected))).toMatch(
      /capture nothing.*any\(\)/,
    );
  }
});

test("two captors in equal expectations each get a value of their own", () => {
  const [emit, first, second] = [m.mockEmit(), m.captor(), m.captor()];
  emit("k", 2);
  emit("end", 0);
  emit("k", 3);
  const pairs = [
    ["end", 0],
    ["k", first.capture()],
    ["k", second.capture()],
  ] as const;
  m.verifyWrites(emit, pairs, { anyOrder: true });
  expect([first.getAllValues(), second.getAllValues()]).toEqual([[2], [3]]);
});
