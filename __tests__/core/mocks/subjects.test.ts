import { mockContext, verify } from "mrmock";
import { failureOf } from "../../support/helpers";

test("the options may follow a subject that is undefined", () => {
  const context = mockContext(undefined as any, { inputPath: "a.txt" });
  expect(context.getInputSplit().getPath()).toBe("a.txt");
});

test("a mapper that is a function is left as it is", () => {
  const map = () => {};
  const mapper = Object.assign(() => {}, { map });
  mockContext(mapper);
  expect(mapper.map).toBe(map);
});

test("a mapper's method is wrapped once, however many mocks it gets", () => {
  const mapper = { map() {} };
  mockContext(mapper);
  const { map } = mapper;
  mockContext(mapper);
  expect(mapper.map).toBe(map);
});

test("a method that a getter returns stays behind its getter", () => {
  let map = (_key, _value, context) => context.write("old", 1);
  const mapper = {
    get map() {
      return map;
    },
  };
  const context = mockContext<any, any>(mapper as any);
  map = (_key, _value, context) => context.write("new", 1);
  mapper.map(null, "", context);
  verify(context).only().write("new", 1);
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
