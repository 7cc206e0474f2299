import fc from "fast-check";
import { Mapper, Text } from "mrmock";
import { shrink } from "../../../src/jobs/check/shrink";
import { failure, reducing, sum, total } from "../../support/checking";

const upTo = (count) => [...Array(count).keys()];

async function shrunk(items, hasFault) {
  const tried: number[] = [];
  const result = await shrink({ items, fault: "given" }, (rest) => {
    tried.push(rest.length);
    return Promise.resolve(hasFault(rest) ? `on ${rest.length}` : undefined);
  });
  return { ...result, tried };
}

const keyed = (values) => values.map((value) => ["k", value] as const);

test("keeps the items that the fault needs, and the fault that they show", async () => {
  const result = await shrunk(upTo(20), (rest) => rest.includes(3) && rest.includes(17));
  expect(result).toMatchObject({ items: [3, 17], fault: "on 2" });
});

test("tries an item again once a later one is gone", async () => {
  const failing = ["0,1,3", "1,3"];
  const { items } = await shrunk(upTo(4), (rest) => failing.includes(rest.join()));
  expect(items).toEqual([1, 3]);
});

test("never tries an empty input", async () => {
  const { items, tried } = await shrunk(upTo(8), () => true);
  expect(items).toHaveLength(1);
  expect(tried).not.toContain(0);
});

test("gives up on a large input that cannot be cut, after a few passes over it", async () => {
  const { items, fault, tried } = await shrunk(upTo(10_000), () => false);
  expect([items.length, fault]).toEqual([10_000, "given"]);
  expect(total(tried)).toBeLessThan(50 * 10_000);
});

test("gives up where it would take thousands of tries, however small", async () => {
  // Halving leaves 128 items. From there on, a whole pass drops only the last one.
  let length = 2 ** 17;
  const { items } = await shrunk(upTo(length), (rest) => {
    const isPrefix = rest.at(-1) === rest.length - 1;
    const hasFault = isPrefix && (rest.length >= 128 || rest.length === length - 1);
    if (hasFault) length = rest.length;
    return hasFault;
  });
  expect(items.length).toBeLessThanOrEqual(128);
  expect(items.length).toBeGreaterThan(64);
});

/** Gives a blank user the name from the record before. */
class CarriesOver extends Mapper {
  last = "nobody";
  map(user, _value, context) {
    this.last = user || this.last;
    context.write(this.last, 1);
  }
}

test("shrinking keeps just the items that a fault needs", async () => {
  const needs = fc.uniqueArray(fc.nat(499), { minLength: 1, maxLength: 3 });
  const all = [...Array(500).keys()];
  const property = fc.asyncProperty(needs, async (needed) => {
    const { items } = await shrink({ items: all, fault: true }, async (rest) =>
      needed.every((item) => rest.includes(item)) ? true : undefined,
    );
    expect(items).toEqual(needed.toSorted((a, b) => a - b));
  });
  await fc.assert(property);
});

test.each([1000, 2000])("a blank among %d records is shown with one before it", async (length) => {
  const input = Array.from({ length }, (_, i) => [i === 637 ? "" : `user${i % 5}`, i]);
  const error = await failure({ mapper: CarriesOver, reducer: sum }, input);
  expect(error.input).toEqual([expect.anything(), ["", 637]]);
  expect(error.message).toMatch(/^splits[^]*2 records[^]*#638 \("", 637\)/);
});

test("error.input has the form that was passed", async () => {
  const users = [[new Text("k"), "ann"]];
  const orders = [
    [new Text("other"), "ink"],
    [new Text("k"), "pen"],
  ];
  const job = { mappers: { users: Mapper, orders: Mapper }, reducer: reducing(String) };
  const error = await failure(job, { users, orders });
  expect(error.input).toEqual({ users, orders: [orders[1]] });
  expect(error.message).toContain('#2 of orders: (Text("k"), "pen")');
});

test("shrinking keeps the kind of failure: a changed output does not become an error", async () => {
  const combiner = (key, values, context) => {
    const all = [...values];
    if (all.length < 3) throw new Error("too few");
    context.write(key, 0);
  };
  const error = await failure({ mapper: Mapper, combiner, reducer: sum }, keyed([1, 2, 3, 4, 5]));
  expect([error.message.split(" when")[0], error.input.length]).toEqual([
    "combiner: the output changes",
    3,
  ]);
});
