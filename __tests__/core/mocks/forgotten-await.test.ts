import {
  during,
  emissions,
  Mapper,
  mockContext,
  mockOutputCollector,
  mockReporter,
  verify,
  verifyCounter,
  verifyNoInteractions,
} from "mrmock";
import { transformSync } from "@babel/core";
import sinon from "sinon";
import ts from "typescript";
import { misuseOf } from "../../support/helpers";

const later = () => new Promise((resolve) => setImmediate(resolve));

class Slow extends Mapper {
  #seen = 0;
  async setup(context) {
    await later();
    context.progress();
  }
  async map(key, value, context): Promise<any> {
    await later();
    if (value < 0) throw new Error("negative");
    context.write(key, value);
    return ++this.#seen;
  }
}

test("nothing reads the mock while an async method of its subject runs", async () => {
  const mapper = new Slow();
  const context = mockContext(mapper);
  const running = [mapper.map("a", 1, context), mapper.map("b", 1, context)];
  for (const read of [
    () => verify(context).never().write("a", 1),
    () => emissions(context),
    () => verifyCounter(context, "g", "n", 0),
  ]) {
    expect(misuseOf(read)).toMatch(/async map\(\) has not finished.* await/);
  }
  expect(await Promise.all(running)).toEqual([1, 2]);
  const setup = mapper.setup(context);
  expect(misuseOf(() => verify(context).progress())).toMatch(/async setup\(\)/);
  await setup;
  await expect(mapper.map("c", -1, context)).rejects.toThrow("negative");
  verify(await during(context, () => mapper.map("d", 1, context)))
    .only()
    .write("d", 1);
});

test.each([ts.ScriptTarget.ES2015, ts.ScriptTarget.ES2022])(
  "the old API is watched too, compiled for target %d",
  async (target) => {
    const source =
      "var mapper = { async map(key, value, output, reporter) { await 0; output.collect(key, value); } }";
    const mapper = eval(`${ts.transpile(source, { target })}; mapper`);
    const [output, reporter] = [mockOutputCollector(mapper), mockReporter()];
    const running = mapper.map("a", 1, output, reporter);
    expect(misuseOf(() => verifyNoInteractions(reporter))).toMatch(/await/);
    expect(misuseOf(() => verifyNoInteractions(output))).toMatch(/await/);
    await running;
    expect([mapper.map.length, mapper.map.name, Object.keys(mapper)]).toEqual([4, "map", ["map"]]);
  },
);

test("during() does not return a mock that its action has yet to fill", async () => {
  const mapper = new Slow();
  const context = mockContext(mapper);
  expect(misuseOf(() => during(context, () => void mapper.map("a", 1, context)))).toMatch(
    /Return its promise/,
  );
  await later();
});

test("another mock, or one made without the subject, can be read in mid-flight", async () => {
  const mapper = new Slow();
  const [idle, plain] = [mockContext(mapper), mockContext()];
  const running = mapper.map("a", 1, plain);
  verifyNoInteractions(idle, plain);
  await running;
  expect(emissions(plain).count()).toBe(1);
});

test("no prototype or frozen subject is touched, no field is added, and a later spy on the class works", async () => {
  const { map } = Slow.prototype;
  const [mapper, sync, frozen] = [new Slow(), new Mapper(), Object.freeze(new Slow())];
  for (const subject of [mapper, mapper, sync, frozen, Slow]) mockContext(subject as any);
  expect([
    Slow.prototype.map,
    Object.keys(sync),
    Reflect.ownKeys(frozen),
    Object.keys(mapper),
  ]).toEqual([map, [], [], []]);
  const spy = jest.spyOn(Slow.prototype, "map").mockResolvedValue("spied");
  expect(await mapper.map("a", 1, mockContext(mapper))).toBe("spied");
  expect(mapper.map).toHaveBeenCalledTimes(1);
  spy.mockRestore();
});

test.each<[string, () => any]>([
  [
    "returns a promise without async",
    () => ({ map: (key, value, context) => later().then(() => context.write(key, value)) }),
  ],
  ["is wrapped by sinon.spy", () => ((mapper) => (sinon.spy(mapper, "map"), mapper))(new Slow())],
  [
    "was built by Babel's preset-env",
    () => {
      const source =
        "var mapper = { async map(key, value, context) { await 0; context.write(key, value); } }";
      const { code } = transformSync(source, {
        presets: ["@babel/preset-env"],
        sourceType: "script",
        configFile: false,
      })!;
      return eval(`${code}; mapper`);
    },
  ],
])("a missing await is noticed where map %s", async (_, make) => {
  const mapper = make();
  const context = mockContext(mapper);
  const running = mapper.map("a", 1, context);
  expect(misuseOf(() => verifyNoInteractions(context))).toMatch(/await/);
  await running;
  expect(emissions(context).pairs()).toEqual([["a", 1]]);
});

describe("a during() inside an async one", () => {
  const writeLater = (context, key) => () => later().then(() => context.write(key, 1));

  test("works after an await, be it async or not", async () => {
    const context = mockContext();
    const keysOf = (mock) => emissions(mock).keys().join("");
    const outer = await during(context, async () => {
      await writeLater(context, "a")();
      expect(keysOf(await during(context, writeLater(context, "b")))).toBe("b");
      expect(keysOf(during(context, () => context.write("c", 1)))).toBe("c");
      expect(keysOf(await during(context, writeLater(context, "d")))).toBe("d");
    });
    expect(keysOf(outer)).toBe("abcd");
  });

  test("must be awaited too, and so must one beside another", async () => {
    const context = mockContext();
    const overlap = async () => {
      const first = during(context, writeLater(context, "a"));
      expect(misuseOf(() => during(context, () => {}))).toMatch(/await/);
      await first;
    };
    await overlap();
    await during(context, () => later().then(overlap));
  });
});

test("the error names the way to verify while the method runs, and that works", async () => {
  const mapper = {
    async map(key, value, output) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      (output.write ?? output.collect)(key, value);
    },
  };
  const clock = sinon.useFakeTimers();
  const [context, collector] = [mockContext(mapper), mockOutputCollector(mapper)];
  const unwatched = mockContext();
  const running = [context, collector, unwatched].map((mock) => mapper.map("a", 1, mock));
  try {
    expect(misuseOf(() => verify(context).never().write("a", 1))).toMatch(
      /await.* without the instance: mockContext\(\)/,
    );
    expect(misuseOf(() => verifyNoInteractions(collector))).toContain("mockOutputCollector()");
    verify(unwatched).never().write("a", 1);
    await clock.tickAsync(1000);
  } finally {
    clock.restore();
  }
  await Promise.all(running);
  verify(unwatched).write("a", 1);
});
