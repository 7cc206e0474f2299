import { truncateSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { readRecords } from "mrmock";
import { splitLines } from "../../../src/jobs/task/lines";
import { misuseOf, temporaryFiles } from "../../support/helpers";

const save = temporaryFiles();
const linesOf = (path) => readRecords(path).map(([, line]) => String(line));

test("line ends, a BOM, a missing final newline and gzip do not change the lines", () => {
  const lines = fc.array(fc.constantFrom("", "a", "中 b", "\t"));
  const end = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(
    fc.property(
      lines,
      end,
      fc.boolean(),
      fc.boolean(),
      fc.boolean(),
      (some, end, bom, final, gzip) => {
        const text = `${bom ? "\ufeff" : ""}${[...some, "z"].join(end)}${final ? end : ""}`;
        expect(linesOf(gzip ? save("a.gz", gzipSync(text)) : save("a", text))).toEqual([
          ...some,
          "z",
        ]);
      },
    ),
  );
});

test("lines do not depend on where the chunks of a stream end", () => {
  const split = (chunks) =>
    Array.from(splitLines(chunks.map((chunk) => Buffer.from(chunk))), (line) => [
      line.offset,
      `${line.bytes}`,
    ]);
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom("a", "\r", "\n") })), (chunks) => {
      expect(split(chunks)).toEqual(split([chunks.join("")]));
    }),
  );
});

test.each([
  [
    "gbk.txt",
    Buffer.from("610a620ad5c5c8fd0a", "hex"),
    /gbk.txt, line 3, is not UTF-8.*GBK.*raw: true/,
  ],
  ["marked.txt", Buffer.from("\ufeff中\n", "utf16le"), /marked.txt, line 1, .*UTF-16/],
  ["unmarked.txt", Buffer.from("a b\r\n", "utf16le"), /unmarked.txt, line 1, .*UTF-16/],
  ["big-endian.txt", Buffer.from("a b\r\n", "utf16le").swap16(), /UTF-16/],
  ["packed.txt", gzipSync("a"), /packed.txt.* gzip/],
  ["a.deflate", deflateSync("a"), /compressed with deflate/],
  ["a.bz2", Buffer.from("425a6839314159265359ff", "hex"), /compressed with bzip2/],
  ["cut.gz", gzipSync("a\n".repeat(99)).subarray(0, 15), /cut.gz: it is not valid gzip/],
])("%s is rejected, with its cause", (name, content, message) => {
  expect(misuseOf(() => readRecords(save(name, content)))).toMatch(message);
});

test("a missing file, a folder, a huge file and an unknown option are rejected", () => {
  expect(misuseOf(() => readRecords("no-such.txt"))).toMatch(/no-such.txt: there is no such file/);
  expect(misuseOf(() => readRecords(__dirname))).toMatch(/directory/);
  const path = save("huge.txt", "");
  truncateSync(path, 2 ** 28 + 1);
  expect(misuseOf(() => readRecords(path))).toMatch(/limit of 256 MiB/);
  expect(misuseOf(() => readRecords(path, { keyvalue: true } as any))).toMatch(
    /no option "keyvalue"/,
  );
});
