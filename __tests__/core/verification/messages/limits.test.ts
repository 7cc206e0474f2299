import { any, emissions, mockContext, verify, verifyNoInteractions } from "mrmock";
import { failureOf, written } from "../../../support/helpers";

// With this little memory, a table cannot count 1,000 writes.
jest.mock("../../../../src/support/limits", () => ({
  ...jest.requireActual("../../../../src/support/limits"),
  DEFAULT_MAX_BYTES: 80_000,
}));

const linesOf = (action) => failureOf(action).message.split("\n");
const keys = (count) => Array.from({ length: count }, (_, i) => `k${i}`);
const upTo = (most) => Array.from({ length: most }, (_, i) => i + 1);

/** The number of items that a list says it has left out. */
const restIn = (lines) => Number(/^ {2}… and (\d+) more/m.exec(lines.join("\n"))?.[1] ?? 0);

function withKeys(list) {
  const context = mockContext<any, any>({ maxBytes: Infinity });
  for (const key of list) context.write(key, 1);
  return context;
}

describe("a list of calls", () => {
  const listed = (count) => linesOf(() => verifyNoInteractions(withKeys(keys(count))));

  test("is whole if it is short, and cut if it is long", () => {
    expect(restIn(listed(3))).toBe(0);
    expect(restIn(listed(40))).toBeGreaterThan(0);
  });

  test("has the first calls and the number of the rest, and a table only if it is cut", () => {
    for (const count of upTo(40)) {
      const lines = listed(count);
      const rest = restIn(lines);
      const shown = lines.flatMap((line) => /^ {2}#\d+ write\("(\w+)", 1\)/.exec(line)?.[1] ?? []);
      expect(shown).toEqual(keys(count - rest));
      // The line that says so would take the place of that one call.
      expect(rest).not.toBe(1);
      expect(lines.includes(`${count} writes, ${count} distinct keys:`)).toBe(rest > 0);
    }
  });

  test("has no table of calls that are no output", () => {
    const context = mockContext();
    for (const status of keys(40)) context.setStatus(status);
    expect(linesOf(() => verifyNoInteractions(context)).at(-1)).toMatch(/^ {2}… and \d+ more$/);
  });
});

describe("the table of keys", () => {
  function table(list, key, value = 2) {
    const { message } = failureOf(() => verify(withKeys(list)).write(key, value));
    return message.split("\n\n").at(-1)!.split("\n");
  }
  const labels = (lines) => lines.flatMap((line) => /^ {2}"(\w+)"/.exec(line)?.[1] ?? []);
  const rowsWhenCut = () => labels(table(keys(40), "k0")).length;

  test("is whole if it is short, and cut if it is long", () => {
    expect(table(keys(3), "k0")).toHaveLength(1 + 3);
    expect(table(keys(40), "k0").at(-1)).toMatch(/^ {2}… and \d+ more keys$/);
  });

  test("has the first keys, and the number of the rest", () => {
    for (const count of upTo(40).slice(1)) {
      const lines = table(keys(count), "k0");
      expect(labels(lines)).toEqual(keys(count - restIn(lines)));
      expect(restIn(lines)).not.toBe(1);
    }
  });

  test("keeps the key of the closest call, however rare it is", () => {
    expect(labels(table([...keys(40), "Cat"], "cat"))).toEqual([...keys(rowsWhenCut() - 1), "Cat"]);
  });

  test("keeps the wanted key as well as that of the closest call", () => {
    const context = withKeys([...keys(40), "Cat", "cat"]);
    const lines = linesOf(() => verify(context).times(2).write("cat", 1));
    expect(labels(lines)).toEqual([...keys(rowsWhenCut() - 2), "Cat", "cat"]);
  });

  test("keeps the most frequent keys when a matcher accepts every key", () => {
    const context = written(...[...keys(40), ...keys(40)].map((key) => [key, 1]), ["rare", 2]);
    const lines = linesOf(() => verify(context).never().write(any(), 2));
    expect(labels(lines)).toEqual([...keys(rowsWhenCut() - 1), "rare"]);
  });

  test("is left out above the number of writes that there is memory to count", () => {
    expect(table(keys(40), "k0")[0]).toBe("40 writes, 40 distinct keys:");
    expect(table(keys(1000), "k0")).toEqual(["1,000 writes, which are too many for a table."]);
  });

  test("is whole when the test asks for it", () => {
    expect(
      labels(
        emissions(withKeys(keys(1000)))
          .toString()
          .split("\n"),
      ),
    ).toEqual(keys(1000));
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

  test("names the first wrong fields, and says so if there are more", () => {
    const named = upTo(40).map((count) => {
      const message = messageFor(keys(count));
      const fields = message.match(/(?<=The value at )\w+/g)!;
      expect(fields).toEqual(keys(fields.length));
      expect(message.includes("… and more.")).toBe(fields.length < count);
      return fields.length;
    });
    const most = named.at(-1)!;
    expect(most).toBeLessThan(40);
    expect(named).toEqual(upTo(40).map((count) => Math.min(count, most)));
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
