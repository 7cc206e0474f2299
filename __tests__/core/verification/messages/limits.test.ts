import { any, emissions, mockContext, verify, verifyNoInteractions } from "mrmock";
import { failureOf, written } from "../../../support/helpers";

// With this little memory, a table counts 100 writes at most.
jest.mock("../../../../src/support/limits", () => ({
  ...jest.requireActual("../../../../src/support/limits"),
  DEFAULT_MAX_BYTES: 80_000,
}));

const linesOf = (action) => failureOf(action).message.split("\n");
const keys = (count) => Array.from({ length: count }, (_, i) => `k${i}`);

function withKeys(list) {
  const context = mockContext<any, any>({ maxBytes: Infinity });
  for (const key of list) context.write(key, 1);
  return context;
}

describe("a list of calls", () => {
  const listed = (count) => linesOf(() => verifyNoInteractions(withKeys(keys(count))));

  test("has all of eight calls, and no table", () => {
    expect(listed(8)).toHaveLength(9);
    expect(listed(8).at(-1)).toContain('#8 write("k7", 1)');
  });

  test("has seven of nine calls, the number of the rest, and a table", () => {
    expect(listed(9).slice(7, 11)).toEqual([
      expect.stringContaining('#7 write("k6", 1)'),
      "  … and 2 more",
      "",
      "9 writes, 9 distinct keys:",
    ]);
  });

  test("has no table of calls that are no output", () => {
    const context = mockContext();
    for (const status of keys(9)) context.setStatus(status);
    expect(linesOf(() => verifyNoInteractions(context)).at(-1)).toBe("  … and 2 more");
  });
});

describe("the table of keys", () => {
  function table(list, key, value = 2) {
    const { message } = failureOf(() => verify(withKeys(list)).write(key, value));
    return message.split("\n\n").at(-1)!.split("\n");
  }
  const labels = (lines) => lines.flatMap((line) => /^ {2}"(\w+)"/.exec(line)?.[1] ?? []);

  test("has all of ten keys", () => {
    expect(labels(table(keys(10), "k0"))).toEqual(keys(10));
    expect(table(keys(10), "k0")).toHaveLength(11);
  });

  test("has nine of eleven keys, and the number of the rest", () => {
    expect(labels(table(keys(11), "k0"))).toEqual(keys(9));
    expect(table(keys(11), "k0").at(-1)).toBe("  … and 2 more keys");
  });

  test("keeps the key of the closest call, however rare it is", () => {
    expect(labels(table([...keys(12), "Cat"], "cat"))).toEqual([...keys(8), "Cat"]);
  });

  test("keeps the wanted key as well as that of the closest call", () => {
    const context = withKeys([...keys(12), "Cat", "cat"]);
    const lines = linesOf(() => verify(context).times(2).write("cat", 1));
    expect(labels(lines)).toEqual([...keys(7), "Cat", "cat"]);
  });

  test("keeps the most frequent keys when a matcher accepts every key", () => {
    const context = written(...[...keys(12), ...keys(12)].map((key) => [key, 1]), ["rare", 2]);
    const lines = linesOf(() => verify(context).never().write(any(), 2));
    expect(labels(lines)).toEqual([...keys(8), "rare"]);
  });

  test("is left out above the number of writes that there is memory to count", () => {
    expect(table(keys(100), "k0")[0]).toBe("100 writes, 100 distinct keys:");
    expect(table(keys(101), "k0")).toEqual(["101 writes, which are too many for a table."]);
  });

  test("is whole when the test asks for it", () => {
    expect(
      labels(
        emissions(withKeys(keys(101)))
          .toString()
          .split("\n"),
      ),
    ).toEqual(keys(101));
  });

  test("of an empty output says so", () => {
    expect(emissions(written()).toString()).toBe("0 writes.");
  });
});

describe("a message", () => {
  /** For a record in which each of these fields is wrong. */
  function messageFor(fields, ...otherPairs) {
    const record = (value) => Object.fromEntries(fields.map((name) => [name, value]));
    const context = written(["k", record(1)], ...otherPairs);
    return failureOf(() => verify(context).write("k", record(2))).message;
  }

  test.each([
    [22, false],
    [23, true],
  ])("names 22 of %i wrong fields", (count, isCut) => {
    const message = messageFor(keys(count));
    expect(message.match(/The value at/g)).toHaveLength(22);
    expect(message.includes("… and more.")).toBe(isCut);
  });

  test("of 30 lines is whole", () => {
    const lines = messageFor(keys(18), ["x", 1]).split("\n");
    expect(lines).toHaveLength(30);
    expect(lines.at(-1)).toBe('  "x"  1 █');
  });

  test("of 31 lines is cut to 30", () => {
    const lines = messageFor(keys(19), ["x", 1]).split("\n");
    expect(lines).toHaveLength(30);
    expect(lines.at(-1)).toBe("…");
  });

  test("of 4,000 bytes is whole, and a longer one has its longest line shortened", () => {
    const fields = keys(20).map((name) => name.padEnd(128, "x"));
    const withName = (length) => messageFor([...fields, "y".repeat(length)]);
    const room = 4000 - Buffer.byteLength(withName(100)) + 100;
    expect(withName(room)).toContain("y".repeat(room));
    expect(withName(room + 1)).not.toContain("y".repeat(room + 1));
    expect(Buffer.byteLength(withName(room + 1))).toBeLessThanOrEqual(4000);
  });
});
