import Big from "big.js";
import { emissions, verify } from "mrmock";
import { failureOf, misuseOf, written } from "../../support/helpers";

// Each test makes its own classes, since what matters is which instance is seen first.

describe.each<[string, any, unknown]>([
  ["Map", Map, [[1, 2]]],
  ["Set", Set, [1]],
])("a %s and a Proxy of one", (_, Base, content) => {
  const checks = {
    real: (Class) =>
      expect(emissions(written(["k", new Class(content)])).values()[0]).toEqual(new Class(content)),
    proxy: (Class) =>
      expect(misuseOf(() => written(["k", new Proxy(new Class(content), {})]))).toMatch(/Proxy/),
  };

  test.each([
    ["real", "proxy"],
    ["proxy", "real"],
  ])("are the same whether the %s or the %s comes first", (...order) => {
    for (const Class of [class extends Base {}, Base]) {
      for (const name of order) checks[name](Class);
    }
  });
});

test.each([true, false])(
  "only the instance that has write() is a Writable (it comes first: %p)",
  (isFirst) => {
    class Cell {
      n = 1;
      constructor(serializes = true) {
        if (!serializes) return;
        Object.assign(this, {
          write: (out) => out.writeInt(this.n),
          readFields: (input) => (this.n = input.readInt()),
        });
      }
    }
    const context = written(["k", new Cell(isFirst)], ["k", new Cell(!isFirst)]);
    verify(context).write("k", new Cell(true));
    verify(context).write("k", new Cell(false));
  },
);

test("a value that holds its own constructor is named by it", () => {
  const context = written(["k", new Big(1)]);
  expect(failureOf(() => verify(context).write("k", 2)).message).toContain('Big("1")');
});
