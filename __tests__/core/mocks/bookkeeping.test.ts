import * as m from "mrmock";
import { failureOf, misuseOf, written } from "../../support/helpers";

test("two counters whose names run together in the same way are two", () => {
  const context = m.mockContext();
  context.getCounter("a", "bc").increment();
  m.verifyCounter(context, "ab", "c", 0);
  m.verifyCounter(context, "a", "bc", 1);
});

test("clearInvocations also forgets the note on a rejected call", () => {
  const context = written();
  misuseOf(() => context.write("k", undefined));
  m.clearInvocations(context);
  expect(failureOf(() => m.verify(context).write("k", 1)).message).not.toMatch(/rejected/);
});

test("in order, a rejected call counts only after the last one taken", () => {
  const context = written();
  const never = () => order.verify(context).never().write("k", m.any());
  misuseOf(() => context.write("k", undefined));
  context.write("start", 0);
  const order = m.inOrder(context);
  order.verify(context).write("start", 0);
  never();
  misuseOf(() => context.write("k", undefined));
  expect(misuseOf(never)).toMatch(/was rejected/);
});

test("a look-alike is found beside a match, and on a spy in the other spelling of a pair", () => {
  const context = written(["k", 1], ["k", 1n]);
  expect(misuseOf(() => m.verify(context).atMost(1).write("k", 1))).toMatch(/looks like/);
  const sink = m.spy({ write(..._args: unknown[]) {} });
  sink.write({ key: "k", value: 1 });
  expect(misuseOf(() => m.verify(sink).never().write("k", 1))).toMatch(/looks like/);
});

test.each<[string, (i: number) => unknown]>([
  ["texts", (i) => `${i}`.padEnd(10_000)],
  ["bytes", () => new Uint8Array(10_000)],
  ["lists", () => Array(1000).fill(0)],
])(
  "the %s that a spy returns count towards its maxBytes, but the same one only once",
  (_, make) => {
    const load = (get) => {
      const source = m.spy({ get }, { maxBytes: 100_000 });
      for (let i = 0; i < 20; i++) source.get(i);
    };
    expect(misuseOf(() => load(make))).toMatch(/maxBytes/);
    const same = make(0);
    load(() => same);
  },
);
