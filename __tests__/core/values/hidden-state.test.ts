import { transformSync } from "@babel/core";
import { Temporal } from "@js-temporal/polyfill";
import { any, captor, having, reducerValues, spy, verify, verifyFrequencies } from "mrmock";
import ts from "typescript";
import { privateMembersIn } from "../../../src/core/values/kinds/private-members";
import { failureOf, isMatch, misuseOf, written } from "../../support/helpers";

const compilers: [string, (source: string) => string][] = [
  ["no compiler", (source) => source],
  ["TypeScript", (source) => ts.transpile(source, { target: ts.ScriptTarget.ES2015 })],
  [
    "Babel",
    (source) =>
      transformSync(source, {
        presets: ["@babel/preset-env"],
        sourceType: "script",
        configFile: false,
      })!.code!,
  ],
];

describe.each(compilers)("with %s", (_, compile) => {
  const classFrom = (source) => eval(`{ ${compile(source)}; Job }`);

  test.each([
    "class Job { /** See {@link #write(K, V)}. */ run() { this.write('a', 1); } write() {} }",
    "const live = new Set(); class Job { constructor() { live.add(this); } run() { this.write('a', 1); } write() {} }",
    "class Job { run() { this.write('a', 1); return [`#n = ${'#m'}`, /#x;/, 'ns.get(this)']; } write() {} }",
    "class Job { static #count() {} get name() { return 'job'; } run() { this.write('a', 1); } write() {} }",
  ])("a spy records this.write() in: %s", (source) => {
    const job = spy(new (classFrom(source))());
    job.run();
    failureOf(() => verify<any>(job).never().write("a", 1));
  });

  test("a private field is rejected, and a private method works in a copy", () => {
    const Secret = classFrom("class Job { x = 1; #n = 1; get() { return this.#n; } }");
    expect(misuseOf(() => written([new Secret(), 0]))).toMatch(/cannot be seen/);
    const Open = classFrom(
      "class Job { n = 1; #twice() { return 2 * this.n; } get() { return this.#twice(); } }",
    );
    const copies = captor<any>();
    verify(written([new Open(), 0])).write(copies.capture(), 0);
    expect([copies.getValue().get(), spy(new Open()).get()]).toEqual([2, 2]);
  });

  test.each(["/** {@link #id()} */", "#next() {}", "join() { new Set().add(this); }"])(
    "recording and verifying run no constructor of a class with %s",
    (member) => {
      const Row = classFrom(`let made = 0; class Job { id = ++made; ${member} }`);
      const context = written();
      for (const id of [1, 2, 3]) {
        const row = new Row();
        context.write("k", row);
        verify(context).write("k", row);
        verify(context).write("k", having({ id }));
        failureOf(() => verify(context).write("k", having({ other: id })));
      }
      verifyFrequencies(context, { k: 3 });
      expect(new Row().id).toBe(4);
    },
  );
});

test("a string in a method that a mixin added is no private state", () => {
  class Shape {
    sides = 3;
  }
  Object.assign(Shape.prototype, {
    color() {
      return "#fff";
    },
  });
  expect(isMatch(new Shape(), new Shape())).toBe(true);
});

test("nor is one in a class that uses import.meta", () => {
  const found = privateMembersIn(['class A { color = "#fff"; url = import.meta.url; }']);
  expect(found).toEqual({ hasPrivateFields: false, needsConstructor: false });
});

test("an instance with getters and no fields has state that cannot be seen", () => {
  const slots = new WeakMap();
  const slotOf = (owner) => slots.get(owner);
  class Hours {
    constructor(n, label?) {
      slots.set(this, n);
      if (label) Object.assign(this, { label });
    }
    get n() {
      return slotOf(this);
    }
  }
  expect(misuseOf(() => written([new Hours(1), 0]))).toMatch(/getters and no fields/);
  expect(isMatch(new Hours(1, "a"), new Hours(1, "a"))).toBe(true);
});

test("a Temporal.Duration is compared by its JSON, and a captured one works", () => {
  const { Duration } = Temporal;
  const context = written(["k", Duration.from({ hours: 1 })]);
  const durations = captor<any>();
  verify(context).write(any(), durations.capture());
  verify(context).write("k", Duration.from({ hours: 1 }));
  failureOf(() => verify(context).write("k", Duration.from({ hours: 9 })));
  expect(durations.getValue().hours).toBe(1);
});

test.each<[string, () => unknown]>([
  ["a Set's values", () => new Set(["a"]).values()],
  ["a reducer's values", () => reducerValues([1])],
  ["a generator", () => (function* () {})()],
])("for %s, the remedy is to spread them", (_, make) => {
  expect(misuseOf(() => written(["k", make()]))).toContain("[...values]");
  expect(misuseOf(() => written(["k", { all: make() }]))).toContain("[...values]");
});
