import { readRecords } from "mrmock";
import { splitAt, splitLines } from "../../../src/jobs/task/lines";
import { temporaryFiles } from "../../support/helpers";

const save = temporaryFiles();
const described = (lines) =>
  Array.from(lines, ({ bytes, offset, hasEnd }) => [offset, `${bytes}`, hasEnd]);

test("where CR is kept, lines end at LF only", () => {
  expect(described(splitLines([Buffer.from("a\rb\r\nc")], true))).toEqual([
    [0, "a\rb\r", true],
    [5, "c", false],
  ]);
});

test("a delimiter at the very start ends an empty record", () => {
  expect(described(splitAt(Buffer.from(";a"), ";"))).toEqual([
    [0, "", true],
    [1, "a", false],
  ]);
});

test.each([
  ["nothing", "", []],
  ["a line end", "\n", [""]],
  ["one character and no line end", "a", ["a"]],
])("a byte order mark followed by %s", (_, rest, lines) => {
  const records = readRecords(save("marked.txt", `\ufeff${rest}`));
  expect(records.map(([, line]) => String(line))).toEqual(lines);
});
