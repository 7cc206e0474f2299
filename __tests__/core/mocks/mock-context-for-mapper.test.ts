import { mockContext, verify } from "mrmock";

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
