import { EventEmitter } from "node:events";
import { Socket } from "node:net";
import { PassThrough } from "node:stream";
import sinon from "sinon";
import {
  any,
  captor,
  clearInvocations,
  during,
  emissions,
  having,
  inOrder,
  matches,
  mockEmit,
  never,
  spy,
  Text,
  times,
  verify,
  verifyFrequencies,
  verifyNoInteractions,
  verifyNoMoreInteractions,
  verifyWrites,
} from "mrmock";
import { failureOf, misuseOf, thrownBy, written } from "../../support/helpers";

const noop = (..._args: any[]): any => undefined;
const own = (more = {}, options?): any => spy({ write: noop, log: noop, ...more }, options);

describe.each<[string, () => [any, (...args) => void], string]>([
  ["mockEmit", () => ((emit: any) => [emit, emit])(mockEmit()), "emit"],
  ["a spy", () => ((it) => [it, it.write])(own()), "write"],
  [
    "a spy with a named output",
    () => ((it) => [it, it.send])(own({ send: noop }, { output: "send" })),
    "send",
  ],
])("%s", (_, make, name) => {
  test("takes every verification, and copies at the call", () => {
    const [mock, emit] = make();
    const value = { n: 1 };
    emit("a", value);
    value.n = 2;
    const second: any = during(mock, () => emit("b", value));
    (verify(mock) as any)[name]("a", { n: 1 });
    (verify(second).only() as any)[name]("b", { n: 2 });
    failureOf(() => verifyNoMoreInteractions(mock));
    const order = inOrder(mock);
    (order.verify(mock) as any)[name]("b", any());
    failureOf(() => (order.verify(mock) as any)[name]("a", any()));
    verifyFrequencies(mock, { a: 1, b: 1 });
    verifyWrites(mock, [
      ["a", { n: 1 }],
      ["b", { n: 2 }],
    ]);
    expect(emissions(second).pairs()).toEqual([["b", { n: 2 }]]);
    expect(emit).toHaveBeenCalledWith("a", { n: 1 });
    sinon.assert.calledWith(emit as any, "a", { n: 1 });
    clearInvocations(mock);
    verifyNoInteractions(mock);
  });

  test("fails with a context's message", () => {
    const [mock, emit] = make();
    emit("dog\r", 1);
    const text = (target, method) =>
      failureOf(() => (verify(target) as any)[method]("dog", 1)).message.replace(/, at .*/g, "");
    expect(text(mock, name)).toBe(
      text(written(["dog\r", 1]), "write").replaceAll("write(", `${name}(`),
    );
  });

  test("holds a pair to the rules for values, and remembers one that it rejected", () => {
    const [mock, emit] = make();
    expect(misuseOf(() => emit("a", undefined))).toMatch(/value passed to .* is undefined/);
    expect(misuseOf(() => emit({ key: "b", value: () => 1 }))).toMatch(/is a function/);
    for (const key of "ab")
      expect(misuseOf(() => (verify(mock).never() as any)[name](key, any()))).toMatch(/rejected/);
    (verify(mock).never() as any)[name]("c", any());
  });

  test("sees a pair in either shape, and no pair in any other", () => {
    const [mock, emit] = make();
    emit("a", 1, noop);
    emit({ key: "b", value: 2 });
    verifyWrites(mock, [
      ["a", 1],
      ["b", 2],
    ]);
    (verify(mock) as any)[name]("a", 1, noop);
    (verify(mock) as any)[name]({ key: "b", value: 2 });
    for (const args of [["a", 1], ["a"], [{ key: "a", value: 1 }], ["b", 2], [any(), any()]]) {
      expect(misuseOf(() => (verify(mock).never() as any)[name](...args))).toMatch(
        /looks like[^]*The call has \d argument/,
      );
    }
    (verify(mock).never() as any)[name]("a", 1, null);
    emit("alone");
    (verify(mock) as any)[name]("alone");
    for (const check of [
      emissions,
      (it) => verifyWrites(it, []),
      (it) => verifyFrequencies(it, {}),
    ]) {
      expect(misuseOf(() => check(mock))).toMatch(/#3 \w+\("alone"\).* is not a pair/);
    }
  });
});

test("a spy can be used wherever its object can", () => {
  class Base {
    total = 0;
    add(n) {
      this.total += n;
      return this;
    }
  }
  class Tally extends Base {
    get double() {
      return 2 * this.total;
    }
    set double(n) {
      this.add(n / 2 - this.total);
    }
    addTwice(n) {
      this.add(n).add(n);
    }
    *[Symbol.iterator]() {
      yield this.total;
    }
  }
  const tally = new Tally();
  const mock = spy(tally);
  mock.addTwice(2);
  expect(mock.add(1)).toBe(mock);
  mock.total++;
  mock.double = 20;
  expect([
    mock instanceof Tally,
    tally.total,
    mock.double,
    [...mock],
    Object.keys(mock),
    "add" in mock,
  ]).toEqual([true, 10, 20, [10], ["total"], true]);
  verify(mock).times(2).add(2);
  verify(mock).add(4);
  expect(Object.getOwnPropertyNames(tally)).toEqual(["total"]);
  expect(() => Object.assign(mock, { add: noop })).toThrow(/cannot be replaced/);
});

test("an object that is frozen, native or has private state still works", () => {
  class Secret {
    #n = 0;
    next() {
      return ++this.#n;
    }
    self() {
      return this;
    }
  }
  const [secret, map, list, frozen] = [
    spy(new Secret()),
    spy(new Map()),
    spy([1]),
    spy(Object.freeze({ id: 7, write: noop })),
  ];
  ({ ...frozen }).write("a", 1);
  list.push(2);
  expect([
    secret.next(),
    secret.self() === secret,
    map.set("a", 1).size,
    [...map],
    JSON.stringify(list),
    frozen.id,
  ]).toEqual([1, true, 1, [["a", 1]], "[1,2]", 7]);
  verify(map).set("a", 1);
  verify(frozen).write("a", 1);
  const events = spy(new EventEmitter());
  const heard = jest.fn();
  events.on("a", heard).emit("a", 1);
  expect([heard.mock.calls, emissions(events).pairs()]).toEqual([[[1]], [["a", 1]]]);
});

test.each([
  "times",
  "never",
  "calls",
  "then",
  "toString",
  "_flush",
  "mockUp",
  "inspect",
  "hasOwnProperty",
])("a method may be named %s", (name) => {
  const mock: any = spy({ [name]: () => "real" });
  expect(mock[name](1)).toBe("real");
  (verify(mock, times(1)) as any)[name](1);
  failureOf(() => (verify(mock, never()) as any)[name](1));
});

test("a stub replaces the real call, even one that returns nothing", () => {
  const real = jest.fn((n) => 2 * n);
  const mock = spy({ lookup: (n) => real(n) });
  expect([mock.lookup(1), mock.lookup.callCount, mock.lookup(2)]).toEqual([2, 1, 4]);
  mock.lookup.withArgs(3).returns(undefined);
  mock.lookup.onCall(3).callsFake(noop);
  expect([mock.lookup(3), mock.lookup(4), mock.lookup(5)]).toEqual([undefined, undefined, 10]);
  mock.lookup.returns(0);
  mock.lookup.withArgs(7).callThrough();
  expect([mock.lookup(6), mock.lookup(7)]).toEqual([0, 14]);
  expect(real.mock.calls.flat()).toEqual([1, 2, 5, 7]);
});

test("the real method and a stub get the job's own objects, and their errors come through", () => {
  const [list, mock] = [[], spy({ fill: (it) => it.push(1), fail: () => JSON.parse("{") })];
  mock.fill(list);
  mock.fill.callsFake((it) => it.push(2));
  mock.fill(list);
  expect(list).toEqual([1, 2]);
  expect(thrownBy(mock.fail)).toBeInstanceOf(SyntaxError);
  verify(mock).fill([1]);
  verify(mock).fail();
});

test("a query is never left over, and an action is", () => {
  const mock = own({ lookup: noop, getName: noop, getaway: noop }, { queries: ["lookup"] });
  mock.lookup(1);
  mock.getName();
  verifyNoInteractions(mock);
  mock.getaway();
  failureOf(() => verifyNoInteractions(mock));
});

test("other arguments may be anything, and further ones do not let never() pass", () => {
  const mock = own();
  mock.log("error", undefined, new Text("a"));
  mock.log();
  verify<any>(mock).log("error", undefined, "a");
  verify<any>(mock).log();
  verify<any>(mock).never().log(matches(/warn/));
  verify<any>(mock).never().log(any(), any(), any(), any(Error));
  expect(misuseOf(() => verify<any>(mock).never().log(matches(/error/)))).toMatch(
    /has 3 arguments, and the verification has 1[^]*any\(\) stands for/,
  );
  expect(misuseOf(() => verify<any>(mock).never().log(any))).toMatch(/any\(\), not any/);
  expect(failureOf(() => verify<any>(mock).log("error", 1, "a")).message).toContain(
    "The argument 2 is undefined, but 1 was wanted.",
  );
});

test("a function as the second argument of a spy's output is a callback", () => {
  const [stream, callback] = [spy(new PassThrough()), jest.fn()];
  stream.write("a\n", callback);
  verify<any>(stream).write("a\n", callback);
  verify<any>(stream).write("a\n", any());
  expect(misuseOf(() => emissions(stream))).toMatch(/is not a pair/);
  expect(misuseOf(() => mockEmit()("a", callback))).toMatch(/is a function/);
});

test("what cannot be copied is kept by identity", () => {
  const [mock, connection, request] = [own(), new Socket(), { id: 1, done: noop }];
  mock.log(connection);
  mock.log(request);
  request.id = 2;
  connection.setNoDelay();
  verify<any>(mock).log(connection);
  verify<any>(mock).log(request);
  verify<any>(mock).log({ id: 1, done: noop });
  verify<any>(mock).log(having({ id: 1 }));
  verify<any>(mock)
    .never()
    .log({ id: 1, done() {} });
  verify<any>(mock).never().log(new Socket());
  const args = captor();
  verify<any>(mock).times(2).log(args.capture());
  expect(args.getAllValues()[0]).toBe(connection);
  expect(args.getValue()).toEqual({ id: 1, done: noop });
});

test.each<[RegExp, () => unknown]>([
  [/use mockEmit/, () => spy(noop)],
  [/a mock already/, () => spy(own())],
  [/no method "sned". It has write, log/, () => own({}, { output: "sned" })],
  [/no method "get"/, () => own({}, { queries: ["get"] })],
  [/no option "outputs"/, () => own({}, { outputs: "log" })],
  [/no option "configuration"/, () => mockEmit({ configuration: {} } as any)],
  [/no output on the spy.*output: "send"/, () => emissions(spy({ log: noop }))],
])("misuse is rejected: %s", (message, misuse) => {
  expect(misuseOf(misuse)).toMatch(message);
});

describe("never() does not pass because a call has fewer arguments, or names the key another way", () => {
  const called = () => {
    const mock = spy({ write(..._args: unknown[]) {}, log(..._args: unknown[]) {} });
    mock.log("error: x");
    mock.write({ key: "a", value: 1 });
    return mock;
  };

  test.each([
    [
      "any() for details that were not passed",
      (check, text) => check.log(matches(text), any()),
      "error",
    ],
    ["the key alone", (check, key) => check.write(key), "a"],
    ["a pair without its value", (check, key) => check.write({ key }), "a"],
  ])("%s", (_, claim, written) => {
    expect(misuseOf(() => claim(verify(called()).never(), written))).toContain("looks like");
    claim(verify(called()).never(), "other");
  });

  test("a claim about the details themselves passes", () => {
    verify(called()).never().log("error: x", any(Error));
  });
});

test.each([matches(/9/), expect.stringContaining("9"), sinon.match(/9/)])(
  "withArgs takes the matcher %p, at any depth",
  (matcher) => {
    const mock = spy({ lookup: (_zip: unknown) => "real" });
    mock.lookup.withArgs(matcher).returns("stub");
    mock.lookup.withArgs({ zip: matcher }).returns("inside");
    const zips = ["99", new Text("99"), "11", { zip: "9" }, { zip: "1" }];
    expect(zips.map((zip) => mock.lookup(zip))).toEqual(["stub", "stub", "real", "inside", "real"]);
  },
);

test("withArgs still takes sinon.match.same, a callback and undefined on a spy", () => {
  const [mock, thing] = [spy({ lookup: (..._args: unknown[]) => "real" }), { a: 1 }];
  mock.lookup.withArgs(sinon.match.same(thing)).returns("same");
  mock.lookup.withArgs(noop, undefined).returns("callback");
  expect([mock.lookup(thing), mock.lookup({ a: 1 }), mock.lookup(noop, undefined)]).toEqual([
    "same",
    "real",
    "callback",
  ]);
});

test.each<[string, (i: number) => unknown]>([
  ["texts", (i) => `${i}`.padEnd(10_000)],
  ["bytes", () => new Uint8Array(10_000)],
  ["lists", () => Array(1000).fill(0)],
])(
  "the %s that a spy returns count towards its maxBytes, but the same one only once",
  (_, make) => {
    const load = (get) => {
      const source = spy({ get }, { maxBytes: 100_000 });
      for (let i = 0; i < 20; i++) source.get(i);
    };
    expect(misuseOf(() => load(make))).toMatch(/maxBytes/);
    const same = make(0);
    load(() => same);
  },
);
