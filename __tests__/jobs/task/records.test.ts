import { mkdirSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { MapDriver, readRecords } from "mrmock";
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

test("a missing file, a huge file and an unknown option are rejected", () => {
  expect(misuseOf(() => readRecords("no-such.txt"))).toMatch(/no-such.txt: there is no such file/);
  const path = save("huge.txt", "");
  truncateSync(path, 2 ** 28 + 1);
  expect(misuseOf(() => readRecords(path))).toMatch(/limit of 256 MiB/);
  expect(misuseOf(() => readRecords(path, { keyvalue: true } as any))).toMatch(
    /no option "keyvalue"/,
  );
});

describe("a folder", () => {
  /** A name that ends in a slash is a folder. */
  function folderWith(name, files) {
    const folder = join(dirname(save("any", "")), name);
    mkdirSync(folder);
    for (const [file, content] of Object.entries(files)) {
      if (file.endsWith("/")) mkdirSync(join(folder, file));
      else save(join(name, file), content);
    }
    return folder;
  }
  const output = folderWith("output", {
    "part-1.gz": gzipSync("c\n"),
    "part-0": "\uFEFFa\r\nb",
    "part-2": "",
    _SUCCESS: "no",
    ".part-0.crc": Buffer.from([255]),
    "_temporary/": "",
  });

  test("gives the lines of its files by name, each with its own offsets", () => {
    expect(readRecords(output).map(String)).toEqual(["0,a", "6,b", "0,c"]);
  });

  test("gives a driver a map task for each file", () => {
    class Lines {
      lines: string[] = [];
      map(_offset, line) {
        this.lines.push(String(line));
      }
      cleanup(context) {
        context.write(context.getInputSplit().getPath(), this.lines.join());
      }
    }
    expect(new MapDriver<any, any, any, any>(Lines).withInputFile(output).run()).toEqual([
      [join(output, "part-0"), "a,b"],
      [join(output, "part-1.gz"), "c"],
      [join(output, "part-2"), ""],
    ]);
  });

  test("may not hold another", () => {
    const folder = folderWith("nested", { a: "1", "2024/": "" });
    expect(misuseOf(() => readRecords(folder))).toMatch(/holds the folder .*2024/);
  });

  test("without files is refused, by readRecords and by a driver", () => {
    const folder = folderWith("empty", { _SUCCESS: "" });
    expect(misuseOf(() => readRecords(folder))).toMatch(/empty has no input files/);
    const driver = new MapDriver(() => {}).withInputFile(folder);
    expect(misuseOf(() => driver.run())).toMatch(/has no input files/);
  });
});
