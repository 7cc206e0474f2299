import { Mapper } from "mrmock";
import { print } from "../../../src/core/values/print";
import { evidence } from "../../../src/jobs/check/evidence";
import { failure, reducing } from "../../support/checking";
import { snapshot } from "../../support/helpers";

const record = (value, key = "k", output = "") => ({ output, key, value: snapshot(value) });

function linesFor(plain, varied) {
  const change: any = { odd: plain[0] ?? varied[0], outputs: [plain, varied] };
  return evidence(change, (key) => print(key));
}

const textFor = (plain, varied) => linesFor([record(plain)], [record(varied)]).join("\n");

test.each([
  ["another key", record(99, "other")],
  ["the same key in another output", record(99, "k", " of side")],
])("the values of a key do not include those of %s", (_, other) => {
  expect(linesFor([record(1), other], [record(2), other]).slice(0, 4)).toEqual([
    'For the key "k", the plain run wrote',
    "  1",
    "and this run wrote",
    "  2",
  ]);
});

test.each([
  ["the plain run", [], [record([1])], ["  nothing", "and this run wrote", "  [ 1 ]"]],
  ["the other run", [record([1])], [], ["  [ 1 ]", "and this run wrote", "  nothing"]],
])("where %s lacks the key, no values are compared", (_, plain, varied, lines) => {
  expect(linesFor(plain, varied).slice(1)).toEqual(lines);
});

describe("the place of a difference", () => {
  const long = "x".repeat(500);

  test("is named in a value with parts", () => {
    expect(textFor({ a: "x", b: "y" }, { a: "x", b: "z" })).toMatch(/The value at b is "z"/);
  });

  test("is named in a text that is printed cut off", () => {
    expect(
      linesFor([record(`${long}a${long}`)], [record(`${long}b${long}`)])
        .slice(4)
        .join(),
    ).toMatch(/value/);
  });

  test("is not named in a short text", () => {
    expect(linesFor([record("a")], [record("b")])).toHaveLength(4);
  });
});

describe("the relative difference", () => {
  test.each([
    [3, 4, "0.25"],
    [999, 1000, "0.001"],
    [9999, 10_000, "1.0e-4"],
    [[0, 1, 99], [0, 2, 100], "0.5"],
  ])("of %j and %j is %s", (plain, varied, shown) => {
    expect(textFor(plain, varied)).toContain(`The relative difference is ${shown}.`);
  });

  test.each([
    ["1.10", "1.1"],
    ["a 1", "b 2"],
  ])("is left out for %j and %j", (plain, varied) => {
    expect(textFor(plain, varied)).not.toContain("relative");
  });
});

test("the entry that differs in a long Map is named", async () => {
  const table = ([first]) =>
    new Map(Array.from({ length: 30 }, (_, i) => [`e${i}`, i === 17 ? first : 0]));
  const input = [1, 2].map((n) => ["k", n]);
  const error = await failure({ mapper: Mapper, reducer: reducing(table) }, input);
  expect(error.message).toContain('at get("e17") is 2');
});
