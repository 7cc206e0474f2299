// What mrmock hands to a test, under the equality of Jest and of node:assert.

import assert from "node:assert";
import { inspect } from "node:util";
import fc from "fast-check";
import * as m from "mrmock";
import { couchView } from "mrmock/couchdb";
import { mockMapContext, mockReduceContext, mockSummary } from "mrmock/netsuite";
import { failureOf, misuseOf, thrownBy, written } from "../../support/helpers";

const COMPARISONS = [
  (a, b) => expect(a).toEqual(b),
  (a, b) => expect(a).toStrictEqual(b),
  (a, b) => assert.deepStrictEqual(a, b),
];

/** What each comparison says, both ways round. */
function verdicts(a, b) {
  const holds = (compare, ...sides) => {
    try {
      compare(...sides);
      return true;
    } catch {
      return false;
    }
  };
  return new Set(COMPARISONS.flatMap((compare) => [holds(compare, a, b), holds(compare, b, a)]));
}

const EQUAL = new Set([true]);
const UNEQUAL = new Set([false]);

function count(mock, ...counts) {
  for (const [group, name, amount] of counts) mock.getCounter(group, name).increment(amount);
  return mock;
}

const OWNERS = {
  "a context": (...counts) => count(m.mockContext(), ...counts),
  "a reporter": (...counts) => count(m.mockReporter(), ...counts),
  "the mock of during()": (...counts) => {
    const context = count(m.mockContext(), ["Before", "n", 1]);
    return m.during(context, () => void count(context, ...counts));
  },
  "a driver": (...counts) => {
    const driver = new m.MapDriver((_key, _value, context) => void count(context, ...counts));
    driver.withInput(0, 0).run();
    return driver;
  },
};

describe.each(Object.entries(OWNERS))("the counters of %s", (_, counted) => {
  test("equal the literal of their totals, and no other", () => {
    const counters = counted(["Log", "BAD", 1]).getCounters();
    expect(verdicts(counters, { Log: { BAD: 1 } })).toEqual(EQUAL);
    for (const other of [{}, { Log: {} }, { Log: { BAD: 2 } }, { Log: { BAD: 1, OK: 1 } }]) {
      expect(verdicts(counters, other)).toEqual(UNEQUAL);
    }
  });

  test("equal others just if their totals do, in whatever order they were counted", () => {
    const name = fc.constantFrom("a", "b", "10");
    const counts = fc.array(fc.tuple(name, name, fc.integer({ min: -1, max: 1 })), {
      maxLength: 3,
    });
    const totalsOf = (list) => {
      const totals = {};
      for (const [group, name, n] of list) totals[group + name] = (totals[group + name] ?? 0) + n;
      return String(
        Object.entries(totals)
          .filter(([, total]) => total !== 0)
          .sort(),
      );
    };
    fc.assert(
      fc.property(counts, counts, (one, other) => {
        const counters = counted(...one).getCounters();
        const reversed = counted(...one.toReversed(), ["c", "c", 0]).getCounters();
        expect(verdicts(counters, reversed)).toEqual(EQUAL);
        expect(verdicts(counters, counted(...other).getCounters())).toEqual(
          new Set([totalsOf(one) === totalsOf(other)]),
        );
      }),
      { numRuns: 40 },
    );
  });
});

describe("getCounters()", () => {
  test("leaves out a counter that was only fetched or looked up, except in toJSON()", () => {
    const context = m.mockContext();
    context.getCounter("Log", "BAD");
    expect(context.getCounters().findCounter("Log", "OK").getValue()).toBe(0);
    expect(verdicts(context.getCounters(), {})).toEqual(EQUAL);
    expect(context.getCounters().toJSON()).toEqual({ Log: { BAD: 0, OK: 0 } });
  });

  test("is live, and iterates by name", () => {
    const context = m.mockContext();
    const counters = context.getCounters();
    expect(counters).toEqual({});
    count(context, ["b", "x", 1], ["a", "z", 2], ["a", "y", 3]);
    expect(counters).toHaveProperty("a.z", 2);
    expect(counters).toMatchObject({ b: { x: 1 } });
    expect(["a", "c", "toJSON"].map((key) => key in counters)).toEqual([true, false, true]);
    expect(Array.from(counters, (counter) => counter.getName())).toEqual(["y", "z", "x"]);
    expect(counters).toBeInstanceOf(m.Counters);
    expect({}).not.toBeInstanceOf(m.Counters);
  });

  test("cannot be changed, and a copy of it keeps the totals of its moment", () => {
    const context = count(m.mockContext(), ["g", "n", 1]);
    expect(Reflect.set(context.getCounters(), "g", {})).toBe(false);
    const before = { ...context.getCounters() };
    count(context, ["g", "n", 1]);
    expect([before, context.getCounters()]).toEqual([{ g: { n: 1 } }, { g: { n: 2 } }]);
  });

  test("shows its totals in a failure", () => {
    const context = count(m.mockContext(), ["Gone", "n", 1]);
    const counters = context.getCounters();
    expect(counters).toEqual({ Gone: { n: 1 } });
    count(context, ["Gone", "n", -1], ["Log", "BAD", 7]);
    for (const compare of COMPARISONS) {
      expect(thrownBy(() => compare(counters, {})).message).toMatch(/BAD.*7/);
    }
    expect(thrownBy(() => assert.deepStrictEqual(counters, {})).message).not.toContain("Gone");
    expect(inspect(counters)).toContain("BAD: 7");
  });
});

describe("a counter", () => {
  const counter = (...id) => count(m.mockContext(), id).getCounter(id[0], id[1]);

  test("equals another just if its group, its name and its total do", () => {
    expect(verdicts(counter("g", "n", 1), counter("g", "n", 1))).toEqual(EQUAL);
    for (const other of [counter("g", "n", 2), counter("g", "x", 1), counter("x", "n", 1)]) {
      expect(verdicts(counter("g", "n", 1), other)).toEqual(UNEQUAL);
    }
  });

  test("is no value to write, and as the argument of a spy it is itself", () => {
    const passed = counter("g", "n", 1);
    expect(misuseOf(() => written(["k", passed]))).toContain("cannot be copied");
    const helper = m.spy({ add: (to) => to.increment() });
    helper.add(passed);
    m.verify(helper).add(passed);
  });
});

const bytesOf = (n) => Uint8Array.of(n);

test.each<[string, (n: number) => object]>([
  ["a context", (n) => written(["k", n])],
  ["a method", (n) => written(["k", n]).write],
  ["a method's calls", (n) => (written(["k", n]).write as any).mock],
  ["a collector", () => m.mockOutputCollector()],
  ["a reporter", (n) => count(m.mockReporter(), ["g", "n", n])],
  ["a counter", (n) => count(m.mockContext(), ["g", "n", n]).getCounter("g", "n")],
  ["an emit function", () => m.mockEmit()],
  ["a spy", (n) => m.spy({ n, write() {} })],
  ["a side output", (n) => m.namedOutput(m.mockContext(), `out${n}`)],
  ["emissions", (n) => m.emissions(written(["k", n]))],
  ["pairs", (n) => m.emissions(written([new m.Text("k"), new m.IntWritable(n)])).pairs()],
  ["counts by key", (n) => m.emissions(written([n, 1])).countByKey()],
  ["a captor", () => m.captor()],
  ["an order", () => m.inOrder(m.mockContext())],
  ["a mode", (n) => m.times(n)],
  ["a configuration", (n) => m.mockContext({ configuration: { n } }).getConfiguration()],
  ["an input split", (n) => m.mockContext({ inputPath: `${n}` }).getInputSplit()],
  ["a reducer's values", (n) => m.reducerValues([n])],
  ["a reducer's group", (n) => m.reducerGroup([[n, n]])],
  ["a failure", (n) => failureOf(() => m.verify(written()).write("k", n))],
  ["a driver", (n) => new m.MapDriver(m.Mapper).withInput("k", n)],
  ["a Text", (n) => new m.Text(`${n}`)],
  ["a Text of bytes", (n) => new m.Text(bytesOf(200 + n))],
  ["a LongWritable", (n) => new m.LongWritable(n)],
  ["a BytesWritable", (n) => new m.BytesWritable(bytesOf(n))],
  ["an ArrayWritable", (n) => new m.ArrayWritable(m.IntWritable, [new m.IntWritable(n)])],
  [
    "a MapWritable",
    (n) => {
      const map = new m.MapWritable();
      map.put(new m.Text("k"), new m.IntWritable(n));
      return map;
    },
  ],
  ["a DataInputBuffer", (n) => new m.DataInputBuffer(bytesOf(n))],
  [
    "a DataOutputBuffer",
    (n) => {
      const out = new m.DataOutputBuffer();
      out.writeInt(n);
      return out;
    },
  ],
  ["a map context", (value) => mockMapContext({ key: "k", value })],
  ["a reduce context", (n) => mockReduceContext({ key: "k", values: [n] })],
  ["a summary", (n) => mockSummary({ output: [["k", n]] })],
  ["a summary's output", (n) => mockSummary({ output: [["k", n]] }).output],
  ["a view", (n) => couchView({ map: `function () { emit(${n}); }` })],
])("%s equals neither one with other content nor an empty object", (_, make) => {
  expect(verdicts(make(1), make(2))).toEqual(UNEQUAL);
  expect(verdicts(make(1), {})).toEqual(UNEQUAL);
  // Jest reads such a copy when it reports a failure.
  const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(make(1)));
  expect(() => ({ ...copy })).not.toThrow();
});
