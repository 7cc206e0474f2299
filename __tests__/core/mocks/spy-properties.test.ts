import { emissions, mockEmit, spy, verify } from "mrmock";
import { misuseOf } from "../../support/helpers";

const sink = (): any => ({ size: 1, write() {} });

test.each<[string, (mock: any) => unknown, object]>([
  ["set", (mock) => (mock.size = 2), { size: 2 }],
  ["added", (mock) => (mock.name = "a"), { size: 1, name: "a" }],
  ["defined", (mock) => Object.defineProperty(mock, "size", { value: 2 }), { size: 2 }],
  ["deleted", (mock) => delete mock.size, {}],
])("a field that is %s through a spy changes on the object", (_, change, fields) => {
  const object = sink();
  change(spy(object));
  expect(object).toStrictEqual({ ...fields, write: expect.any(Function) });
});

test.each<[string, (mock: any) => unknown]>([
  ["set", (mock) => (mock.write = () => {})],
  ["defined", (mock) => Object.defineProperty(mock, "write", { value() {} })],
  ["deleted", (mock) => delete mock.write],
])("a spy's method cannot be %s", (_, change) => {
  const object = sink();
  const { write } = object;
  expect(() => change(spy(object))).toThrow("The method write() of a spy cannot be replaced");
  expect(object.write).toBe(write);
});

test("a spy of a frozen object refuses changes as the object does", () => {
  const mock = spy(Object.freeze(sink()));
  expect(Reflect.set(mock, "size", 2)).toBe(false);
  expect(Reflect.defineProperty(mock, "size", { value: 2 })).toBe(false);
  expect(Reflect.deleteProperty(mock, "size")).toBe(false);
  expect({ ...mock }.size).toBe(1);
});

test("the calls that a setter makes are recorded", () => {
  const mock = spy({
    write(_key, _value) {},
    set total(value) {
      this.write("total", value);
    },
  });
  mock.total = 3;
  verify(mock).only().write("total", 3);
});

test("a field under a symbol is read as it is, and a method under one is bound", () => {
  const tag = Symbol("tag");
  const mock = spy(Object.assign(new Set([1, 2]), { [tag]: "a" }));
  expect([mock[tag], ...mock]).toEqual(["a", 1, 2]);
});

test("a class in a field, and the constructor, are no methods", () => {
  class Row {}
  class Sink {
    Row = Row;
    write() {}
  }
  function OldSink() {}
  const mock = spy(new Sink());
  expect(mock.Row).toBe(Row);
  expect(mock.constructor).toBe(Sink);
  expect(spy(new OldSink()).constructor).toBe(OldSink);
});

test("a spy's descriptors hold the recorded methods, and none for what it lacks", () => {
  const mock: any = spy(sink());
  Object.getOwnPropertyDescriptor(mock, "write")!.value("a", 1);
  verify(mock).only().write("a", 1);
  expect(Object.getOwnPropertyDescriptor(mock, "size")!.value).toBe(1);
  expect(Object.getOwnPropertyDescriptor(mock, "missing")).toBeUndefined();
});

test("a spy of an array has its keys and its length", () => {
  const mock = spy(["a", "b"]);
  expect(Object.keys(mock)).toEqual(["0", "1"]);
  expect(Object.getOwnPropertyDescriptor(mock, "length")!.value).toBe(2);
});

test.each<[string, any, any, RegExp]>([
  ["queries that are no array", sink(), { queries: "write" }, /queries/],
  ["queries that are no names", sink(), { queries: [1] }, /queries/],
  ["an output on an object without methods", {}, { output: "put" }, /It has none\.$/],
  ["an output that every object has", sink(), { output: "toString" }, /It has write\.$/],
])("spy() rejects %s", (_, object, options, message) => {
  expect(misuseOf(() => spy(object, options))).toMatch(message);
});

test("an object without a prototype has its methods recorded", () => {
  const mock: any = spy(Object.assign(Object.create(null), sink()));
  mock.write("a", 1);
  expect(emissions(mock).pairs()).toEqual([["a", 1]]);
});

test("the promise of a method that is no output is returned as it is", () => {
  const promise = Promise.resolve(1);
  expect(spy({ write() {}, lookup: () => promise }).lookup()).toBe(promise);
});

describe("the pair in an output's arguments", () => {
  test("may have a class as its value, which is no callback", () => {
    class Row {}
    const mock: any = spy(sink());
    mock.write("a", Row);
    expect(emissions(mock).pairs()).toEqual([["a", Row]]);
  });

  test.each([{ key: "a" }, { value: 1 }])("is not found in %j", (record) => {
    const emit: any = mockEmit();
    emit(record);
    verify<any>(emit).only().emit(record);
    expect(misuseOf(() => emissions(emit).pairs())).toMatch(/is not a pair/);
  });
});

test("a spy can still be listed after its object has lost a method", () => {
  const object: any = { size: 1, write() {} };
  const mock = spy(object);
  expect(Object.keys(mock)).toEqual(["size", "write"]);
  delete object.write;
  expect([Object.keys(mock), "write" in mock]).toEqual([["size", "write"], true]);
});
